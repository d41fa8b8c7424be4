#include "core/compute/opencl/kernel_source.h"

#include "core/compute/engine.h"
#include "core/compute/opencl/tape_code.h"
#include "core/compute/weight_layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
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
constexpr auto inputStageText =
#include "embedded/input_stage.cl.inc"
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
constexpr auto interpreterText =
#include "embedded/interpreter.cl.inc"
    ;
constexpr auto quenchText =
#include "embedded/quench.cl.inc"
    ;
constexpr auto denseSolveText =
#include "embedded/dense_solve.cl.inc"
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

/// The operation's macro in kernels/operations.cl.
std::string macroOf(Op op)
{
    const std::string_view name = opName(op);
    return fmt::format("op{}{}", static_cast<char>(name[0] - 'a' + 'A'), name.substr(1));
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
        } else if (instruction.op == Op::Variable && instruction.constant > 0) {
            value = fmt::format("(Rows)(CONSTANT({}))", static_cast<int>(instruction.constant) - 1);
        } else if (instruction.op != Op::Variable) {
            value = fmt::format("{}(t{})", macroOf(instruction.op),
                                fmt::join(std::span(instruction.operands).first(operandCount(instruction.op)), ", t"));
        }
        text += fmt::format("    const Rows t{} = {};\n", index, value);
    }
    return text;
}

std::vector<std::pair<const char*, bool>> lossFlags(const Problem& problem)
{
    const Loss loss = problem.loss;
    return {{"SOFTMAX", problem.topology.softmax},
            {"HAS_ROW_WEIGHTS", problem.hasRowWeights()},
            {"LOSS_MAE", loss == Loss::Mae},
            {"LOSS_HUBER", loss == Loss::Huber},
            {"LOSS_MAX", loss == Loss::Max},
            {"LOSS_CROSS_ENTROPY", loss == Loss::CrossEntropy},
            {"LOSS_ERROR_RATE", loss == Loss::ErrorRate}};
}

/// Writes a specialised program, or a general one with its data: a size is a constant in one, and looked up in the
/// other.
class SourceWriter {
public:
    SourceWriter(const Problem& problem, const KernelShape& shape)
        : m_problem(problem)
        , m_shape(shape)
        , m_isGeneral(shape.generalCapacity.has_value())
        , m_layout(problem.topology)
        , m_lines(problem)
    {
        defineShape();
        defineNetwork();
        if (problem.moves == MoveKind::Guided)
            defineGuidedMoves();
        else if (problem.moves == MoveKind::Blind)
            defineBlindMoves();
        m_text += fmt::format("{}\n{}\n{}\n{}\n", tileText, randomText, nativeText, operationsText);
        if (m_isGeneral)
            writeAnyLayer();
        else
            writeEachLayer();
        m_text += fmt::format("{}\n{}\n{}\n", lossText, inputStageText, networkText);
    }

    [[nodiscard]] ProgramText with(std::string_view kernels, std::string_view more = {}) const
    {
        return {fmt::format("{}{}\n{}", m_text, kernels, more), m_data};
    }

    /// The data once for each variant, equally far apart. The first number is that distance.
    [[nodiscard]] std::vector<std::int32_t> variantsData() const
    {
        std::vector<std::vector<std::int32_t>> records;
        for (std::size_t variant = 0; variant < m_problem.variants.size(); ++variant) {
            std::vector<std::int32_t>& record =
                records.emplace_back(m_data.begin(), m_data.begin() + m_data[m_tapePlaces.front()]);
            appendTapes(record, m_problem.variantTopology(variant));
        }
        const std::size_t stride = std::ranges::max(records, {}, &std::vector<std::int32_t>::size).size();
        std::vector<std::int32_t> data;
        for (std::vector<std::int32_t>& record : records) {
            record.front() = static_cast<std::int32_t>(stride);
            record.resize(stride);
            std::ranges::copy(record, std::back_inserter(data));
        }
        return data;
    }

private:
    template <class Value>
    void define(std::string_view name, const Value& value)
    {
        m_text += fmt::format("#undef {}\n#define {} {}\n", name.substr(0, name.find('(')), name, value);
    }

