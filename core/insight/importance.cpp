#include "core/insight/importance.h"

#include "core/compute/predictor.h"
#include "core/data/encode_table.h"
#include "core/data/random_sequence.h"
#include "core/insight/answers.h"
#include "core/insight/input_relations.h"
#include "core/insight/row_selection.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace lehr {
namespace {

constexpr std::size_t affordableMultiplications = 40'000'000'000;
constexpr std::size_t mostJudgedRows = 1500;
constexpr std::size_t fewestJudgedRows = 100;
constexpr std::size_t mostDraws = 8;
constexpr std::size_t fewestDraws = 3; // Where that allows more rows.

class ImportanceJudge {
public:
    ImportanceJudge(const Model& model, const Dataset& dataset, int target)
        : m_encoding(model.encoding)
        , m_target(target)
        , m_relations(model.encoding, dataset.training)
        , m_predictor(model, Predictor::Devices::HostOnly)
    {
        const std::size_t affordable =
            affordableMultiplications / (model.multiplyAddCount() * m_encoding.inputs.size());
        m_rows = thinned(judgedRows(dataset), std::clamp(affordable / fewestDraws, fewestJudgedRows, mostJudgedRows));
        m_draws = std::min(std::clamp(affordable / m_rows.rowCount(), fewestDraws, mostDraws), m_rows.rowCount() - 1);
        m_answers = answerRows(model, m_rows, target);
        m_fullError = errorOf({m_predictor.predict(m_rows)});
    }

    [[nodiscard]] const InputRelations& relations() const { return m_relations; }

    /// A row takes the inputs of the rows for which the others suggest the same. A continuous number is also shifted by
    /// what is left of that difference.
    [[nodiscard]] double riseWithout(std::span<const std::size_t> inputs)
    {
        const std::vector<int> neurons = m_relations.neuronsOf(inputs);
        const std::vector<float> estimates = m_relations.estimate(inputs, m_rows);
        const std::size_t width = m_rows.inputWidth;
        std::vector<Samples> draws(m_draws, m_rows);
        std::vector<float> shiftShares(neurons.size());
        std::ranges::transform(neurons, shiftShares.begin(),
                               [this](int neuron) { return isContinuous(neuron) ? 1.0F : 0.0F; });
        for (std::size_t row = 0; row < m_rows.rowCount(); ++row) {
            const std::vector<std::size_t> donors = nearestRows(estimates, row, draws.size());
            for (std::size_t draw = 0; draw < draws.size(); ++draw) {
                for (std::size_t place = 0; place < neurons.size(); ++place) {
                    const float shift =
                        estimates[row * neurons.size() + place] - estimates[donors[draw] * neurons.size() + place];
                    draws[draw].inputs[row * width + neurons[place]] =
                        m_rows.inputs[donors[draw] * width + neurons[place]] + shiftShares[place] * shift;
                }
            }
        }
        std::vector<Predictions> predictions(draws.size());
        std::ranges::transform(draws, predictions.begin(), [this](Samples& rows) {
            followInputs(rows, m_encoding);
            return m_predictor.predict(rows);
        });
        const double rise = draws.empty() ? 0 : errorOf(predictions) - m_fullError;
        return std::isnan(rise) ? 0 : rise;
    }

private:
    [[nodiscard]] bool isContinuous(int neuron) const
    {
        std::set<float> values;
        for (std::size_t row = 0; row < m_rows.rowCount() && values.size() < 3; ++row)
            values.insert(m_rows.inputs[row * m_rows.inputWidth + neuron]);
        return values.size() > 2;
    }

