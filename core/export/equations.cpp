#include "core/export/equations.h"

#include "core/export/stored_layer.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace lehr {
namespace {

class EquationWriter {
public:
    EquationWriter(const ExportPlan& plan, Language language, const DefineQuantity& define)
        : m_plan(plan)
        , m_model(plan.model)
        , m_isPlain(language == Language::Plain)
        , m_printer(language)
        , m_define(define)
    {
    }

    std::vector<Code> inputNeurons(const std::vector<Code>& inputs)
    {
        std::vector<Code> encoded;
        for (std::size_t input = 0; input < inputs.size(); ++input) {
            for (const Neuron& neuron : m_plan.inputs[input].neurons()) {
                const Code code = m_isPlain ? m_printer.printInline(neuron.tape, inputs[input])
                                            : readCell(m_plan.inputs[input].feature(), neuron, inputs[input].text);
                encoded.push_back(m_define(fmt::format("u{}", encoded.size()), code));
            }
        }

        std::vector<Code> sources = inputs;
        for (const DerivedNeuron& neuron : m_plan.derived) {
            for (const int input : std::span(neuron.inputs).first(m_isPlain ? 0 : neuron.inputs.size())) {
                const Feature& source = m_plan.inputs[input].feature();
                sources[input] = readCell(source, {Expression().valueTape(), source.fromAxis(0)}, inputs[input].text);
            }
        }
        for (const Code& code : m_plan.printDerived(m_printer, sources))
            encoded.push_back(m_define(fmt::format("u{}", encoded.size()), code));
        for (const Code& code : m_plan.printBoundVector(m_printer, encoded))
            encoded.push_back(m_define(fmt::format("u{}", encoded.size()), code));

        return encoded;
    }

    std::vector<Code> write(const std::vector<Code>& inputs)
    {
        const std::vector<Code> encoded = inputNeurons(inputs);
        std::vector<Code> outputs(m_model.lead().topology.outputCount());
        const std::size_t members = m_model.networkCount();
        for (std::size_t number = 1; const NetworkGroup& group : m_model.groups) {
            for (const Weights& member : group.members) {
                m_prefix = members > 1 ? fmt::format("n{}_", number++) : "";
                const std::vector<Code> values =
                    network(group.topology, member, inputStage(group.topology, member, encoded));
                for (std::size_t output = 0; output < outputs.size(); ++output)
                    addTerm(outputs[output], '+', values[output]);
            }
        }
        for (std::size_t output = 0; members > 1 && output < outputs.size(); ++output)
            outputs[output] =
                m_define(fmt::format("mean{}", output),
                         {fmt::format("{}/{}", outputs[output].within(Binding::Product), members), Binding::Product});
        return m_plan.printOutputs(m_printer, outputs);
    }

private:
    /// A blank cell is a missing value, and text is an error. A spreadsheet counts time in days, from 1900.
    Code readCell(const Feature& input, const Neuron& neuron, const std::string& cell)
    {
        Code value{cell};
        if (input.isTime) // No date has a million days, so that is a number of seconds already.
            value = {fmt::format(
                fmt::runtime(isDate(input.maximum) ? "IF({0}<1000000,({0}-25569)*86400,{0})" : "({0}*86400)"), cell)};
        return {fmt::format("IF(ISNUMBER({0}),{1},{2})", cell, m_printer.printInline(neuron.tape, value).text,
                            std::isnan(neuron.whenMissing)
                                ? "NA()"
                                : fmt::format("IF(ISBLANK({}),{},NA())", cell, neuron.whenMissing))};
    }

    void addTerm(Code& sum, char sign, const Code& term) const
    {
        if (sum.text.empty())
            sum = sign == '+' ? term : Code{'-' + term.within(Binding::Product), Binding::Sum};
        else
            sum = {std::move(sum.text) + (m_isPlain ? std::string{' ', sign, ' '} : std::string{sign})
                       + term.within(Binding::Product),
                   Binding::Sum};
    }

    [[nodiscard]] Code weightedSum(const StoredLayer& layer, int unit, const std::vector<Code>& values) const
    {
        const auto signOf = [](float number) { return number < 0 ? '-' : '+'; };
        Code sum;
        for (int input = 0; input < layer.fanIn; ++input) {
            const float weight = layer.weightsOf(unit)[input];
            // In a spreadsheet the first unit reads every cell, and every unit reads the first, so that no error is
            // lost.
            if (weight == 0 && (m_isPlain || (unit > 0 && input > 0)))
                continue;
            const std::string term = fmt::format("{}*{}", std::abs(weight), values[input].within(Binding::Atom));
            addTerm(sum, signOf(weight), std::abs(weight) == 1 ? values[input] : Code{term, Binding::Product});
        }
        if (layer.scale != 1 && !sum.text.empty())
            sum = {fmt::format("{}*({})", layer.scale, sum.text), Binding::Product};
        addTerm(sum, signOf(layer.biases[unit]), {fmt::format("{}", std::abs(layer.biases[unit]))});
        return sum;
    }

    Code activate(const Tape& tape, const std::string& name, Code sum)
    {
        // The sum gets a name of its own unless the activation mentions it only once.
        const std::string probe = m_printer.printInline(tape, {"#"}).text;
        if (probe.find('#') != probe.rfind('#'))
            sum = m_define(name + "_sum", sum);
        if (!m_isPlain || probe.size() <= longestSpreadsheetFormula)
            return m_define(name, m_printer.printInline(tape, sum));
        const PrintedTape printed = m_printer.print(tape, sum);
        for (const auto& [step, value] : printed.steps)
            m_define(step, {value});
        return m_define(name, printed.value);
    }