    void defineFlag(std::string_view name, bool isSet) { define(name, isSet ? 1 : 0); }

    /// `form` makes the size of the number that is stored.
    void defineSize(std::string_view name, std::size_t size, std::string_view form = "{}")
    {
        const std::string stored = m_layerStart > 0 ? fmt::format("layer[{}]", m_data.size() - m_layerStart)
                                                    : fmt::format("shape[{}]", m_data.size());
        define(name, fmt::format(fmt::runtime(form), m_isGeneral ? stored : std::to_string(size)));
        m_data.push_back(static_cast<std::int32_t>(size));
    }

    /// As a shift, so that dividing by it stays cheap.
    void definePowerOfTwo(std::string_view name, int size)
    {
        defineSize(name, std::countr_zero(static_cast<unsigned>(size)), "(1 << {})");
    }

    /// A tile in registers needs every loop unrolled. A team on a GPU gains from it where the loop is short.
    /// A CPU has enough work in one turn of a loop, and builds much sooner this way.
    void defineUnrolling(std::string_view name, int trips, int atOnce)
    {
        if (m_shape.isUnrolled || (m_shape.team > 1 && trips <= 3 * atOnce && !m_isGeneral))
            define(name, "UNROLL");
        else
            define(name, fmt::format("_Pragma(\"unroll {}\")", m_shape.team > 1 ? std::max(atOnce, 1) : 1));
    }

    void defineShape()
    {
        constexpr std::array spaceNames{"__private", "__local", "__global"};
        const int tileVectors = m_shape.tileRows / m_shape.rowWidth;
        defineFlag("GENERAL", m_isGeneral);
        defineSize("VARIANT_STRIDE", 0); // variantsData() fills it in.
        define("CONSTANT(index)", "constants[(index) / 4 * 16 + (index) % 4]");
        define("TEAM", m_shape.team);
        define("LANES", m_shape.sharesTile ? m_shape.team : 1);
        define("ROW_WIDTH", m_shape.rowWidth);
        define("SPAN", m_shape.span);
        if (m_problem.moves == MoveKind::Blind) {
            define("TILE_VECTORS", tileVectors);
            define("LINE_PITCH", tileVectors);
        } else {
            definePowerOfTwo("TILE_VECTORS", tileVectors);
            defineSize("LINE_PITCH", tileVectors);
        }
        define("TILE_CAPACITY",
               m_shape.generalCapacity.value_or(m_shape.lineCount * m_shape.tileRows) / m_shape.rowWidth);
        define("WIDE_WIDTH", m_shape.wideWidth);
        define("WEIGHT_SPACE", spaceNames[static_cast<int>(m_shape.weights)]);
        define("LINE_SPACE", spaceNames[static_cast<int>(m_shape.lines)]);
        defineFlag("WEIGHTS_ARE_LOCAL", m_shape.weights == Space::Local);
        defineFlag("LINES_ARE_GLOBAL", m_shape.lines == Space::Global);
        defineFlag("NATIVE_MATH", m_shape.nativeMath);
        define("LINE_ALIGNMENT", m_shape.wideWidth * sizeof(float));
        defineSize("LINE_COUNT", m_shape.lineCount);
        defineSize("WORKSPACE_LINES", m_shape.workspaceLines);
        defineSize("WORKSPACE_GRADIENT", m_shape.workspaceGradient);
        defineSize("WORKSPACE_FLOATS", m_shape.workspaceFloats);
    }