    /// Other than the row itself. Ties are broken at random.
    std::vector<std::size_t> nearestRows(const std::vector<float>& estimates, std::size_t row, std::size_t count)
    {
        const std::size_t width = estimates.size() / m_rows.rowCount();
        std::vector<std::pair<double, std::size_t>> distances;
        for (std::size_t other = 0; other < m_rows.rowCount(); ++other) {
            double distance = 1e-9 * m_random.uniform();
            for (std::size_t place = 0; place < width; ++place)
                distance += std::pow(estimates[row * width + place] - estimates[other * width + place], 2);
            if (other != row)
                distances.emplace_back(distance, other);
        }
        std::ranges::nth_element(distances, distances.begin() + static_cast<std::ptrdiff_t>(count));
        std::vector<std::size_t> rows(count);
        std::ranges::transform(std::span(distances).first(count), rows.begin(),
                               &std::pair<double, std::size_t>::second);
        return rows;
    }

    /// Of the mean of the draws' predictions.
    [[nodiscard]] double errorOf(const std::vector<Predictions>& draws) const
    {
        double sum = 0;
        for (std::size_t row = 0; row < m_answers.size(); ++row)
            sum += m_encoding.task == Task::Classification ? static_cast<double>(isMisclassified(draws, row))
                                                           : squaredError(draws, row);
        const double mean = std::max(sum / static_cast<double>(m_answers.size()), 0.0);
        return m_encoding.task == Task::Classification ? mean : std::sqrt(mean);
    }

    [[nodiscard]] bool isMisclassified(const std::vector<Predictions>& draws, std::size_t row) const
    {
        std::vector<double> sums(draws.front().width);
        for (const Predictions& draw : draws)
            std::ranges::transform(sums, draw.row(row), sums.begin(), std::plus());
        return static_cast<double>(std::ranges::max_element(sums) - sums.begin()) != m_answers[row].measured;
    }

    /// The mean product of two draws' errors, which unlike the square of their mean has no part from their scatter.
    [[nodiscard]] double squaredError(const std::vector<Predictions>& draws, std::size_t row) const
    {
        double sum = 0;
        double squares = 0;
        for (const Predictions& draw : draws) {
            const double error =
                m_encoding.targets[m_target].difference(m_answers[row].measured, draw.row(row)[m_target]);
            sum += error;
            squares += error * error;
        }
        const auto count = static_cast<double>(draws.size());
        return count > 1 ? (sum * sum - squares) / (count * (count - 1)) : squares;
    }

    const Encoding& m_encoding;
    int m_target;
    InputRelations m_relations;
    Predictor m_predictor;
    Samples m_rows;
    std::vector<Answer> m_answers;
    std::size_t m_draws = 0;
    double m_fullError = 0;
    RandomSequence m_random{1};
};

} // namespace

std::vector<Importance> importanceOfInputs(const Model& model, const Dataset& dataset, int target,
                                           const std::stop_token& stop)
{
    ImportanceJudge judge(model, dataset, target);
    const auto measured = [&](const std::vector<std::size_t>& inputs) {
        return Importance{inputs, stop.stop_requested() ? 0 : judge.riseWithout(inputs)};
    };
    std::vector<Importance> ranking;
    std::vector<bool> isInSet(model.encoding.inputs.size());
    for (const std::vector<std::size_t>& set : judge.relations().standIns()) {
        Importance& whole = ranking.emplace_back(measured(set));
        for (const std::size_t input : set) {
            whole.members.push_back(measured({input}));
            isInSet[input] = true;
        }
        std::ranges::stable_sort(whole.members, std::greater(), &Importance::rise);
    }
    for (std::size_t input = 0; input < isInSet.size(); ++input) {
        if (!isInSet[input])
            ranking.push_back(measured({input}));
    }
    std::ranges::stable_sort(ranking, std::greater(), &Importance::rise);
    return ranking;
}

std::vector<std::size_t> rankedInputs(const std::vector<Importance>& ranking)
{
    std::vector<std::size_t> inputs;
    for (const Importance& entry : ranking) {
        for (const Importance& single : entry.members.empty() ? std::span(&entry, 1) : std::span(entry.members))
            inputs.push_back(single.inputs.front());
    }
    return inputs;
}

} // namespace lehr
