#include "core/export/c_function.h"

#include "core/export/c_group.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lehr {

CFunctionWriter::CFunctionWriter(const ExportPlan& plan, Language language, TapePrinter& printer)
    : CSyntax(language, plan.options.name, printer)
    , m_plan(plan)
    , m_topology(plan.model.lead().topology)
    , m_isAveraged(plan.model.networkCount() > 1)
{
}

std::string CFunctionWriter::write()
{
    std::string arrays = fmt::format("// Each layer's weights are {}[input][unit].\n", m_isAveraged ? "[network]" : "");
    std::string functions;
    std::string statements;
    if (m_isAveraged) {
        statements =
            fmt::format("    float mean[{0}];\n    for (int unit = 0; unit < {0}; ++unit)\n        mean[unit] = {1};\n",
                        m_topology.outputCount(), m_printer.number(0));
    }
    if (m_isAveraged && m_plan.hasEnds())
        statements += fmt::format("    float scatter[{}] = {{0.0f}}, count = 0.0f;\n", m_topology.outputCount());
    for (std::size_t index = 0; index < m_plan.model.groups.size(); ++index) {
        CGroupWriter group(*this, m_plan.model, index);
        arrays += group.arrays();
        functions += group.functions();
        statements += group.statements(m_plan.hasEnds());
    }
    if (m_plan.hasEnds()) {
        const Model noise{.groups = {noiseNetwork(*m_plan.model.calibration)}};
        CGroupWriter group(CSyntax(m_language, m_name + "_noise", m_printer), noise, 0);
        arrays += group.arrays();
        functions += group.functions();
    }
    functions += mainFunction(statements);
    return arrays + m_printer.helpers() + functions + rangeFunction();
}

std::string CFunctionWriter::mainFunction(const std::string& networkStatements)
{
    std::string body = fmt::format("    float layer0[{}];\n", m_topology.inputCount);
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
    for (const Code& code : m_plan.printDerived(m_printer, elementsOf("inputs[{}]", m_plan.inputs.size())))
        body += fmt::format("    layer0[{}] = {};\n", index++, code.text);
    for (const Code& code : m_plan.printBoundVector(m_printer, elementsOf("layer0[{}]", index)))
        body += fmt::format("    layer0[{}] = {};\n", index++, code.text);
    if (hasNan) {
        body += fmt::format(R"(    float unusable = 0.0f; // It becomes NaN for a row that has no prediction.
    for (int i = 0; i < {}; ++i)
        unusable += layer0[i] * 0.0f;
)",
                            index);
    }
    body += networkStatements;

    const std::string result = m_isAveraged ? "mean" : fmt::format("layer{}", m_topology.layers.size());
    std::vector<Code> neurons = elementsOf(result + "[{}]", m_topology.outputCount());
    if (m_plan.hasEnds())
        body += noiseStatements(neurons);
    index = 0;
    for (const Code& output : m_plan.printOutputs(m_printer, neurons))
        body +=
            fmt::format("    outputs[{}] = {}{};\n", index++, output.within(Binding::Sum), hasNan ? " + unusable" : "");
    const std::string parameters =
        floats("inputs", m_plan.inputs.size(), false) + ", " + floats("outputs", index, true);
    return fmt::format("{}{{\n{}}}\n\n", signature("void", "", parameters), body);
}

/// Adds the variances and the noise to the list that the outputs pick from.
std::string CFunctionWriter::noiseStatements(std::vector<Code>& neurons) const
{
    const Calibration& calibration = *m_plan.model.calibration;
    std::vector<std::string> picked(calibration.noiseInputs.size());
    std::ranges::transform(calibration.noiseInputs, picked.begin(), [&](int input) {
        return input < m_topology.inputCount ? fmt::format("layer0[{}]", input)
                                             : neurons[input - m_topology.inputCount].text;
    });
    for (int unit = 0; unit < m_topology.outputCount(); ++unit)
        neurons.push_back({m_isAveraged ? fmt::format("(scatter[{}] / count)", unit) : "0.0f"});
    std::ranges::move(elementsOf("noise[{}]", calibration.scores.size()), std::back_inserter(neurons));
    return fmt::format(R"(    // A small network gives the logarithm of the noise at this point.
    const float given[{1}] = {{{2}}};
    float hidden[{3}], noise[{4}];
    {0}_noise_layer1(given, hidden);
    {0}_noise_layer2(hidden, noise);
)",
                       m_name, picked.size(), fmt::join(picked, ", "), calibration.noiseWidth,
                       calibration.scores.size());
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
                       floatArray("input_min", lows, Memory::Ordinary),
                       floatArray("input_max", highs, Memory::Ordinary),
                       signature(hasBool ? "bool" : "int", "_in_range", floats("inputs", lows.size(), false)),
                       lows.size(), m_name, hasBool ? "false" : "0", hasBool ? "true" : "1");
}

} // namespace lehr