    void defineNetwork()
    {
        const Topology& topology = m_problem.topology;
        defineSize("INPUT_COUNT", topology.inputCount);
        defineSize("OUTPUT_COUNT", topology.outputCount());
        defineSize("LAYER_COUNT", topology.layers.size());
        defineSize("WEIGHT_COUNT", m_layout.size());
        defineSize("REAL_WEIGHT_COUNT", topology.weightCount());
        defineSize("FIRST_INPUT_LINE", m_lines.values.front());
        defineSize("HAS_INPUT_SCALES", topology.hasInputScales ? 1 : 0);
        defineSize("FIRST_SCALE", m_layout.layerStarts.back());
        defineSize("HAS_INPUT_STAGE", topology.stage.isEmpty() ? 0 : 1);
        defineSize("STAGED_COUNT", topology.fanIn(0));
        defineSize("EMBEDDED_COUNT", topology.stage.embeddedCount());
        defineSize("FIRST_HEIGHT", m_layout.firstHeight);
        defineSize("DENSE_COUNT", m_layout.denseCount);
        defineSize("FIRST_SOURCE", m_layout.firstSource);
        define("EMBEDDING_VISIT_MEMORY", kernelFloat(embeddingVisitMemory));
        define("EMBEDDING_GAIN_LIMIT", kernelFloat(embeddingGainLimit));
        defineSize("STAGED_DELTA_LINE", m_lines.deltas.front());
        defineSize("OUTPUT_LINE", m_lines.values.back());
        defineSize("OUTPUT_DELTA_LINE", m_lines.deltas.back());
        defineUnrolling("UNROLL_LOADS", 1, 0);
        defineUnrolling("UNROLL_OUTPUTS", topology.outputCount(), m_isGeneral ? 1 : 2);
        define("HUBER_THRESHOLD", kernelFloat(huberThreshold));
        for (const auto& [name, isSet] : lossFlags(m_problem))
            defineSize(name, isSet ? 1 : 0);
    }

    void defineLayer(std::size_t layer)
    {
        const Layer& units = m_problem.topology.layers[layer];
        m_layerStart = m_data.size();
        defineSize("LAYER_NUMBER", layer);
        defineSize("FAN_IN", m_problem.topology.fanIn(layer));
        defineSize("WIDTH", units.width);
        defineSize("FIRST_WEIGHT", m_layout.layerStarts[layer]);
        defineSize("INPUT_LINE", m_lines.values[layer]);
        defineSize("VALUE_LINE", m_lines.values[layer + 1]);
        defineSize("INPUT_DELTA_LINE", m_lines.deltas[layer]);
        defineSize("DELTA_LINE", m_lines.deltas[layer + 1]);
        defineSize("CONSTANT_COUNT", units.activation.constants().size());
        defineSize("FIRST_CONSTANT", m_layout.constantStarts[layer]);
        defineSize("CONSTANT_LINE", m_lines.constantDeltas[layer + 1]);
        defineSize("INPUT_CONSTANT_COUNT", layer > 0 ? m_problem.topology.constants(layer - 1).size() : 0);
        defineSize("INPUT_CONSTANT_LINE", m_lines.constantDeltas[layer]);
        defineUnrolling("UNROLL_BLOCKS", 1, 0);
        defineUnrolling("UNROLL_INPUTS", m_problem.topology.fanIn(layer), m_isGeneral ? 4 : 8);
        defineUnrolling("UNROLL_UNITS", divideUp(units.width, 4), m_isGeneral ? 1 : 2);
    }

    void writeLayerText()
    {
        m_text += fmt::format("{}\n{}\n", layerText, m_problem.moves == MoveKind::Blind ? blindLayerText : "");
    }

    void writeEachLayer()
    {
        std::string forwards;
        std::string backwards;
        for (std::size_t layer = 0; layer < m_problem.topology.layers.size(); ++layer) {
            define("LAYER(name)", fmt::format("name##{}", layer));
            defineLayer(layer);
            m_text += activationSource(m_problem.topology.layers[layer].activation);
            writeLayerText();
            forwards += fmt::format("DO({}) ", layer);
            backwards.insert(0, fmt::format("DO({}) ", layer));
        }
        define("FOR_EACH_LAYER(DO)", fmt::format("{{ const Shape layer = shape; {}}}", forwards));
        define("FOR_EACH_LAYER_BACKWARDS(DO)", fmt::format("{{ const Shape layer = shape; {}}}", backwards));
    }

