#include "core/export/c_group.h"

#include "core/export/stored_layer.h"

#include <fmt/ranges.h>

namespace lehr {

CGroupWriter::CGroupWriter(const CSyntax& syntax, const Model& model, std::size_t group)
    : CSyntax(syntax)
    , m_model(model)
    , m_members(model.groups[group].members)
    , m_topology(model.groups[group].topology)
    , m_isAveraged(model.networkCount() > 1)
{
    if (model.groups.size() > 1)
        m_name += fmt::format("_group{}", group + 1);
}

std::string CGroupWriter::arrays() const
{
    std::string text = stageArrays();
    for (std::size_t layer = 0; layer < m_topology.layers.size(); ++layer)
        text += layerArrays(layer) + '\n';
    return text;
}

std::string CGroupWriter::functions()
{
    std::string text = stageFunctions();
    for (std::size_t layer = 0; layer < m_topology.layers.size(); ++layer) {
        text += activationFunction(layer);
        text += layerFunction(layer);
    }
    return text;
}

std::string CGroupWriter::layerArrays(std::size_t layer) const
{
    // With the units innermost, a compiler can vectorise the sums without changing their order.
    std::vector<double> weights;
    std::vector<double> biases;
    std::vector<double> scales;
    std::vector<double> inputScales;
    for (const Weights& member : m_members) {
        const StoredLayer stored(m_topology, member, layer);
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
    if (m_model.format == WeightFormat::Float)
        return floatArray(fmt::format("weights{}", layer + 1), weights) + others;
    return floatArray(fmt::format("scales{}", layer + 1), scales) + others + integerWeights(layer, weights);
}

/// The packed array, and a function that reads one weight from it.
std::string CGroupWriter::integerWeights(std::size_t layer, std::span<const double> weights) const
{
    const bool hasBytes = m_language != Language::Glsl;
    const int bits = bitsPerWeight(m_model.format);
    const int perWord = (hasBytes ? 8 : 32) / bits;
    const int bias = 1 << (bits - 1);
    const std::string suffix = fmt::format("weights{}", layer + 1);
    const std::string reader = signature("float", fmt::format("_weight{}", layer + 1), "int index");
    std::vector<std::string> items;
    if (perWord == 1) {
        for (const double weight : weights)
            items.push_back(std::to_string(static_cast<int>(weight)));
        return array("signed char", suffix, items)
               + fmt::format("\n{}{{\n    return (float)(signed char){};\n}}\n", reader,
                             element(suffix, "index", "BYTE"));
    }

    std::vector<std::uint32_t> words((weights.size() + perWord - 1) / perWord);
    for (std::size_t index = 0; index < weights.size(); ++index)
        words[index / perWord] |= static_cast<std::uint32_t>(weights[index] + bias) << (index % perWord * bits);
    for (const std::uint32_t word : words)
        items.push_back(hasBytes ? fmt::format("0x{:02x}", word) : fmt::format("0x{:08x}u", word));
    const std::string field =
        fmt::format("({} >> (index % {} * {})) & {}{}", element(suffix, fmt::format("index / {}", perWord), "BYTE"),
                    perWord, bits, 2 * bias - 1, hasBytes ? "" : "u");
    return array(hasBytes ? "unsigned char" : "uint", suffix, items)
           + fmt::format("\n// {} bits a weight, the lowest first.\n{}{{\n    return {}({}) - {};\n}}\n", bits, reader,
                         hasBytes ? "(float)" : "float", field, m_printer.number(bias));
}

std::string CGroupWriter::activationFunction(std::size_t layer)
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

std::string CGroupWriter::layerFunction(std::size_t layer)
{
    const int fanIn = m_topology.fanIn(layer);
    const int width = m_topology.layers[layer].width;
    const std::size_t number = layer + 1;
    const std::string weightIndex =
        fmt::format("{} * {} + unit", m_isAveraged ? fmt::format("(network * {} + i)", fanIn) : "i", width);
    const auto ownIndex = [&](int count, const std::string& index) {
        return m_isAveraged ? fmt::format("network * {} + {}", count, index) : index;
    };
    const auto read = [&](std::string_view array, std::string_view index) {
        return element(fmt::format("{}{}", array, number), index);
    };
    const std::string bias = read("biases", ownIndex(width, "unit"));
    const std::string input = layer == 0 && m_topology.hasInputScales && m_topology.stage.isEmpty()
                                  ? element("input_scales", ownIndex(fanIn, "i")) + " * inputs[i]"
                                  : "inputs[i]";
    const bool isFloat = m_model.format == WeightFormat::Float;
    const std::string weight =
        isFloat ? read("weights", weightIndex) : fmt::format("{}_weight{}({})", m_name, number, weightIndex);
    std::string value = isFloat
                            ? "sums[unit]"
                            : fmt::format("sums[unit] * {} + {}", read("scales", m_isAveraged ? "network" : "0"), bias);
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
        float x = {5};
        for (int unit = 0; unit < {0}; ++unit)
            sums[unit] += {3} * x;
    }}
    for (int unit = 0; unit < {0}; ++unit)
        outputs[unit] = {4};
}}

)",
                         width, isFloat ? bias : m_printer.number(0), fanIn, weight, value, input);
}

std::string CGroupWriter::stageArrays() const
{
    std::vector<double> ramps;
    for (const Curve& curve : m_topology.stage.curves) {
        for (std::size_t index = 0; index < curve.rampCount(); ++index)
            ramps.insert(ramps.end(), {curve.ramp(index).factor(), curve.ramp(index).shift()});
    }
    std::string text = ramps.empty() ? "" : floatArray("ramps", ramps);
    for (const ParameterBlock& block : {m_topology.curveHeights(), m_topology.embeddings()}) {
        std::vector<double> values;
        for (const Weights& member : m_members)
            std::ranges::copy(block.in(member.values), std::back_inserter(values));
        text += values.empty() ? "" : floatArray(block.name, values);
    }
    return text;
}

