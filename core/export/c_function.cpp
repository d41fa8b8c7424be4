#include "core/export/c_function.h"

#include "core/export/literals.h"
#include "core/export/stored_layer.h"

#include <fmt/format.h>

#include <cstdint>

namespace lehr {

CFunctionWriter::CFunctionWriter(const ExportPlan& plan, Language language)
    : m_plan(plan)
    , m_topology(plan.model.topology)
    , m_name(plan.options.name)
    , m_language(language)
    , m_printer(language, m_name + '_')
    , m_isAveraged(plan.model.members.size() > 1)
{
}

std::string CFunctionWriter::write()
{
    std::string arrays = fmt::format("// Each layer's weights are {}[input][unit].\n", m_isAveraged ? "[network]" : "");
    std::string functions;
    for (std::size_t layer = 0; layer < m_topology.layers.size(); ++layer) {
        arrays += layerArrays(layer) + '\n';
        functions += activationFunction(layer) + layerFunction(layer);
    }
    functions += mainFunction();
    return arrays + m_printer.helpers() + functions + rangeFunction();
}

std::string CFunctionWriter::array(std::string_view type, std::string_view suffix,
                                   const std::vector<std::string>& items) const
{
    const std::string declarator = fmt::format("{} {}_{}[{}]", type, m_name, suffix, items.size());
    if (m_language == Language::Glsl)
        return fmt::format("const {} = {}[]({});\n", declarator, type, commaList(items));
    return fmt::format("{} {} = {{{}}};\n", m_language == Language::C ? "static const" : "__constant", declarator,
                       commaList(items));
}

std::string CFunctionWriter::floatArray(std::string_view suffix, std::span<const double> values) const
{
    std::vector<std::string> items;
    for (const double value : values)
        items.push_back(m_printer.number(value));
    return array("float", suffix, items);
}

std::string CFunctionWriter::signature(std::string_view result, std::string_view suffix,
                                       std::string_view parameters) const
{
    return fmt::format("{}{} {}{}({})\n", m_language == Language::C ? "static inline " : "", result, m_name, suffix,
                       parameters);
}

std::string CFunctionWriter::floats(std::string_view parameter, std::size_t count, bool isOutput) const
{
    if (m_language == Language::Glsl)
        return fmt::format("{} float {}[{}]", isOutput ? "out" : "in", parameter, count);
    return fmt::format("{}float* {}", isOutput ? "" : "const ", parameter);
}

std::string CFunctionWriter::layerArrays(std::size_t layer) const
{
    // With the units innermost, a compiler can vectorise the sums without changing their order.
    std::vector<double> weights;
    std::vector<double> biases;
    std::vector<double> scales;
    std::vector<double> inputScales;
    for (std::size_t member = 0; member < m_plan.model.members.size(); ++member) {
        const StoredLayer stored(m_plan.model, member, layer);
        for (int input = 0; input < stored.fanIn; ++input) {
            for (int unit = 0; unit < stored.width; ++unit)
                weights.push_back(stored.weightsOf(unit)[input]);
        }
        biases.insert(biases.end(), stored.biases.begin(), stored.biases.end());
        scales.push_back(stored.scale);
        inputScales.insert(inputScales.end(), stored.inputScales.begin(), stored.inputScales.end());
    }
    const std::string others = floatArray(fmt::format("biases{}", layer + 1), biases)
                               + (inputScales.empty() ? "" : floatArray("input_scales", inputScales));
    if (m_plan.model.format == WeightFormat::Float)
        return floatArray(fmt::format("weights{}", layer + 1), weights) + others;
    return floatArray(fmt::format("scales{}", layer + 1), scales) + others + integerWeights(layer, weights);
}

/// The packed array, and a function that reads one weight from it.
std::string CFunctionWriter::integerWeights(std::size_t layer, std::span<const double> weights) const
{
    const bool hasBytes = m_language != Language::Glsl;
    const int bits = bitsPerWeight(m_plan.model.format);
    const int perWord = (hasBytes ? 8 : 32) / bits;
    const int bias = 1 << (bits - 1);
    const std::string suffix = fmt::format("weights{}", layer + 1);
    const std::string reader = signature("float", fmt::format("_weight{}", layer + 1), "int index");
    std::vector<std::string> items;
    if (perWord == 1) {
        for (const double weight : weights)
            items.push_back(std::to_string(static_cast<int>(weight)));
        return array("signed char", suffix, items)
               + fmt::format("\n{}{{\n    return (float){}_{}[index];\n}}\n", reader, m_name, suffix);
    }

    std::vector<std::uint32_t> words((weights.size() + perWord - 1) / perWord);
    for (std::size_t index = 0; index < weights.size(); ++index)
        words[index / perWord] |= static_cast<std::uint32_t>(weights[index] + bias) << (index % perWord * bits);
    for (const std::uint32_t word : words)
        items.push_back(hasBytes ? fmt::format("0x{:02x}", word) : fmt::format("0x{:08x}u", word));
    const std::string field = fmt::format("({0}_{1}[index / {2}] >> (index % {2} * {3})) & {4}{5}", m_name, suffix,
                                          perWord, bits, 2 * bias - 1, hasBytes ? "" : "u");
    return array(hasBytes ? "unsigned char" : "uint", suffix, items)
           + fmt::format("\n// {} bits a weight, the lowest first.\n{}{{\n    return {}({}) - {};\n}}\n", bits, reader,
                         hasBytes ? "(float)" : "float", field, m_printer.number(bias));
}

std::string CFunctionWriter::activationFunction(std::size_t layer)
{
    const Expression& activation = m_topology.layers[layer].activation;
    if (activation.isIdentity())
        return {};
    const Tape& tape = activation.valueTape();
    const PrintedTape printed = m_printer.print(tape, {"x"});
    std::string body = m_language == Language::C && tape.instructions.size() == 1 ? "    (void)x;\n" : "";
    for (const auto& [name, value] : printed.steps)
        body += fmt::format("    float {} = {};\n", name, value);
    return fmt::format("{}{{\n{}    return {};\n}}\n\n",
                       signature("float", fmt::format("_activation{}", layer + 1), "float x"), body,
                       printed.value.text);
}

std::string CFunctionWriter::layerFunction(std::size_t layer)
{
    const int fanIn = m_topology.fanIn(layer);
    const int width = m_topology.layers[layer].width;
    const std::size_t number = layer + 1;
    const std::string weightIndex =
        fmt::format("{} * {} + unit", m_isAveraged ? fmt::format("(network * {} + i)", fanIn) : "i", width);
    const std::string bias =
        fmt::format("{}_biases{}[{}unit]", m_name, number, m_isAveraged ? fmt::format("network * {} + ", width) : "");
    const std::string input = layer == 0 && m_topology.hasInputScales
                                  ? fmt::format("({}_input_scales[{}i] * inputs[i])", m_name,
                                                m_isAveraged ? fmt::format("network * {} + ", fanIn) : "")
                                  : "inputs[i]";
    const bool isFloat = m_plan.model.format == WeightFormat::Float;
    const std::string weight = isFloat ? fmt::format("{}_weights{}[{}]", m_name, number, weightIndex)
                                       : fmt::format("{}_weight{}({})", m_name, number, weightIndex);
    std::string value = isFloat ? "sums[unit]"
                                : fmt::format("sums[unit] * {}_scales{}[{}] + {}", m_name, number,
                                              m_isAveraged ? "network" : "0", bias);
    if (!m_topology.layers[layer].activation.isIdentity())
        value = fmt::format("{}_activation{}({})", m_name, number, value);

    const std::string parameters = fmt::format("{}{}, {}", m_isAveraged ? "int network, " : "",
                                               floats("inputs", fanIn, false), floats("outputs", width, true));
    return signature("void", fmt::format("_layer{}", number), parameters)
           + fmt::format(R"({{
    float sums[{0}];
    for (int unit = 0; unit < {0}; ++unit)
        sums[unit] = {1};
    for (int i = 0; i < {2}; ++i) {{
        for (int unit = 0; unit < {0}; ++unit)
            sums[unit] += {3} * {5};
    }}
    for (int unit = 0; unit < {0}; ++unit)
        outputs[unit] = {4};
}}

)",
                         width, isFloat ? bias : m_printer.number(0), fanIn, weight, value, input);
}

