#include "core/insight/importance.h"

#include "core/data/random_sequence.h"
#include "core/insight/answers.h"
#include "core/insight/row_selection.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

constexpr std::size_t affordableMultiplications = 400'000'000;
constexpr std::size_t mostShuffledRows = 4000; // For one input, over all of its shuffles.
constexpr std::size_t mostShuffles = 10;

double errorOnRows(const Model& model, const Samples& samples, int target)
{
    const bool hasClasses = model.encoding.task == Task::Classification;
    double sum = 0;
    for (const Answer& answer : answerRows(model, samples, target))
        sum += hasClasses ? static_cast<double>(answer.measured != answer.predicted) : answer.miss * answer.miss;
    const double mean = sum / static_cast<double>(samples.rowCount());
    return hasClasses ? mean : std::sqrt(mean);
}

} // namespace

std::vector<double> permutationImportance(const Model& model, const Samples& samples, int target,
                                          const std::stop_token& stop)
{
    const std::vector<Feature>& inputs = model.encoding.inputs;
    const std::size_t rowCost = model.multiplyAddCount() * inputs.size();
    const std::size_t rowBudget = std::clamp<std::size_t>(affordableMultiplications / rowCost, 100, mostShuffledRows);
    const Samples rows = thinned(samples, rowBudget);
    const std::size_t shuffles = std::min(rowBudget / rows.rowCount(), mostShuffles);
    const double unshuffled = errorOnRows(model, rows, target);

    RandomSequence random(1);
    std::vector<std::size_t> order(rows.rowCount());
    std::iota(order.begin(), order.end(), 0);
    std::vector<double> rises(inputs.size());
    int firstNeuron = 0;
    for (std::size_t input = 0; input < inputs.size() && !stop.stop_requested(); ++input) {
        Samples shuffled = rows;
        for (std::size_t shuffle = 0; shuffle < shuffles; ++shuffle) {
            random.shuffle(order);
            for (std::size_t row = 0; row < order.size(); ++row) { // A category's neurons move together.
                std::copy_n(&rows.inputs[order[row] * rows.inputWidth + firstNeuron], inputs[input].width(),
                            &shuffled.inputs[row * rows.inputWidth + firstNeuron]);
            }
            rises[input] += (errorOnRows(model, shuffled, target) - unshuffled) / static_cast<double>(shuffles);
        }
        firstNeuron += inputs[input].width();
    }
    return rises;
}

} // namespace lehr
