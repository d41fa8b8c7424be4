#include "core/export/workbook/network_sheets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {

NetworkSheets::NetworkSheets(XlsxSheet weights, XlsxSheet working)
    : m_weights(std::move(weights))
    , m_working(std::move(working))
{
    m_weights.setWidths({44});
    m_working.setWidths({44});
    m_weights.text({m_weightRows++, 0}, "A neuron's row has a weight for each of its inputs.", CellStyle::Title);
    m_working.text({m_workingRows++, 0}, "Each row is one step from the inputs to the outputs.", CellStyle::Title);
}

Quantities NetworkSheets::addStep(const std::string& label, const Quantities& quantities)
{
    m_working.text({m_workingRows, 0}, label);
    Quantities cells;
    for (const auto& [code, value] : quantities) {
        const XlsxSheet::Place place{m_workingRows, cells.size() + 1};
        cells.push_back({m_working.cell(place), value});
        m_working.formula(place, code, value);
    }
    ++m_workingRows;
    return cells;
}

Quantities NetworkSheets::addModel(const ExportPlan& plan, const Quantities& neurons)
{
    std::vector<Quantities> results;
    for (const NetworkGroup& group : plan.model.groups) {
        for (const Weights& member : group.members)
            results.push_back(
                addNetwork(fmt::format("Network {}", results.size() + 1), group.topology, member, neurons));
    }
    const std::size_t first = m_workingRows;
    for (std::size_t number = 1; const Quantities& result : results)
        addStep(fmt::format("Outputs of network {}", number++), result);

    Quantities means;
    Quantities variances;
    const auto count = static_cast<double>(results.size());
    for (std::size_t output = 0; output < results.front().size(); ++output) {
        const std::string range = m_working.range({first, output + 1}, {m_workingRows - 1, output + 1});
        Quantity& mean = means.emplace_back(Code{fmt::format("AVERAGE({})", range)});
        Quantity& variance = variances.emplace_back(Code{fmt::format("VARP({})", range)});
        for (const Quantities& result : results)
            mean.value += result[output].value / count;
        for (const Quantities& result : results)
            variance.value += std::pow(result[output].value - mean.value, 2) / count;
    }
    Quantities numbers = addStep("Mean of the networks", means);
    if (!plan.hasEnds())
        return numbers;
    Quantities noiseInputs;
    for (const std::size_t index : plan.model.calibration->noiseInputs)
        noiseInputs.push_back(index < neurons.size() ? neurons[index] : numbers[index - neurons.size()]);
    std::ranges::move(addStep("Variance among the networks", variances), std::back_inserter(numbers));
    const NetworkGroup noise = noiseNetwork(*plan.model.calibration);
    std::ranges::move(addNetwork("Noise network", noise.topology, noise.members.front(), noiseInputs),
                      std::back_inserter(numbers));
    return numbers;
}

Quantities NetworkSheets::addNetwork(const std::string& name, const Topology& topology, const Weights& network,
                                     const Quantities& neurons)
{
    Quantities values = addInputStage(name, topology, network, neurons);
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer)
        values = addLayer(fmt::format("{}, layer {}", name, layer + 1), {topology, network, layer},
                          topology.layers[layer].activation.valueTape(), values);
    if (!topology.softmax)
        return values;
    const std::string sums = lastStep(values.size());
    const double largest = std::ranges::max(values, {}, &Quantity::value).value;
    double total = 0;
    for (Quantity& power : values) {
        power = {{fmt::format("EXP({}-MAX({}))", power.code.text, sums)}, std::exp(power.value - largest)};
        total += power.value;
    }
    values = addStep(name + ", powers of the softmax", values);
    for (Quantity& share : values)
        share = {{fmt::format("{}/SUM({})", share.code.text, lastStep(values.size()))}, share.value / total};
    return values;
}