/// From layer0 to the last layer, through any softmax.
std::string CFunctionWriter::networkStatements() const
{
    std::vector<std::string> lines;
    const std::size_t last = m_topology.layers.size();
    for (std::size_t layer = 1; layer <= last; ++layer) {
        lines.push_back(fmt::format("{0}_layer{1}({2}layer{3}, layer{1});", m_name, layer,
                                    m_isAveraged ? "network, " : "", layer - 1));
    }
    const auto forEachUnit = [&](std::string_view statement) {
        lines.push_back(fmt::format("for (int unit = 0; unit < {}; ++unit)", m_topology.outputCount()));
        lines.push_back(fmt::format("    {};", statement));
    };
    const std::string unit = fmt::format("layer{}[unit]", last);
    if (m_topology.softmax) {
        lines.push_back(fmt::format("float largest = layer{}[0], total = {};", last, m_printer.number(0)));
        forEachUnit(fmt::format("largest = {0} > largest ? {0} : largest", unit));
        forEachUnit(fmt::format("total += {0} = {1}({0} - largest)", unit, m_language == Language::C ? "expf" : "exp"));
        forEachUnit(unit + " /= total");
    }
    if (!m_isAveraged)
        return fmt::format("    {}\n", fmt::join(lines, "\n    "));

    const std::size_t members = m_plan.model.members.size();
    forEachUnit(fmt::format("mean[unit] += {} / {}", unit, m_printer.number(static_cast<double>(members))));
    return fmt::format(R"(    float mean[{0}];
    for (int unit = 0; unit < {0}; ++unit)
        mean[unit] = {1};
    for (int network = 0; network < {2}; ++network) {{
        {3}
    }}
)",
                       m_topology.outputCount(), m_printer.number(0), members, fmt::join(lines, "\n        "));
}

