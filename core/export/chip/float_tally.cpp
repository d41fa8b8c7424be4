#include "core/data/encode_table.h"
#include "core/export/chip/tally.h"
#include "core/export/integer/value_survey.h"
#include "core/model/prediction.h"
#include "core/model/reference.h"

#include <fmt/format.h>

#include <numbers>

namespace lehr {
namespace {

/// The parts of a C library that an operation shares with others, so that a program holds them once.
std::vector<std::string_view> sharedLibraryParts(Op op)
{
    // clang-format off
    switch (op) {
    case Op::Exp:      return {"exponential", "errno"};
    case Op::Sigmoid:
    case Op::Erf:      return {"exponential", "errno", "division"};
    case Op::Sinh:
    case Op::Cosh:     return {"exponential", "errno", "division", "expm1"};
    case Op::Softplus: return {"exponential", "errno", "division", "logarithm", "log1p"};
    case Op::Log:      return {"logarithm", "errno", "plain logarithm"};
    case Op::Log1p:    return {"logarithm", "errno", "log1p"};
    case Op::Asinh:    return {"logarithm", "plain logarithm", "log1p", "root", "errno", "division"};
    case Op::Pow:      return {"power", "root", "errno"};
    case Op::Sqrt:     return {"root", "errno"};
    case Op::Sin:
    case Op::Cos:      return {"angle reduction", "sine"};
    case Op::Tan:      return {"angle reduction"};
    case Op::Atan:
    case Op::Tanh:
    case Op::Divide:   return {"division"};
    default:           return {};
    }
    // clang-format on
}

/// Without a floating-point unit, an operation takes much less time for some operands.
bool takesShortCut(Op op, double a, double b)
{
    if (op == Op::Sin || op == Op::Cos || op == Op::Tan)
        return std::abs(a) < std::numbers::pi / 4;
    return op >= Op::Add && op <= Op::Divide && (a == 0 || b == 0);
}

/// Follows the code that CFunctionWriter prints.
class FloatCounter {
public:
    explicit FloatCounter(const ExportPlan& plan)
        : m_plan(plan)
        , m_model(plan.model)
        , m_rowCount(std::clamp<std::size_t>(200'000 / m_model.weightCount(), 1, 16))
        , m_rows(likelyRows(m_model.encoding, m_rowCount))
        , m_samples(encodeValues(m_model.encoding, m_rows))
    {
    }

    Tally count()
    {
        m_tally.dataBytes = m_plan.weightBytes();
        m_tally.flash["float function"] = m_tally.cycles["float function"] = m_tally.ram["float function"] = 1;
        countInputs();
        for (const NetworkGroup& group : m_model.groups) {
            countCode(group);
            countWork(group, m_samples);
        }
        if (m_plan.hasEnds()) {
            const NetworkGroup noise = noiseNetwork(*m_model.calibration);
            m_tally.dataBytes += sizeof(float) * noise.topology.weightCount();
            countCode(noise);
            countWork(noise, {.inputWidth = noise.topology.inputCount,
                              .inputs = std::vector(m_rowCount * noise.topology.inputCount, 0.5F)});
        }
        for (const OutputRule& output : m_plan.outputs)
            countOnce(output.tape, std::vector(output.variables.size(), 0.5));
        return m_tally;
    }

private:
    void addLibrary(Op op)
    {
        const std::string name(opName(op));
        m_tally.flash["library " + name] = 1;
        m_tally.calls.insert(name);
        for (const std::string_view part : sharedLibraryParts(op)) {
            m_tally.flash[fmt::format("shared {}", part)] = 1;
            if (part == "errno")
                m_tally.ram["errno"] = 1;
        }
    }

    void addCode(const Tape& tape, const std::string& place)
    {
        for (const Instruction& instruction : tape.instructions) {
            const Op op = instruction.op;
            if (operandCount(op) > 0)
                addLibrary(op);
            const bool isChoice = op == Op::Sign || op >= Op::Min;
            m_tally.flash[place
                          + (op == Op::Variable   ? " variable"
                             : op == Op::Constant ? " constant"
                             : isChoice           ? " choice"
                                                  : " operation")] += 1;
        }
    }

    /// Of a choice, only the side that is taken runs.
    void addWork(const Tape& tape, std::span<const double> variables, double times)
    {
        std::vector<double> values;
        values.reserve(tape.instructions.size());
        for (const auto& [op, operands, constant] : tape.instructions)
            values.push_back(op == Op::Constant ? constant
                             : op == Op::Variable
                                 ? variables[static_cast<std::size_t>(constant)]
                                 : applyOp(op, values[operands[0]], values[operands[1]], values[operands[2]]));
        std::vector<bool> runs(values.size());
        runs[tape.value] = true;
        for (int index = tape.value; index >= 0; --index) {
            const auto& [op, operands, constant] = tape.instructions[index];
            if (!runs[index] || operandCount(op) == 0)
                continue;
            for (int operand = 0; operand < operandCount(op); ++operand)
                runs[operands[operand]] =
                    runs[operands[operand]] || op != Op::Select || operand != (values[operands[0]] != 0 ? 2 : 1);
            m_tally.cycles[fmt::format(
                "{}{}", takesShortCut(op, values[operands[0]], values[operands[1]]) ? "quick " : "", opName(op))] +=
                times;
        }
    }

    void countOnce(const Tape& tape, std::span<const double> variables)
    {
        addCode(tape, "main");
        addWork(tape, variables, 1);
    }

    void countInputs()
    {
        const std::size_t width = m_plan.inputs.size();
        for (std::size_t input = 0; input < width; ++input) {
            for (const Neuron& neuron : m_plan.inputs[input].neurons()) {
                const Tape tape = neuron.tapeOrMissing();
                addCode(tape, "main");
                for (std::size_t row = 0; row < m_rowCount; ++row)
                    addWork(tape, std::array{m_rows[row * width + input] - m_plan.inputs[input].origin()}, perRow());
            }
        }
        for (const DerivedNeuron& neuron : m_plan.derived)
            countOnce(neuron.tape, std::vector(neuron.inputs.size(), 1.5));
        for (const LevelBinder::Term& term : m_plan.boundTerms) {
            for (const Tape& tape : term.tapes)
                countOnce(tape, std::array{1.0, 2.0});
        }
        m_tally.ram["input neuron"] = m_tally.cycles["input neuron"] = m_model.encoding.inputWidth();
    }

    void countCode(const NetworkGroup& group)
    {
        const Topology& topology = group.topology;
        const InputStage& stage = topology.stage;
        const std::string format(nameOf(m_model.format));
        Tally::Counts& flash = m_tally.flash;
        const auto keepLargest = [this](const char* term, double count) {
            m_tally.ram[term] = std::max(m_tally.ram[term], count);
        };

        double values = stage.isEmpty() ? 0 : topology.fanIn(0);
        flash["staged input"] += values;
        keepLargest("staged input", values);
        keepLargest("stage", values > 0);
        values = 0;
        for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
            const auto& [width, activation] = topology.layers[layer];
            addCode(activation.valueTape(), "activation");
            flash[format + " layer"] += 1;
            flash["loop over inputs"] += topology.fanIn(layer) > 1;
            flash["loop over neurons"] += width > 1;
            flash["layer of a mean"] += group.members.size() > 1;
            values += width;
            keepLargest("widest layer", width);
            // A compiler may reuse an array's place once the next layer has read it.
            keepLargest("widest pair of layers", topology.fanIn(layer) + 2 * width);
            keepLargest("saved registers", !activation.isIdentity() && topology.fanIn(layer) > 1);
            if (width > 16
                || (width > 4
                    && m_model.format != WeightFormat::Float)) // Its first loop becomes a call of the library.
                flash[m_model.format == WeightFormat::Float ? "memcpy" : "memset"] = 1;
        }
        keepLargest("neuron", values);
        keepLargest("layer", static_cast<double>(topology.layers.size()));
        keepLargest("mean", m_model.networkCount() > 1 ? topology.outputCount() + 2 : 0);
        flash["part of a mean"] += m_model.networkCount() > 1;
        flash["curves"] += !stage.curves.empty();
        flash["embeddings"] += !stage.embeddings.empty();
        flash["library " + format] = 1;
        m_tally.calls.insert(stage.curves.empty() ? "add" : "curve");
        for (const Curve& curve : stage.curves)
            m_tally.dataBytes += 2 * sizeof(float) * curve.rampCount();
        if (topology.softmax) {
            flash["softmax"] += 1;
            std::ranges::for_each(std::array{Op::Exp, Op::Divide}, [this](Op op) { addLibrary(op); });
        }
    }

    void countWork(const NetworkGroup& group, const Samples& samples)
    {
        const Topology& topology = group.topology;
        const auto members = static_cast<double>(group.members.size());
        const std::string format(nameOf(m_model.format));
        Tally::Counts& cycles = m_tally.cycles;
        ReferencePass pass(topology);
        for (std::size_t row = 0; row < m_rowCount; ++row) {
            const std::vector<float>& weights = group.members[row % group.members.size()].values;
            const auto inputs = std::span(samples.inputs).subspan(row * samples.inputWidth, samples.inputWidth);
            pass.run(weights, inputs);
            auto zeros = topology.stage.isEmpty() ? std::ranges::count(inputs, 0) : 0;
            for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
                const auto& [width, activation] = topology.layers[layer];
                const auto own = topology.weights(layer).in(weights);
                const auto nonzeroWeights = static_cast<double>(std::ssize(own) - std::ranges::count(own, 0));
                const double times = members * perRow();
                cycles["full product"] +=
                    times * nonzeroWeights * (1 - static_cast<double>(zeros) / topology.fanIn(layer));
                cycles[format + " weight"] += times * static_cast<double>(own.size());
                cycles[format + " neuron"] += times * width;
                cycles["input of a layer"] += times * topology.fanIn(layer);
                for (const double sum : pass.sums(layer))
                    addWork(activation.valueTape(), std::array{sum}, times);
                zeros = std::ranges::count(pass.values(layer), 0);
            }
        }
        cycles["ramp"] += members * static_cast<double>(topology.curveHeights().size());
        cycles["input scale"] += members * static_cast<double>(topology.inputScales().size());
        cycles["class"] += topology.softmax ? members * topology.outputCount() : 0;
        cycles["part of a mean"] += m_model.networkCount() > 1 ? members * topology.outputCount() : 0;
    }

    [[nodiscard]] double perRow() const { return 1 / static_cast<double>(m_rowCount); }

    const ExportPlan& m_plan;
    const Model& m_model;
    std::size_t m_rowCount;
    std::vector<double> m_rows;
    Samples m_samples;
    Tally m_tally;
};

} // namespace

Tally floatTally(const ExportPlan& plan)
{
    return FloatCounter(plan).count();
}

} // namespace lehr
