#include "core/model/loss.h"

#include "core/model/reference.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace lehr {
namespace {

std::size_t trueClassOf(std::span<const float> targets)
{
    return static_cast<std::size_t>(std::ranges::max_element(targets) - targets.begin());
}

double crossEntropy(std::span<const double> outputs, std::size_t trueClass)
{
    const double largest = std::ranges::max(outputs);
    double sum = 0;
    for (const double output : outputs)
        sum += std::exp(output - largest);
    return std::log(sum) + (largest - outputs[trueClass]);
}

double differenceLoss(Loss loss, std::span<const double> outputs, std::span<const float> targets)
{
    double sum = 0;
    double largest = 0;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const double size = std::abs(outputs[i] - targets[i]);
        largest = std::max(largest, size);
        if (loss == Loss::Mae)
            sum += size;
        else if (loss == Loss::Huber && size > huberThreshold)
            sum += huberThreshold * (2 * size - huberThreshold);
        else
            sum += size * size;
    }
    return loss == Loss::Max ? largest : sum / static_cast<double>(outputs.size());
}

} // namespace

double rowLoss(Loss loss, bool softmax, std::span<const double> outputs, std::span<const float> targets)
{
    if (!std::ranges::all_of(outputs, [](double output) { return std::isfinite(output); }))
        return std::numeric_limits<double>::infinity();
    if (loss == Loss::CrossEntropy)
        return crossEntropy(outputs, trueClassOf(targets));
    if (loss == Loss::ErrorRate) {
        const double own = outputs[trueClassOf(targets)];
        return std::ranges::count_if(outputs, [own](double output) { return output >= own; }) == 1 ? 0 : 1;
    }
    if (!softmax)
        return differenceLoss(loss, outputs, targets);
    std::vector<double> probabilities(outputs.begin(), outputs.end());
    applySoftmax(probabilities);
    return differenceLoss(loss, probabilities, targets);
}

} // namespace lehr