    void addMultiple(Code& sum, float factor, const Code& term) const
    {
        addTerm(sum, factor < 0 ? '-' : '+',
                {fmt::format("{}*{}", std::abs(factor), term.within(Binding::Atom)), Binding::Product});
    }

    /// Each ramp is defined once, whichever curves and networks use it.
    const Code& rampOf(int input, const Code& value, const Ramp& ramp)
    {
        const auto [entry, isNew] = m_ramps.try_emplace({input, ramp.from, ramp.to});
        if (isNew) {
            Code line;
            addMultiple(line, ramp.factor(), value);
            addTerm(line, ramp.shift() < 0 ? '-' : '+', {fmt::format("{}", std::abs(ramp.shift()))});
            entry->second =
                m_define(fmt::format("r{}", m_ramps.size() - 1),
                         {fmt::format(fmt::runtime(m_isPlain ? "min(max({}, 0), 1)" : "MIN(MAX({},0),1)"), line.text)});
        }
        return entry->second;
    }

    std::vector<Code> inputStage(const Topology& topology, const Weights& member, const std::vector<Code>& inputs)
    {
        std::vector<Code> values;
        for (const int input : topology.directInputs())
            values.push_back(inputs[input]);
        const auto heights = heightsByCurve(topology, member);
        for (std::size_t index = 0; const Curve& curve : topology.stage.curves) {
            Code sum;
            for (std::size_t ramp = 0; ramp < curve.rampCount(); ++ramp)
                addMultiple(sum, heights[index][ramp], rampOf(curve.input, inputs[curve.input], curve.ramp(ramp)));
            values.push_back(m_define(fmt::format("{}c{}", m_prefix, index++), sum));
        }
        const auto numbers = numbersByEmbedding(topology, member);
        const int width = topology.stage.embeddingWidth;
        for (std::size_t index = 0; const auto& [input, levels] : topology.stage.embeddings) {
            for (int number = 0; number < width; ++number) {
                Code sum;
                for (int level = 0; level < levels; ++level) {
                    addMultiple(sum, numbers[index][level * width + number],
                                {fmt::format("({}{}{})", inputs[input].within(Binding::Atom), m_isPlain ? " == " : "=",
                                             level + 1)});
                }
                values.push_back(m_define(fmt::format("{}b{}_{}", m_prefix, index, number), sum));
            }
            ++index;
        }
        return values;
    }

    std::vector<Code> network(const Topology& topology, const Weights& member, std::vector<Code> values)
    {
        for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
            const StoredLayer stored(topology, member, layer);
            for (std::size_t input = 0; input < stored.inputScales.size(); ++input) {
                values[input] =
                    m_define(fmt::format("{}s{}", m_prefix, input),
                             {fmt::format("{}*({})", values[input].within(Binding::Atom), stored.inputScales[input]),
                              Binding::Product});
            }
            std::vector<Code> next(stored.width);
            for (int unit = 0; unit < stored.width; ++unit) {
                next[unit] =
                    activate(topology.layers[layer].activation.valueTape(),
                             fmt::format("{}h{}_{}", m_prefix, layer + 1, unit), weightedSum(stored, unit, values));
            }
            values = std::move(next);
        }
        return topology.softmax ? softmax(values) : values;
    }

    std::vector<Code> softmax(std::vector<Code> values)
    {
        constexpr std::size_t mostArguments = 255; // Of a spreadsheet's function.
        std::string largest;
        for (std::size_t first = 0; first < values.size(); first += mostArguments - 1) {
            for (std::size_t unit = first; unit < std::min(values.size(), first + mostArguments - 1); ++unit)
                largest += (largest.empty() ? "" : m_isPlain ? ", " : ",") + values[unit].text;
            largest = fmt::format("{}({})", m_isPlain ? "max" : "MAX", largest);
        }
        const Code top = m_define(m_prefix + "largest", {largest});
        Code total;
        for (std::size_t unit = 0; unit < values.size(); ++unit) {
            addTerm(values[unit], '-', top);
            values[unit] = m_define(fmt::format("{}e{}", m_prefix, unit),
                                    {fmt::format("{}({})", m_isPlain ? "exp" : "EXP", values[unit].text)});
            addTerm(total, '+', values[unit]);
        }
        total = m_define(m_prefix + "total", total);
        for (Code& value : values)
            value = {value.text + '/' + total.within(Binding::Atom), Binding::Product};
        return values;
    }

    const ExportPlan& m_plan;
    const Model& m_model;
    bool m_isPlain;
    TapePrinter m_printer;
    const DefineQuantity& m_define;
    std::string m_prefix;
    std::map<std::tuple<int, float, float>, Code> m_ramps; // By their inputs and ends.
};

} // namespace

std::vector<Code> writeInputNeurons(const ExportPlan& plan, Language language, const std::vector<Code>& inputs,
                                    const DefineQuantity& define)
{
    return EquationWriter(plan, language, define).inputNeurons(inputs);
}

std::vector<Code> writeEquations(const ExportPlan& plan, Language language, const std::vector<Code>& inputs,
                                 const DefineQuantity& define)
{
    return EquationWriter(plan, language, define).write(inputs);
}

} // namespace lehr
