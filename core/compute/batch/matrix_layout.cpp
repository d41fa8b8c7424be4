#include "core/compute/batch/matrix_layout.h"

#include <utility>

namespace lehr {
namespace {

/// Calls `visit` with each learned constant's index in Topology's order, and its place here.
template <class Visit>
void forEachConstant(const std::vector<MatrixLayer>& layers, const Visit& visit)
{
    for (const MatrixLayer& layer : layers) {
        for (std::size_t index = 0; index < layer.constantCount; ++index)
            visit(layer.constantBlock.at(index), layer.constants + 16 * index);
    }
}

/// Calls `visit` with each weight's index in Topology's order, its layer, its input and its unit. A bias is the weight
/// of one more input. A block of units at a time, since one order is the transpose of the other.
template <class Visit>
void forEachWeight(const std::vector<MatrixLayer>& layers, const Visit& visit)
{

    for (const MatrixLayer& layer : layers) {
        for (std::size_t block = 0; block < layer.width; block += 8) {
            for (std::size_t input = 0; input < layer.fanIn; ++input) {
                for (std::size_t unit = block; unit < std::min(block + 8, layer.width); ++unit)
                    visit(layer.weightBlock.at(unit, input), layer, input, unit);
            }
        }

        for (std::size_t unit = 0; unit < layer.width; ++unit)
            visit(layer.biasBlock.at(unit), layer, layer.fanIn, unit);
    }
}

} // namespace

MatrixShape tiledShape(const Problem& problem, const DeviceLimits& limits)
{
    MatrixShape shape{.localFloats = limits.localBytes / sizeof(float) - 64,
                      .nativeMath = !limits.isCpu && limits.hasPreciseNatives};
    if (limits.isCpu) {
        // Half the vector registers hold sums: AVX-512 has 32 of 16 floats, AVX2 16 of 8.
        shape.wideWidth = std::clamp(limits.vectorWidth, 4, 16);
        shape.ownRows = shape.wideWidth == 16 ? 8 : 4;
        shape.ownVectors = 2;
        shape.headWeights = 2048;
        return shape;
    }
    shape.wideWidth = 4;
    shape.isStaged = limits.groupSize >= 256 && limits.localBytes >= 32768;
    shape.productTeam = shape.isStaged ? 256 : 32;
    shape.sliceRows = limits.localBytes > 32768 ? 8 : 4;
    shape.headLoads = 32;
    shape.ownRows = shape.isStaged ? 1 : 4;
    shape.headTeam = std::min(256, limits.groupSize);
    shape.headWeights = std::min<std::size_t>(40'000, 8'000'000 / problem.batches->batchRows);
    return shape;
}

MatrixShape untiledShape(const DeviceLimits& limits)
{
    return {.productTeam = std::min(256, limits.groupSize),
            .headTeam = limits.isCpu ? 1 : 96,
            .localFloats = limits.localBytes / sizeof(float) - 64,
            .nativeMath = !limits.isCpu && limits.hasPreciseNatives};
}

MatrixLayout::MatrixLayout(const Problem& problem, const MatrixShape& shape)
    : workStride(paddedToBlocks(problem.topology.inputCount + 1)) // The head keeps a row's inputs here.
    , realWeightCount(problem.topology.weightCount())
    , places(paddedToBlocks(std::max(problem.batches->batchRows, problem.batches->sampleRows)))
{
    const Topology& topology = problem.topology;
    const auto addLayer = [&](const ParameterBlock& weights, const ParameterBlock& biases,
                              const ParameterBlock& constants) {
        const std::size_t fanIn = weights.columns;
        const std::size_t width = biases.rows;
        layers.push_back({.fanIn = fanIn,
                          .width = width,
                          .rows = paddedToBlocks(fanIn + 1),
                          .columns = paddedToBlocks(width),
                          .weights = weightCount,
                          .transposed = 0,
                          .inputs = layers.empty() ? 0 : layers.back().values,
                          .values = workStride,
                          .deltas = workStride + paddedToBlocks(width + 1),
                          .constantCount = constants.rows,
                          .constants = 0,
                          .shares = workStride + 2 * paddedToBlocks(width + 1),
                          .weightBlock = weights,
                          .biasBlock = biases,
                          .constantBlock = constants});
        weightCount += layers.back().rows * layers.back().columns;
        workStride = layers.back().shares + constants.rows * layers.back().columns;
    };
    if (topology.hasInputScales)
        addLayer({.name = "", .columns = 0}, topology.inputScales(), {""});
    for (std::size_t index = 0; index < topology.layers.size(); ++index)
        addLayer(topology.weights(index), topology.biases(index), topology.constants(index));
    matrixCount = weightCount;
    for (MatrixLayer& layer : layers)
        layer.constants = std::exchange(weightCount, weightCount + 16 * layer.constantCount);
    firstHeadLayer = layers.size();

    for (headStart = layers.back().values; firstHeadLayer > (topology.hasInputScales ? 1 : 0); --firstHeadLayer) {
        const MatrixLayer& layer = layers[firstHeadLayer - 1];
        const std::size_t partials =
            std::max({headPartials, layer.columns / shape.wideWidth, static_cast<std::size_t>(shape.headTeam)});
        if (layers.back().biasBlock.end() - layer.weightBlock.offset > shape.headWeights
            || workStride - layer.inputs + partials * shape.wideWidth > shape.localFloats)
            break;
        headStart = layer.inputs;
        headPartials = partials;
    }

    networkFloats = 3 * weightCount;
    for (std::size_t index = 1; index < firstHeadLayer; ++index) {
        layers[index].transposed = networkFloats;
        networkFloats += layers[index].rows * layers[index].columns;
    }
    gradientAt = networkFloats;
    talliesAt = gradientAt + weightCount;
    workAt = talliesAt + 2 * places;
    orderAt = workAt + places * workStride;
    floatCount = orderAt + problem.batches->rowCount + problem.batches->sampleRows;
}

std::vector<float> MatrixLayout::pack(std::span<const float> state) const
{
    std::vector<float> packed(networkFloats);
    for (std::size_t array = 0; array < state.size() / realWeightCount; ++array) {
        forEachWeight(layers, [&](std::size_t index, const MatrixLayer& layer, std::size_t input, std::size_t unit) {
            const float value = state[array * realWeightCount + index];
            packed[array * weightCount + layer.weights + input * layer.columns + unit] = value;
            if (array == 0 && layer.transposed > 0)
                packed[layer.transposed + unit * layer.rows + input] = value;
        });
        forEachConstant(layers, [&](std::size_t index, std::size_t place) {
            packed[array * weightCount + place] = state[array * realWeightCount + index];
        });
    }
    return packed;
}

std::vector<float> MatrixLayout::unpack(std::span<const float> packed, std::size_t arrays) const
{
    std::vector<float> state(arrays * realWeightCount);
    for (std::size_t array = 0; array < arrays; ++array) {
        forEachWeight(layers, [&](std::size_t index, const MatrixLayer& layer, std::size_t input, std::size_t unit) {
            state[array * realWeightCount + index] =
                packed[array * weightCount + layer.weights + input * layer.columns + unit];
        });
        forEachConstant(layers, [&](std::size_t index, std::size_t place) {
            state[array * realWeightCount + index] = packed[array * weightCount + place];
        });
    }
    return state;
}

} // namespace lehr