Quantities NetworkSheets::addInputStage(const std::string& name, const Topology& topology, const Weights& network,
                                        const Quantities& neurons)
{
    Quantities values;
    for (const int input : topology.directInputs())
        values.push_back(neurons[input]);
    const auto heights = heightsByCurve(topology, network);
    for (std::size_t index = 0; const Curve& curve : topology.stage.curves) {
        const std::string label = fmt::format("{}, curve {}", name, index + 1);
        const auto [starts, ends] = curve.startsAndEnds();
        const auto& [x, value] = neurons[curve.input];
        addWeights(label + ": ramps start at", starts);
        addWeights(label + ": ramps end at", ends);
        Quantities ramps;
        for (std::size_t ramp = 0; ramp < starts.size(); ++ramp) {
            ramps.push_back({{fmt::format("MIN(MAX(({0}-{1})/({2}-{1}),0),1)", x.text,
                                          m_weights.cell({m_weightRows - 2, ramp + 1}).text,
                                          m_weights.cell({m_weightRows - 1, ramp + 1}).text)},
                             std::clamp((value - starts[ramp]) / (ends[ramp] - starts[ramp]), 0.0, 1.0)});
        }
        addStep(label + ": ramps", ramps);
        values.push_back({{fmt::format("SUMPRODUCT({},{})", addWeights(label + ": heights", heights[index]),
                                       lastStep(ramps.size()))},
                          curve.at(value, heights[index].data())});
        ++index;
    }
    const auto numbers = numbersByEmbedding(topology, network);
    const std::size_t width = topology.stage.embeddingWidth;
    for (std::size_t index = 0; const auto& [input, levels] : topology.stage.embeddings) {
        const std::size_t first = m_weightRows;
        for (int level = 0; level < levels; ++level)
            addWeights(fmt::format("{}, embedding {}, level {}", name, index + 1, level + 1),
                       numbers[index].subspan(level * width, width));
        const auto& [level, chosen] = neurons[input];
        for (std::size_t number = 0; number < width; ++number) {
            values.push_back({{fmt::format("IF({0}>0,INDEX({1},{0}),0)", level.text,
                                           m_weights.range({first, number + 1}, {m_weightRows - 1, number + 1}))},
                              chosen > 0 ? numbers[index][static_cast<std::size_t>(chosen - 1) * width + number] : 0});
        }
        ++index;
    }
    const std::span<const float> scales = StoredLayer(topology, network, 0).inputScales;
    if (!scales.empty())
        addWeights(name + ", scales of the inputs", scales);
    for (std::size_t input = 0; input < scales.size(); ++input)
        values[input] = {{values[input].code.text + '*' + m_weights.cell({m_weightRows - 1, input + 1}).text},
                         values[input].value * scales[input]};
    return addStep(name + ", inputs", values);
}

/// The inputs are the working's last row, and so are the results.
Quantities NetworkSheets::addLayer(const std::string& name, const StoredLayer& layer, const Tape& activation,
                                   const Quantities& inputs)
{
    const std::size_t biases = m_weightRows;
    addWeights(name + ", biases", layer.biases);
    std::string scale;
    if (layer.scale != 1) {
        addWeights(name + ", scale of the weights", {&layer.scale, 1});
        scale = m_weights.cell({m_weightRows - 1, 1}).text + '*';
    }
    Quantities sums;
    for (int unit = 0; unit < layer.width; ++unit) {
        const std::span<const float> weights = layer.weightsOf(unit);
        double sum = 0;
        for (std::size_t input = 0; input < inputs.size(); ++input)
            sum += weights[input] * inputs[input].value;
        sums.push_back({{fmt::format("{}SUMPRODUCT({},{})+{}", scale,
                                     addWeights(fmt::format("{}, neuron {}", name, unit + 1), weights),
                                     lastStep(inputs.size()), m_weights.cell({biases, sums.size() + 1}).text)},
                        layer.scale * sum + layer.biases[unit]});
    }
    Quantities values = addStep(name + ", sums", sums);
    for (Quantity& value : values)
        value = {m_printer.printInline(activation, value.code),
                 evaluateTape(activation, activation.value, value.value)};
    return addStep(name + ", after the activation", values);
}

std::string NetworkSheets::addWeights(const std::string& label, std::span<const float> values)
{
    const std::size_t row = m_weightRows++;
    std::string range = m_weights.range({row, 1}, {row, values.size()});
    m_weights.text({row, 0}, label);
    for (std::size_t column = 1; const float value : values)
        m_weights.number({row, column++}, shortestDouble(value));
    return range;
}

std::string NetworkSheets::lastStep(std::size_t width) const
{
    return m_working.range({m_workingRows - 1, 1}, {m_workingRows - 1, width});
}

} // namespace lehr
