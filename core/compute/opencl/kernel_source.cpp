#include "core/compute/opencl/kernel_source.h"

#include "core/compute/engine.h"
#include "core/compute/weight_layout.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

// clang-format off
constexpr auto tileText =
#include "embedded/tile.cl.inc"
;
constexpr auto randomText =
#include "embedded/random.cl.inc"
;
constexpr auto nativeText =
#include "embedded/native.cl.inc"
;
constexpr auto operationsText =
#include "embedded/operations.cl.inc"
;
constexpr auto layerText =
#include "embedded/layer.cl.inc"
;
constexpr auto lossText =
#include "embedded/loss.cl.inc"
;
constexpr auto networkText =
#include "embedded/network.cl.inc"
;
constexpr auto chainsText =
#include "embedded/chains.cl.inc"
;
constexpr auto guidedText =
#include "embedded/guided.cl.inc"
;
constexpr auto classicText =
#include "embedded/classic.cl.inc"
;
constexpr auto blindLayerText =
#include "embedded/blind_layer.cl.inc"
;
constexpr auto blindText =
#include "embedded/blind.cl.inc"
;
constexpr auto predictText =
#include "embedded/predict.cl.inc"
;
// clang-format on

std::string kernelFloat(double number)
{
    const auto value = static_cast<float>(number);
    if (std::isnan(value))
        return "NAN";
    if (std::isinf(value))
        return value > 0 ? "INFINITY" : "-INFINITY";
    return fmt::format("{:.8e}f", value);
}

/// One statement an instruction, naming them t0, t1, ...
std::string kernelStatements(const Tape& tape)
{
    std::string text;
    for (std::size_t index = 0; index < tape.instructions.size(); ++index) {
        const Instruction& instruction = tape.instructions[index];
        std::string value = "x";
        if (instruction.op == Op::Constant) {
            value = fmt::format("(Rows)({})", kernelFloat(instruction.constant));
        } else if (instruction.op != Op::Variable) {
            const std::string_view name = opName(instruction.op);
            value = fmt::format("op{}{}(t{})", static_cast<char>(name[0] - 'a' + 'A'), name.substr(1),
                                fmt::join(std::span(instruction.operands).first(operandCount(instruction.op)), ", t"));
        }
        text += fmt::format("    const Rows t{} = {};\n", index, value);
    }
    return text;
}

std::string lossDefinitions(const Problem& problem)
{
    const Loss loss = problem.loss;
    return fmt::format(
        "#define SOFTMAX {:d}\n#define HUBER_THRESHOLD {}\n#define LOSS_MAE {:d}\n#define LOSS_HUBER {:d}\n"
        "#define LOSS_MAX {:d}\n#define LOSS_CROSS_ENTROPY {:d}\n#define LOSS_ERROR_RATE {:d}\n",
        problem.topology.softmax, kernelFloat(huberThreshold), loss == Loss::Mae, loss == Loss::Huber,
        loss == Loss::Max, loss == Loss::CrossEntropy, loss == Loss::ErrorRate);
}

class SourceWriter {
public:
    SourceWriter(const Problem& problem, const KernelShape& shape)
        : m_problem(problem)
        , m_shape(shape)
        , m_layout(problem.topology)
        , m_lines(problem)
    {
    }

    /// What every program starts with.
    const std::string& writeNetwork()
    {
        defineShape();
        defineNetwork();
        m_text += fmt::format("{}\n{}\n{}\n{}\n", tileText, randomText, nativeText, operationsText);
        for (std::size_t layer = 0; layer < m_problem.topology.layers.size(); ++layer)
            writeLayer(layer);
        return m_text += fmt::format("{}\n{}\n", lossText, networkText);
    }

    std::string write()
    {
        writeNetwork();
        switch (m_problem.moves) {
        case MoveKind::Guided:
            defineGuidedMoves();
            return m_text + fmt::format("{}\n{}", chainsText, guidedText);
        case MoveKind::Blind:
            defineBlindMoves();
            return m_text + fmt::format("{}\n{}", chainsText, blindText);
        case MoveKind::Classic:

            return m_text + std::string(classicText);
        }
        return m_text;
    }

private:
    template <class Value>
    void define(std::string_view name, const Value& value)
    {
        m_text += fmt::format("#undef {}\n#define {} {}\n", name.substr(0, name.find('(')), name, value);
    }

    void defineFlag(std::string_view name, bool isSet) { define(name, isSet ? 1 : 0); }

    /// A tile in registers needs every loop unrolled. A team on a GPU gains from it where the loop is short.
    /// A CPU has enough work in one turn of a loop, and builds much sooner this way.
    void defineUnrolling(std::string_view name, int trips, int atOnce)
    {
        if (m_shape.isUnrolled || (m_shape.team > 1 && trips <= 3 * atOnce))
            define(name, "UNROLL");
        else
            define(name, fmt::format("_Pragma(\"unroll {}\")", m_shape.team > 1 ? std::max(atOnce, 1) : 1));
    }

    void defineShape()
    {
        constexpr std::array spaceNames{"__private", "__local", "__global"};
        define("TEAM", m_shape.team);
        define("LANES", m_shape.sharesTile ? m_shape.team : 1);
        define("ROW_WIDTH", m_shape.rowWidth);
        define("SPAN", m_shape.span);
        define("TILE_VECTORS", m_shape.tileRows / m_shape.rowWidth);
        define("WIDE_WIDTH", m_shape.wideWidth);
        define("WEIGHT_SPACE", spaceNames[static_cast<int>(m_shape.weights)]);
        define("LINE_SPACE", spaceNames[static_cast<int>(m_shape.lines)]);
        defineFlag("WEIGHTS_ARE_LOCAL", m_shape.weights == Space::Local);
        defineFlag("LINES_ARE_GLOBAL", m_shape.lines == Space::Global);
        defineFlag("NATIVE_MATH", m_shape.nativeMath);
        define("LINE_COUNT", m_shape.lineCount);
        define("LINE_ALIGNMENT", m_shape.wideWidth * sizeof(float));
        define("WORKSPACE_LINES", m_shape.workspaceLines);
        define("WORKSPACE_GRADIENT", m_shape.workspaceGradient);
        define("WORKSPACE_FLOATS", m_shape.workspaceFloats);
    }