    /// Each layer has a record in the data, and the tapes follow the records.
    void writeAnyLayer()
    {
        std::string operations;
        for (int number = static_cast<int>(Op::Negate); number <= static_cast<int>(Op::Select); ++number) {
            using enum Op;
            const auto op = static_cast<Op>(number);
            const bool isShort =
                (op >= Add && op != Pow) || op == Negate || op == Abs || op == Exp || op == Tanh || op == Sigmoid;
            operations += fmt::format("DO({}, {}({}), {}) ", number, macroOf(op),
                                      std::string_view("a, b, c").substr(0, 3 * operandCount(op) - 2),
                                      isShort ? "UNROLL" : "ROLLED");
        }
        define("FOR_EACH_OPERATION(DO)", operations);
        define("REGISTER_COUNT", interpreterRegisters);
        define("LAYER(name)", "name##Any");
        const std::string before = m_text + std::string(interpreterText);

        const std::size_t first = m_data.size();

        for (std::size_t layer = 0; layer < m_problem.topology.layers.size(); ++layer) {
            m_text = before;
            defineLayer(layer);
            m_tapePlaces.push_back(m_data.size());
            defineSize("VALUE_TAPE", 0);

            defineSize("SLOPE_TAPE", 0);
        }
        const std::string record =
            fmt::format("{{ const Shape layer = shape + {} + n * {}; DO(Any) }}", first, m_data.size() - m_layerStart);
        define("FOR_EACH_LAYER(DO)", "for (int n = 0; n < LAYER_COUNT; ++n) " + record);
        define("FOR_EACH_LAYER_BACKWARDS(DO)", "for (int n = LAYER_COUNT - 1; n >= 0; --n) " + record);
        writeLayerText();
        appendTapes(m_data, m_problem.topology);
    }

    /// A layer with the activation of the layer before it shares that one's tapes.
    void appendTapes(std::vector<std::int32_t>& data, const Topology& topology) const
    {
        for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
            const Expression& activation = topology.layers[layer].activation;
            const bool isRepeat = layer > 0 && activation.text() == topology.layers[layer - 1].activation.text();
            for (std::size_t kind = 0; const Tape* tape : {&activation.valueTape(), &activation.slopeTape()}) {
                data[m_tapePlaces[layer] + kind] =
                    isRepeat ? data[m_tapePlaces[layer - 1] + kind] : static_cast<std::int32_t>(data.size());
                if (!isRepeat)
                    std::ranges::copy(encodeTape(*tape).value_or(std::vector<std::int32_t>()),
                                      std::back_inserter(data));
                ++kind;
            }
        }
    }

    void defineBlindMoves()
    {
        const auto sites = blind::visitSites(m_problem.topology);
        define("LARGEST_FAN_IN",
               m_isGeneral ? generalBlindLines : std::ranges::max(sites, {}, &blind::VisitSite::fanIn).fanIn);

        define("VISIT_TURNS", blind::visitTurns);
        define("MEAN_ROWS", blind::meanRows);
        define("REACH_GAIN", kernelFloat(blind::reachGain));
        define("REACH_LOSS", kernelFloat(blind::reachLoss));
        define("SMALLEST_REACH", kernelFloat(blind::smallestReach));
        define("LARGEST_REACH", kernelFloat(blind::largestReach));
    }

    void defineGuidedMoves()
    {
        defineSize("BATCH_ROWS", m_problem.batchRows);
        if (m_shape.team > 1)
            definePowerOfTwo("SLICES", m_shape.slices);
        else
            define("SLICES", 1);
        defineFlag("GRADIENT_IN_REGISTERS", m_shape.gradientInRegisters);
        defineUnrolling("UNROLL_SLICE", m_shape.tileRows / m_shape.wideWidth / m_shape.slices, 2);

        defineFlag("MOMENTS_IN_REGISTERS",
                   m_shape.team > 1 && !m_isGeneral
                       && m_layout.denseCount / m_shape.wideWidth <= std::size_t{3} * m_shape.team);
    }

    const Problem& m_problem;
    const KernelShape& m_shape;
    bool m_isGeneral;
    WeightLayout m_layout;
    TileLines m_lines;
    std::string m_text;
    std::vector<std::int32_t> m_data;
    std::vector<std::size_t> m_tapePlaces; // Of each layer's VALUE_TAPE in the data. Its SLOPE_TAPE follows.
    std::size_t m_layerStart = 0;          // Of the record of the layer in hand, once the layers have begun.
};

} // namespace

