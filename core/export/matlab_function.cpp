// One function for MATLAB and Octave, which computes all rows at once.
#include "core/export/literals.h"
#include "core/export/stored_layer.h"
#include "core/export/symbol_name.h"
#include "core/export/writers.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace lehr {
namespace {

/// A row vector, on as many lines as it takes.
template <typename Number>
std::string matlabRow(std::span<const Number> values)
{
    std::vector<std::string> literals(values.size());
    std::ranges::transform(values, literals.begin(), [](Number value) { return fmt::to_string(value); });
    std::string text = "[";
    for (const char character : commaList(literals, 4))
        text += character == '\n' ? " ...\n" : std::string(1, character);
    return text + ']';
}

std::string matlabIndices(std::vector<int> indices)
{
    std::ranges::for_each(indices, [](int& index) { ++index; });
    return matlabRow<int>(indices);
}

std::string matlabStage(const Topology& topology, const Weights& network)
{
    if (topology.stage.isEmpty())
        return "    x = u;\n";
    std::string text = fmt::format("    x = u(:, {});\n", matlabIndices(topology.directInputs()));
    const auto heights = heightsByCurve(topology, network);
    for (auto own = heights.begin(); const Curve& curve : topology.stage.curves) {
        const auto [starts, ends] = curve.startsAndEnds();
        text += fmt::format("    starts = {};\n    ends = {};\n    x = [x, min(max((u(:, {}) - starts) ./ (ends - "
                            "starts), 0), 1) * {}'];\n",
                            matlabRow<float>(starts), matlabRow<float>(ends), curve.input + 1, matlabRow(*own++));
    }
    const auto numbers = numbersByEmbedding(topology, network);
    for (auto own = numbers.begin(); const Embedding& embedding : topology.stage.embeddings) {
        text += fmt::format(
            "    levels = [zeros(1, {0}); reshape({1}, {0}, [])'];\n    x = [x, levels(max(u(:, {2}), 0) + 1, :)];\n",
            topology.stage.embeddingWidth, matlabRow(*own++), embedding.input + 1);
    }
    return text;
}

std::string matlabNetwork(const std::string& name, const Topology& topology, const Weights& network,
                          TapePrinter& printer)
{
    std::string text = fmt::format("\nfunction x = {}(u)\n{}", name, matlabStage(topology, network));
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
        const StoredLayer stored(topology, network, layer);
        if (!stored.inputScales.empty())
            text += fmt::format("    x = x .* {};\n", matlabRow(stored.inputScales));
        text += fmt::format("    x = {}x * reshape({}, {}, {}) + {};\n",
                            stored.scale == 1 ? "" : fmt::format("{} * ", stored.scale),
                            matlabRow<float>(stored.weights), stored.fanIn, stored.width, matlabRow(stored.biases));
        if (topology.layers[layer].activation.isIdentity())
            continue;
        const PrintedTape printed = printer.print(topology.layers[layer].activation.valueTape(), {"x"});
        for (const auto& [step, value] : printed.steps)
            text += fmt::format("    {} = {};\n", step, value);
        text += fmt::format("    x(:, :) = {};\n", printed.value.text);
    }
    return text + (topology.softmax ? "    x = exp(x - max(x, [], 2));\n    x = x ./ sum(x, 2);\nend\n" : "end\n");
}

} // namespace

std::string writeMatlabFunction(const ExportPlan& plan)
{
    const std::string& name = plan.options.name;
    checkMatlabName(name);
    const Model& model = plan.model;
    TapePrinter printer(Language::Matlab, name + '_');
    std::string text =
        fmt::format("function outputs = {0}(inputs)\n{1}%\n% Save it as {0}.m. It takes a matrix with a row for each "
                    "case, in which input [0] is column 1, and\n% gives one likewise. NaN is a missing value.\n"
                    "    if size(inputs, 2) ~= {2}\n        error('A row has {2} inputs, not %d.', size(inputs, 2));\n "
                    "   end\n    x = double(inputs);\n    u = zeros(size(x, 1), {3});\n",
                    name, plan.comment("% "), plan.inputs.size(), model.encoding.inputWidth());
    for (int column = 1; const Code& neuron : plan.printNeurons(printer, elementsOf("x(:, {})", plan.inputs.size(), 1),
                                                                elementsOf("u(:, {})", model.encoding.inputWidth(), 1)))
        text += fmt::format("    u(:, {}) = {};\n", column++, neuron.text);

    std::string networks;
    for (int number = 1; const NetworkGroup& group : model.groups) {
        for (const Weights& member : group.members) {
            text += fmt::format("    results(:, :, {0}) = {1}_network{0}(u);\n", number, name);
            networks += matlabNetwork(fmt::format("{}_network{}", name, number++), group.topology, member, printer);
        }
    }
    text += fmt::format("    m = sum(results, 3) / {};\n", model.networkCount());
    if (plan.hasEnds()) {
        const NetworkGroup noise = noiseNetwork(*model.calibration);
        networks += matlabNetwork(name + "_noise", noise.topology, noise.members.front(), printer);
        text += fmt::format(
            "    % An interval needs the variance among the networks, and the logarithm of the noise at this point.\n  "
            "  x = [u, m];\n    m = [m, sum((results - m) .^ 2, 3) / {}, {}_noise(x(:, {}))];\n",
            model.networkCount(), name, matlabIndices(model.calibration->noiseInputs));
    }
    text += fmt::format("    outputs = zeros(size(u, 1), {});\n", plan.outputs.size());
    for (int column = 1; const Code& output : plan.printOutputs(
                             printer, elementsOf("m(:, {})", std::size_t{3} * model.encoding.outputWidth(), 1)))
        text += fmt::format("    outputs(:, {}) = {};\n", column++, output.text);
    return fmt::format("{0}    outputs(any(~isfinite(u), 2), :) = NaN;\nend\n{1}\n{2}function y = {3}_real(x)\n    y = "
                       "real(x);\n    y(imag(x) ~= 0) = NaN;\nend\n",
                       text, networks, printer.helpers(), name);
}

} // namespace lehr