bool CGroupWriter::stageVaries() const
{
    return !m_topology.stage.curves.empty() || !m_topology.stage.embeddings.empty();
}

std::string CGroupWriter::stageFunctions() const
{
    const InputStage& stage = m_topology.stage;
    if (stage.isEmpty())
        return {};
    const std::string network = m_isAveraged ? "int network, " : "";
    const auto start = [&](const ParameterBlock& block) {
        return m_isAveraged ? fmt::format("network * {} + ", block.size()) : "";
    };
    std::string text;
    if (!stage.curves.empty()) {
        text += "// A curve is a sum of ramps, each of which rises from 0 to its height.\n"
                + signature("float", "_curve", network + "int first, int end, float x")
                + fmt::format(R"({{
    float sum = {4};
    for (int i = first; i < end; ++i) {{
        float ramp = x * {0} + {1};
        sum += {2} * (ramp < {4} ? {4} : ramp > {3} ? {3} : ramp);
    }}
    return sum;
}}

)",
                              element("ramps", "2 * i"), element("ramps", "2 * i + 1"),
                              element("curve_heights", start(m_topology.curveHeights()) + "i"), m_printer.number(1),
                              m_printer.number(0));
    }
    if (!stage.embeddings.empty()) {
        text +=
            "// A category's level, counted from 1, has a few numbers that stand for it.\n"
            + signature("float", "_embedding", network + "int first, float level")
            + fmt::format("{{\n    return level > {0} ? {1} : {0};\n}}\n\n", m_printer.number(0),
                          element("embeddings",
                                  fmt::format("{}first + ({}(level) - 1) * {}", start(m_topology.embeddings()),
                                              m_language == Language::Glsl ? "int" : "(int)", stage.embeddingWidth)));
    }

    std::vector<std::string> values;
    const std::string_view member = m_isAveraged ? "network, " : "";
    for (const int input : m_topology.directInputs())
        values.push_back(fmt::format("inputs[{}]", input));
    for (std::size_t first = 0; const Curve& curve : stage.curves) {
        values.push_back(fmt::format("{}_curve({}{}, {}, inputs[{}])", m_name, member, first, first + curve.rampCount(),
                                     curve.input));
        first += curve.rampCount();
    }
    for (int first = 0; const auto& [input, levels] : stage.embeddings) {
        for (int number = 0; number < stage.embeddingWidth; ++number)
            values.push_back(fmt::format("{}_embedding({}{}, inputs[{}])", m_name, member, first + number, input));
        first += levels * stage.embeddingWidth;
    }
    text +=
        signature("void", "_stage",
                  fmt::format("{}{}, {}", stageVaries() ? network : "", floats("inputs", m_topology.inputCount, false),
                              floats("outputs", values.size(), true)))
        + "{\n";
    for (std::size_t index = 0; index < values.size(); ++index)
        text += fmt::format("    outputs[{}] = {};\n", index, values[index]);
    return text + "}\n\n";
}

std::string CGroupWriter::statements(bool keepsScatter) const
{
    std::vector<std::string> lines;
    std::string last = "layer0";
    const auto call = [&](std::string_view function, const std::string& result, int count, bool varies) {
        lines.push_back(fmt::format("float {}[{}];", result, count));
        lines.push_back(
            fmt::format("{}_{}({}{}, {});", m_name, function, m_isAveraged && varies ? "network, " : "", last, result));
        last = result;
    };
    if (!m_topology.stage.isEmpty())
        call("stage", "staged", m_topology.fanIn(0), stageVaries());
    for (int number = 1; const Layer& layer : m_topology.layers) {
        const std::string name = fmt::format("layer{}", number++);
        call(name, name, layer.width, true);
    }
    const auto forEachUnit = [&](std::string_view statement) {
        lines.push_back(fmt::format("for (int unit = 0; unit < {}; ++unit)", m_topology.outputCount()));
        lines.push_back(fmt::format("    {};", statement));
    };
    const std::string unit = last + "[unit]";
    if (m_topology.softmax) {
        lines.push_back(fmt::format("float largest = {}[0], total = {};", last, m_printer.number(0)));
        forEachUnit(fmt::format("largest = {0} > largest ? {0} : largest", unit));
        forEachUnit(fmt::format("total += {0} = {1}({0} - largest)", unit, m_language == Language::C ? "expf" : "exp"));
        forEachUnit(unit + " /= total");
    }
    if (!m_isAveraged)
        return fmt::format("    {}\n", fmt::join(lines, "\n    "));
    if (keepsScatter) { // Welford's way, which loses no digits.
        lines.emplace_back("count += 1.0f;");
        forEachUnit(
            fmt::format("scatter[unit] += ({0} - mean[unit]) * ({0} - mean[unit]) * (count - 1.0f) / count", unit));
        forEachUnit(fmt::format("mean[unit] += ({} - mean[unit]) / count", unit));
    } else {
        forEachUnit(
            fmt::format("mean[unit] += {} / {}", unit, m_printer.number(static_cast<double>(m_model.networkCount()))));
    }
    return fmt::format("    for (int network = 0; network < {}; ++network) {{\n        {}\n    }}\n", m_members.size(),
                       fmt::join(lines, "\n        "));
}

} // namespace lehr