std::string activationSource(const Expression& activation)
{
    const Tape& plain = activation.valueTape();
    const Tape& sloped = activation.slopeTape();
    std::string slopes = fmt::format("    *slope = finiteOrZero(t{});\n", sloped.slope);
    for (int index = 0; const int instruction : sloped.constantSlopes)
        slopes += fmt::format("    constantSlopes[{}] = finiteOrZero(t{});\n", index++, instruction);
    return fmt::format(
        "INLINE Rows LAYER(activate)(Rows x, WEIGHT_SPACE const float* constants)\n{{\n{}    return t{};\n}}\n"
        "INLINE Rows LAYER(activateWithSlope)(Rows x, WEIGHT_SPACE const float* constants, Rows* slope, Rows* "
        "constantSlopes)\n{{\n{}{}    return t{};\n}}\n",
        kernelStatements(plain), plain.value, kernelStatements(sloped), slopes, sloped.value);
}

std::string operationsAndLossSource(const Problem& problem)
{
    std::string flags = fmt::format("#define HUBER_THRESHOLD {}\n", kernelFloat(huberThreshold));
    for (const auto& [name, isSet] : lossFlags(problem))
        flags += fmt::format("#define {} {:d}\n", name, isSet);
    return fmt::format("{}{}\n{}\n{}\n{}\n", flags, tileText, nativeText, operationsText, lossText);
}

bool canInterpret(const Topology& topology)
{
    constexpr std::size_t mostNumbers = 12'000; // Every device has 64 KiB of constant memory.
    std::size_t numbers = 0;
    for (const Layer& layer : topology.layers) {
        for (const Tape* tape : {&layer.activation.valueTape(), &layer.activation.slopeTape()})
            numbers += encodeTape(*tape) ? 3 * tape->instructions.size() : mostNumbers;
    }
    return numbers < mostNumbers;
}

ProgramText chainProgram(const Problem& problem, const KernelShape& shape)
{
    const SourceWriter writer(problem, shape);
    ProgramText text = problem.moves == MoveKind::Classic
                           ? writer.with(classicText)
                           : writer.with(chainsText, problem.moves == MoveKind::Blind ? blindText : guidedText);
    if (!problem.variants.empty())
        text.shape = writer.variantsData();
    return text;
}

ProgramText quenchProgram(const Problem& problem, const KernelShape& shape)
{
    return SourceWriter(problem, shape).with(quenchText, denseSolveText);
}

std::string predictionSource(const Problem& problem, const KernelShape& shape)
{
    return SourceWriter(problem, shape).with(predictText).source;
}

std::string nativeCheckSource()
{
    return fmt::format(R"(#define ROW_WIDTH 1
#define INLINE static inline
#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
{}
__kernel void applyNatives(__global float2* pairs)
{{
    const float2 pair = pairs[get_global_id(0)];
    pairs[get_global_id(0)] = (float2)(nativeExp2(pair.x), nativeRecip(pair.y));
}})",
                       nativeText);
}

} // namespace lehr