std::string CFunctionWriter::mainFunction()
{

    std::string body = fmt::format("    float layer0[{}]", m_topology.inputCount);
    for (std::size_t layer = 0; layer < m_topology.layers.size(); ++layer)
        body += fmt::format(", layer{}[{}]", layer + 1, m_topology.layers[layer].width);
    body += ";\n";

    const bool hasNan = m_language != Language::Glsl; // A shader's compiler may assume that there is none.
    if (hasNan)
        body += "    // A missing value is NaN, which is unequal to itself.\n";
    int index = 0;
    for (std::size_t input = 0; input < m_plan.inputs.size(); ++input) {
        for (const Neuron& neuron : m_plan.inputs[input].neurons()) {
            const Code code = m_printer.printInline(hasNan ? neuron.tapeOrMissing() : neuron.tape,
                                                    {fmt::format("inputs[{}]", input)});
            body += fmt::format("    layer0[{}] = {};\n", index++, code.text);
        }
    }
    if (hasNan) {
        body += fmt::format(R"(    float unusable = 0.0f; // It becomes NaN for a row that has no prediction.
    for (int i = 0; i < {}; ++i)
        unusable += layer0[i] * 0.0f;
)",
                            index);
    }
    body += networkStatements();

    const std::string result = m_isAveraged ? "mean" : fmt::format("layer{}", m_topology.layers.size());
    std::vector<Code> neurons(m_topology.outputCount());
    for (std::size_t neuron = 0; neuron < neurons.size(); ++neuron)
        neurons[neuron] = {fmt::format("{}[{}]", result, neuron)};
    index = 0;
    for (const Code& output : m_plan.printOutputs(m_printer, neurons))
        body +=
            fmt::format("    outputs[{}] = {}{};\n", index++, output.within(Binding::Sum), hasNan ? " + unusable" : "");
    const std::string parameters =
        floats("inputs", m_plan.inputs.size(), false) + ", " + floats("outputs", index, true);
    return fmt::format("{}{{\n{}}}\n\n", signature("void", "", parameters), body);
}

std::string CFunctionWriter::rangeFunction() const
{
    std::vector<double> lows;
    std::vector<double> highs;
    for (const Transform& input : m_plan.inputs) {
        lows.push_back(input.low());
        highs.push_back(input.high());
    }
    const bool hasBool = m_language != Language::C;
    return fmt::format(R"({0}{1}
// Whether every input lies within its trained range. Beyond it the outputs are a guess.
{2}{{
    for (int i = 0; i < {3}; ++i) {{
        if (!(inputs[i] >= {4}_input_min[i] && inputs[i] <= {4}_input_max[i]))
            return {5};
    }}
    return {6};
}}
)",
                       floatArray("input_min", lows), floatArray("input_max", highs),
                       signature(hasBool ? "bool" : "int", "_in_range", floats("inputs", lows.size(), false)),
                       lows.size(), m_name, hasBool ? "false" : "0", hasBool ? "true" : "1");
}

} // namespace lehr