    void defineNetwork()
    {
        const Topology& topology = m_problem.topology;
        define("INPUT_COUNT", topology.inputCount);
        define("OUTPUT_COUNT", topology.outputCount());
        define("WEIGHT_COUNT", m_layout.size());
        define("FIRST_INPUT_LINE", m_lines.values.front());
        defineFlag("HAS_INPUT_SCALES", topology.hasInputScales);
        define("FIRST_SCALE", m_layout.layerStarts.back());
        define("SCALE_DELTA_LINE", m_lines.deltas.front());
        define("OUTPUT_LINE", m_lines.values.back());
        define("OUTPUT_DELTA_LINE", m_lines.deltas.back());
        defineUnrolling("UNROLL_LOADS", 1, 0);
        defineUnrolling("UNROLL_OUTPUTS", topology.outputCount(), 2);

        std::string forwards;
        std::string backwards;
        for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
            forwards += fmt::format("DO({}) ", layer);
            backwards.insert(0, fmt::format("DO({}) ", layer));
        }
        define("FOR_EACH_LAYER(DO)", forwards);
        define("FOR_EACH_LAYER_BACKWARDS(DO)", backwards);

        define("VALIDATION_CAP", kernelFloat(m_problem.loss == Loss::CrossEntropy ? validationCap : INFINITY));
        m_text += lossDefinitions(m_problem);
    }

    void writeLayer(std::size_t layer)
    {
        const Layer& units = m_problem.topology.layers[layer];
        define("LAYER(name)", fmt::format("name##{}", layer));
        define("FAN_IN", m_problem.topology.fanIn(layer));
        define("WIDTH", units.width);
        define("FIRST_WEIGHT", m_layout.layerStarts[layer]);
        define("INPUT_LINE", m_lines.values[layer]);
        define("VALUE_LINE", m_lines.values[layer + 1]);
        define("INPUT_DELTA_LINE", m_lines.deltas[layer]);
        define("DELTA_LINE", m_lines.deltas[layer + 1]);
        defineUnrolling("UNROLL_BLOCKS", 1, 0);
        defineUnrolling("UNROLL_INPUTS", m_problem.topology.fanIn(layer), 8);
        defineUnrolling("UNROLL_UNITS", divideUp(units.width, 4), 2);

        m_text += fmt::format("{}{}\n", activationSource(units.activation), layerText);
        if (m_problem.moves == MoveKind::Blind) {
            define("LAYER_NUMBER", layer);
            m_text += blindLayerText;
        }
    }

    void defineBlindMoves()
    {
        const auto sites = blind::visitSites(m_problem.topology);
        define("LARGEST_FAN_IN", std::ranges::max(sites, {}, &blind::VisitSite::fanIn).fanIn);
        define("REAL_WEIGHT_COUNT", m_problem.topology.weightCount());
        define("VISIT_TURNS", blind::visitTurns);
        define("MEAN_ROWS", blind::meanRows);
        define("REACH_GAIN", kernelFloat(blind::reachGain));
        define("REACH_LOSS", kernelFloat(blind::reachLoss));
        define("SMALLEST_REACH", kernelFloat(blind::smallestReach));
        define("LARGEST_REACH", kernelFloat(blind::largestReach));
    }

    void defineGuidedMoves()
    {
        define("BATCH_ROWS", m_problem.batchRows);
        define("SLICES", m_shape.slices);
        defineFlag("GRADIENT_IN_REGISTERS", m_shape.gradientInRegisters);
        defineUnrolling("UNROLL_SLICE", m_shape.tileRows / m_shape.wideWidth / m_shape.slices, 2);

        defineFlag("MOMENTS_IN_REGISTERS",
                   m_shape.team > 1 && m_layout.size() / m_shape.wideWidth <= std::size_t{3} * m_shape.team);
    }

    const Problem& m_problem;
    const KernelShape& m_shape;
    WeightLayout m_layout;
    TileLines m_lines;
    std::string m_text;
};

} // namespace

std::string activationSource(const Expression& activation)
{
    const Tape& plain = activation.valueTape();
    const Tape& sloped = activation.slopeTape();
    return fmt::format("INLINE Rows LAYER(activate)(Rows x)\n{{\n{}    return t{};\n}}\n"
                       "INLINE Rows LAYER(activateWithSlope)(Rows x, Rows* slope)\n{{\n{}"
                       "    *slope = finiteOrZero(t{});\n    return t{};\n}}\n",
                       kernelStatements(plain), plain.value, kernelStatements(sloped), sloped.slope, sloped.value);
}

std::string operationsAndLossSource(const Problem& problem)
{
    return fmt::format("{}{}\n{}\n{}\n{}\n", lossDefinitions(problem), tileText, nativeText, operationsText, lossText);
}

std::string kernelSource(const Problem& problem, const KernelShape& shape)
{
    return SourceWriter(problem, shape).write();
}

std::string predictionSource(const Problem& problem, const KernelShape& shape)
{
    return SourceWriter(problem, shape).writeNetwork() + std::string(predictText);
}

} // namespace lehr
