#include "core/compute/batch/matrix_source.h"

#include "core/compute/batch/batch_engine.h"
#include "core/compute/opencl/kernel_source.h"

#include <fmt/format.h>

namespace lehr {
namespace {

// clang-format off
constexpr auto matrixTileText =
#include "embedded/matrix_tile.cl.inc"
;
constexpr auto matrixLayersText =
#include "embedded/matrix_layers.cl.inc"
;
constexpr auto matrixHeadText =
#include "embedded/matrix_head.cl.inc"
;
// clang-format on

std::string matrixSizes(const Problem& problem, const MatrixShape& shape, const MatrixLayout& layout)
{
    const std::size_t head = layout.firstHeadLayer;
    const MatrixLayer& last = layout.layers.back();
    const std::initializer_list<std::pair<const char*, std::size_t>> sizes{
        {"STAGED", shape.isStaged},
        {"PRODUCT_TEAM", shape.productTeam},
        {"SLICE_ROWS", shape.sliceRows},
        {"OWN_ROWS", shape.ownRows},
        {"OWN_VECTORS", shape.ownVectors},
        {"WIDE_WIDTH", shape.wideWidth},
        {"NATIVE_MATH", shape.nativeMath},
        {"ADAM", problem.batches->optimiser == Optimiser::Adam},
        {"HAS_INPUT_SCALES", problem.topology.hasInputScales},
        {"LAYER_COUNT", layout.layers.size()},
        {"WEIGHT_COUNT", layout.weightCount},
        {"MATRIX_COUNT", layout.matrixCount},
        {"MOST_CONSTANTS", std::ranges::max(layout.layers, {}, &MatrixLayer::constantCount).constantCount},
        {"TABLE_STRIDE", problem.batches->stride},
        {"WORK_STRIDE", layout.workStride},
        {"GRADIENT_AT", layout.gradientAt},
        {"TALLIES_AT", layout.talliesAt},
        {"WORK_AT", layout.workAt},
        {"ORDER_AT", layout.orderAt},
        {"FIRST_HEAD_LAYER", head},
        {"HEAD_START", layout.headStart},
        {"HEAD_INPUT_END", head < layout.layers.size() ? layout.layers[head].values : layout.workStride},
        {"HEAD_PARTIALS", layout.headPartials},
        // To tile.cl and loss.cl, the head has a tile of one row.
        {"TEAM", shape.headTeam},
        {"LANES", shape.headTeam},
        {"ROW_WIDTH", 1},
        {"LINE_PITCH", 1},
        {"TILE_VECTORS", 1},
        {"INPUT_COUNT", problem.topology.inputCount + 1},
        {"OUTPUT_COUNT", last.width},
        {"OUTPUT_LINE", last.values - layout.headStart},
        {"OUTPUT_DELTA_LINE", last.deltas - layout.headStart}};
    std::string text = fmt::format("#define LINE_SPACE __local\n#define WEIGHT_SPACE __global\n#define float1 float\n"
                                   "#define uint1 uint\n#define UNROLL_OUTPUTS {}\n#define SQUARE_MEMORY {}f\n"
                                   "#define UNROLL_TURNS _Pragma(\"unroll {}\")\n",
                                   last.width <= 16 ? "UNROLL" : "", adamSquareMemory, shape.headLoads);
    for (const auto& [name, size] : sizes)
        text += fmt::format("#define {} {}\n", name, size);
    return text;
}

std::string matrixActivations(const Topology& topology)
{
    std::string functions = "#define CONSTANT(index) constants[16 * (index)]\n";
    std::string cases;
    for (std::size_t index = 0; index < topology.layers.size(); ++index) {
        functions += fmt::format("#undef LAYER\n#define LAYER(name) name##{}\n{}", index,
                                 activationSource(topology.layers[index].activation));
        cases += fmt::format(
            "    case HAS_INPUT_SCALES + {0}:\n        return activateWithSlope{0}(x, constants, slope, shares);\n",
            index);
    }
    return fmt::format("{}INLINE float activate(uint index, float x, __global const float* constants, float* slope, "
                       "float* shares)\n{{\n    switch (index) {{\n"
                       "    default:\n{}    }}\n}}\n",
                       functions, cases);
}

/// As arithmetic: a table would cost each launch a trip to memory, and PoCL cannot compile a switch beside a barrier.
std::string matrixLayers(const MatrixLayout& layout)
{
    using Field = std::pair<const char*, std::size_t MatrixLayer::*>;
    std::string members;
    std::string values;
    for (const auto& [name, member] :
         {Field{"fanIn", &MatrixLayer::fanIn}, Field{"width", &MatrixLayer::width}, Field{"rows", &MatrixLayer::rows},
          Field{"columns", &MatrixLayer::columns}, Field{"weights", &MatrixLayer::weights},
          Field{"transposed", &MatrixLayer::transposed}, Field{"inputs", &MatrixLayer::inputs},
          Field{"values", &MatrixLayer::values}, Field{"deltas", &MatrixLayer::deltas},
          Field{"constantCount", &MatrixLayer::constantCount}, Field{"constants", &MatrixLayer::constants},
          Field{"shares", &MatrixLayer::shares}}) {
        members += fmt::format("    uint {};\n", name);
        values += fmt::format("\n        .{} = 0u", name);
        for (std::size_t index = 0; index < layout.layers.size(); ++index)
            values += fmt::format(" + (index == {}) * {}u", index, layout.layers[index].*member);
        values += ',';
    }
    return fmt::format("typedef struct {{\n{}}} Layer;\n\n"
                       "INLINE Layer layerAt(uint index)\n{{\n    return (Layer){{{}\n    }};\n}}\n",
                       members, values);
}

} // namespace

std::string matrixSource(const Problem& problem, const MatrixShape& shape)
{
    const MatrixLayout layout(problem, shape);
    return fmt::format("{}{}\n{}\n{}\n{}\n{}", matrixSizes(problem, shape, layout), operationsAndLossSource(problem),
                       matrixActivations(problem.topology) + matrixLayers(layout), matrixTileText, matrixLayersText,
                       matrixHeadText);
}

} // namespace lehr
