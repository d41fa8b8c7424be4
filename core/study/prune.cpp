#include "core/study/prune.h"

#include "core/model/reference.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

constexpr double mostGrowthByOne = 0.03; // Of the training loss.
constexpr double mostGrowthInAll = 0.08;

/// Neighbouring values that a layer reads: one neuron of the layer before, or all neurons of one input.
struct LayerInputs {
    std::size_t layer = 0;
    int first = 0;
    int count = 1;
};

/// Their weights become 0, and the biases take over what they gave in the mean.
void replaceByMean(const Topology& topology, std::vector<float>& weights, LayerInputs part,
                   std::span<const double> means)
{
    for (int unit = 0; unit < topology.layers[part.layer].width; ++unit) {
        for (int input = part.first; input < part.first + part.count; ++input) {
            float& weight = weights[topology.weights(part.layer).at(unit, input)];
            weights[topology.biases(part.layer).at(unit)] += static_cast<float>(weight * means[input]);
            weight = 0;
        }
    }
}

void removePart(NetworkGroup& group, LayerInputs part)
{
    Topology& topology = group.topology;
    std::vector<float>& weights = group.members.front().values;
    std::vector<bool> goes(weights.size());
    for (int input = part.first; input < part.first + part.count; ++input) {
        for (int unit = 0; unit < topology.layers[part.layer].width; ++unit)
            goes[topology.weights(part.layer).at(unit, input)] = true;
        if (part.layer == 0)
            continue;
        for (const ParameterBlock& own : {topology.weights(part.layer - 1), topology.biases(part.layer - 1)})
            std::fill_n(goes.begin() + static_cast<std::ptrdiff_t>(own.at(input)), own.columns, true);
    }
    std::vector<float> left;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        if (!goes[index])
            left.push_back(weights[index]);
    }
    weights = std::move(left);
    (part.layer == 0 ? topology.inputCount : topology.layers[part.layer - 1].width) -= part.count;
}

LayerInputs neuronsOfInput(const Encoding& encoding, std::size_t input)
{
    return {0, encoding.firstNeuronOf(input), encoding.inputs[input].width()};
}

class Pruner {
public:
    Pruner(const Model& model, const Samples& training)
        : m_result{model}
        , m_group(m_result.model.lead())
        , m_training(training)
        , m_rowCount(std::min(
              training.rowCount(),
              std::max<std::size_t>(
                  300, 500'000'000
                           / (model.weightCount() * (m_group.topology.neuronCount() + model.encoding.inputs.size())))))
        , m_loss(lossOf(m_group, m_rowCount))
        , m_mostLoss(m_loss * (1 + mostGrowthInAll))
    {
    }

    PrunedModel run(const std::vector<int>& keptColumns)
    {
        const Topology& topology = m_group.topology;
        for (std::size_t layer = topology.layers.size() - 1; layer > 0; --layer) {
            const std::vector<double> means =
                meansInto(layer); // From the last unit down, so that they keep their places.
            for (int unit = topology.fanIn(layer) - 1; unit >= 0 && topology.fanIn(layer) > 1; --unit) {
                if (tryMean({layer, unit}, means))
                    removePart(m_group, {layer, unit});
            }
        }
        const Encoding& encoding = m_result.model.encoding;
        if (!topology.stage.isEmpty() || topology.hasInputScales || !encoding.derived.empty() || encoding.lookback
            || encoding.image != ImageSize())
            return m_result;
        const std::vector<double> means = meansInto(0);
        for (std::size_t input = 0;
             input < encoding.inputs.size() && m_result.unusedInputs.size() + 1 < encoding.inputs.size(); ++input) {
            if (std::ranges::count(keptColumns, encoding.inputs[input].column) == 0
                && tryMean(neuronsOfInput(encoding, input), means))
                m_result.unusedInputs.push_back(input);
        }
        return m_result;
    }

    /// Over the first rows: the squared error, or for classes the cross-entropy.
    [[nodiscard]] double lossOf(const NetworkGroup& group, std::size_t rowCount) const
    {
        ReferencePass pass(group.topology);
        std::vector<double> outputs(m_training.outputWidth);
        double loss = 0;
        for (std::size_t row = 0; row < rowCount; ++row) {
            std::ranges::copy(pass.run(group.members.front().values, inputsOf(row)), outputs.begin());
            if (group.topology.softmax)
                applySoftmax(outputs);
            for (std::size_t cell = row * outputs.size(); const double output : outputs) {
                const double target = m_training.targets[cell++];
                loss += group.topology.softmax ? -target * std::log(output + 1e-30) : std::pow(output - target, 2);
            }
        }
        return loss;
    }

private:
    [[nodiscard]] std::span<const float> inputsOf(std::size_t row) const
    {
        return std::span(m_training.inputs).subspan(row * m_training.inputWidth, m_training.inputWidth);
    }

    [[nodiscard]] std::vector<double> meansInto(std::size_t layer) const
    {
        ReferencePass pass(m_group.topology);
        std::vector<double> means(m_group.topology.fanIn(layer));
        for (std::size_t row = 0; row < m_rowCount; ++row) {
            pass.run(m_group.members.front().values, inputsOf(row));
            for (std::size_t index = 0; index < means.size(); ++index)
                means[index] += (layer == 0 ? inputsOf(row)[index] : pass.values(layer - 1)[index])
                                / static_cast<double>(m_rowCount);
        }
        return means;
    }

    /// It keeps the change if the loss grows by no more than so many weights gain by fitting noise.
    bool tryMean(LayerInputs part, std::span<const double> means)
    {
        const Topology& topology = m_group.topology;
        NetworkGroup changed = m_group;
        replaceByMean(topology, changed.members.front().values, part, means);
        const int weights =
            part.count * topology.layers[part.layer].width + (part.layer > 0 ? topology.fanIn(part.layer - 1) + 1 : 0);
        const double chance =
            std::clamp(3.0 * weights / static_cast<double>(m_training.rowCount()), 0.002, mostGrowthByOne);
        const double loss = lossOf(changed, m_rowCount);
        const bool isAsGood = loss <= std::min(m_loss * (1 + chance), m_mostLoss);
        if (isAsGood) {
            m_group = std::move(changed);
            m_loss = loss;
        }
        return isAsGood;
    }

    PrunedModel m_result;
    NetworkGroup& m_group;
    const Samples& m_training;
    std::size_t m_rowCount; // Of those that each change is tried on.
    double m_loss;
    double m_mostLoss;
};

} // namespace

PrunedModel prune(const Model& model, const Samples& training, const std::vector<int>& keptColumns)
{
    if (model.networkCount() > 1 || !model.lead().topology.directions.empty())
        return {model};
    Pruner pruner(model, training);
    PrunedModel pruned = pruner.run(keptColumns);
    // The rows that it tried may have lacked the few that a neuron is there for.
    const std::size_t rows = training.rowCount();
    const bool holds =
        pruner.lossOf(pruned.model.lead(), rows) <= (1 + 2 * mostGrowthInAll) * pruner.lossOf(model.lead(), rows);
    return holds ? pruned : PrunedModel{model};
}

Model withoutUnusedInputs(PrunedModel pruned)
{
    Encoding& encoding = pruned.model.encoding;
    std::ranges::reverse(pruned.unusedInputs);
    for (const std::size_t input : pruned.unusedInputs) {
        removePart(pruned.model.lead(), neuronsOfInput(encoding, input));
        encoding.inputs.erase(encoding.inputs.begin() + static_cast<std::ptrdiff_t>(input));
    }
    return pruned.model;
}

} // namespace lehr
