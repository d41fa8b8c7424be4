#include "core/export/equations.h"

#include "core/export/stored_layer.h"

#include <fmt/format.h>

#include <cmath>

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

    std::vector<Code> write(const std::vector<Code>& inputs)
    {
        std::vector<Code> encoded;
        for (std::size_t input = 0; input < inputs.size(); ++input) {
            for (const Neuron& neuron : m_plan.inputs[input].neurons()) {
                const Code code = m_isPlain ? m_printer.printInline(neuron.tape, inputs[input])
                                            : readCell(m_plan.inputs[input].feature(), neuron, inputs[input].text);
                encoded.push_back(m_define(fmt::format("u{}", encoded.size()), code));
            }
        }

        std::vector<Code> outputs(m_model.topology.outputCount());
        const std::size_t members = m_model.members.size();
        for (std::size_t member = 0; member < members; ++member) {
            m_prefix = members > 1 ? fmt::format("n{}_", member + 1) : "";
            const std::vector<Code> values = network(member, encoded);
            for (std::size_t output = 0; output < outputs.size(); ++output)
                addTerm(outputs[output], '+', values[output]);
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

    std::vector<Code> network(std::size_t member, std::vector<Code> values)
    {
        for (std::size_t layer = 0; layer < m_model.topology.layers.size(); ++layer) {
            const StoredLayer stored(m_model, member, layer);
            for (std::size_t input = 0; input < stored.inputScales.size(); ++input) {
                values[input] =
                    m_define(fmt::format("{}s{}", m_prefix, input),
                             {fmt::format("{}*({})", values[input].within(Binding::Atom), stored.inputScales[input]),
                              Binding::Product});
            }
            std::vector<Code> next(stored.width);
            for (int unit = 0; unit < stored.width; ++unit) {
                next[unit] =
                    activate(m_model.topology.layers[layer].activation.valueTape(),
                             fmt::format("{}h{}_{}", m_prefix, layer + 1, unit), weightedSum(stored, unit, values));
            }
            values = std::move(next);
        }
        return m_model.topology.softmax ? softmax(values) : values;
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
};

} // namespace

std::vector<Code> writeEquations(const ExportPlan& plan, Language language, const std::vector<Code>& inputs,
                                 const DefineQuantity& define)
{
    return EquationWriter(plan, language, define).write(inputs);
}

} // namespace lehr
