#include "core/compute/opencl/kernel_shape.h"

#include "core/compute/weight_layout.h"

#include <bit>

namespace lehr {
namespace {

/// The sizes that every choice below depends on.
struct Footprint {
    std::size_t weights; // Padded.
    std::size_t dense;   // Those that have a gradient.
    int lines;
    int blocks;
    int widestLayer;
    int liveLines; // The most that two neighbouring layers hold.
};

Footprint measureFootprint(const Problem& problem)
{
    const WeightLayout layout(problem.topology);
    Footprint size{.weights = layout.size(), .dense = layout.denseCount, .lines = TileLines(problem).count};
    size.blocks = static_cast<int>(size.dense / 16);
    for (std::size_t layer = 0; layer < problem.topology.layers.size(); ++layer) {
        const int width = problem.topology.layers[layer].width;
        size.widestLayer = std::max(size.widestLayer, width);
        size.liveLines = std::max(size.liveLines, problem.topology.fanIn(layer) + width);
    }
    return size;
}

/// What is left of local memory after the reductions' own and a driver's.
std::size_t localFloats(const DeviceLimits& limits, int team)
{
    return limits.localBytes / sizeof(float) - team - 64;
}

/// A work-item is a chain, and the rows lie across the vector lanes.
KernelShape cpuShape(const Problem& problem, const DeviceLimits& limits, const Footprint& size)
{
    KernelShape shape;
    shape.rowWidth = shape.wideWidth = std::clamp(limits.vectorWidth, 4, 16);
    // AVX-512 has 32 registers, which hold a block of four units by four vectors; the others have 16.
    shape.span = shape.rowWidth == 16 ? 4 : 2;
    shape.tileRows = problem.moves == MoveKind::Guided ? std::min(problem.batchRows, 128) : 128;
    shape.span = std::min(shape.span, shape.tileRows / shape.rowWidth);
    if (size.weights + static_cast<std::size_t>(size.lines) * shape.tileRows > localFloats(limits, 1))
        shape.weights = shape.lines = Space::Global;
    return shape;
}

/// Each member takes a few rows through the whole network by itself: in its registers, if the network is small enough
/// for every loop to be unrolled.
KernelShape soloShape(const Problem& problem, const DeviceLimits& limits, const Footprint& size, bool isSmall)
{
    KernelShape shape{
        .sharesTile = false, .lines = Space::Private, .nativeMath = limits.hasPreciseNatives, .isUnrolled = isSmall};
    if (size.weights + size.liveLines > localFloats(limits, 512))
        shape.weights = Space::Global;
    if (problem.moves == MoveKind::Blind) {
        // One chain cannot fill a compute unit, so the time of a proposal is what counts: one row each, where possible.
        shape.rowWidth = shape.tileRows = problem.scoredRows > 512 && isSmall ? 2 : 1;
        shape.team = std::min(problem.scoredRows > 256 ? 512 : 256, limits.groupSize / 16 * 16);
        return shape;
    }
    shape.rowWidth = shape.tileRows = 2;
    shape.team = std::min(problem.scoredRows > 2048 ? 128 : 64, limits.groupSize / 16 * 16);
    return shape;
}

/// The team takes one tile through the network together, a layer at a time.
KernelShape teamShape(const Problem& problem, const DeviceLimits& limits, const Footprint& size)
{
    const bool learns = problem.moves == MoveKind::Guided;
    const int largestTeam = std::min(512, limits.groupSize / 32 * 32);
    const std::size_t room = localFloats(limits, 0);
    const int largestTile = learns ? std::min(problem.batchRows, 128) : 128;
    const auto tileBeside = [&](std::size_t floats) {
        const std::size_t rows = floats < room ? (room - floats) / size.lines : 0;
        return static_cast<int>(std::bit_floor(std::min<std::size_t>(rows, largestTile)));
    };

    // A small tile starves the team, so the weights are the first to leave local memory: reads of them are cached.
    constexpr int smallestTile = 32;
    KernelShape shape{.tileRows = tileBeside(size.weights), .nativeMath = limits.hasPreciseNatives};
    if (shape.tileRows < smallestTile || size.weights + largestTeam + 128 > room) {
        shape.weights = Space::Global;
        shape.tileRows = tileBeside(0);
    }
    if (shape.tileRows < smallestTile) {
        shape.lines = Space::Global;
        shape.tileRows = std::min(largestTile, 64);
    }

    const int layerTasks = divideUp(size.widestLayer, 4) * shape.tileRows;
    // Wide vectors do most with each load. But one chain has a compute unit to itself, and needs enough members to hide
    // their waits.
    const int fewestTasks = learns ? 256 : 64;
    while (shape.rowWidth < 4 && layerTasks / (2 * shape.rowWidth) >= fewestTasks)
        shape.rowWidth *= 2;
    int tasks = layerTasks / shape.rowWidth;
    if (learns) {
        const std::size_t lineRoom = room - (shape.weights == Space::Local ? size.weights : 0);
        const auto gradientFits = [&](int slices) { return shape.tileRows + slices * (size.dense + 4) <= lineRoom; };
        while (size.blocks * shape.slices * 2 <= largestTeam && shape.slices * 2 <= std::min(8, shape.tileRows / 8)
               && gradientFits(shape.slices * 2))
            shape.slices *= 2;
        tasks = std::max(tasks, size.blocks * shape.slices);
        shape.gradientInRegisters =
            shape.lines == Space::Local && gradientFits(shape.slices) && size.blocks * shape.slices <= 2 * largestTeam;
    }
    shape.team = std::min(largestTeam, divideUp(divideUp(tasks, divideUp(tasks, largestTeam)), 32) * 32);
    return shape;
}

void placeMemory(KernelShape& shape, const Problem& problem, const Footprint& size)
{
    const std::size_t gradient = problem.moves == MoveKind::Guided ? shape.slices * (size.dense + shape.wideWidth) : 0;
    // A shared tile lends its memory to the team's sums.
    shape.lineCount = std::max(size.lines, shape.sharesTile ? divideUp(shape.team + 16, shape.tileRows) : 0);
    if (shape.gradientInRegisters)
        shape.lineCount = std::max(shape.lineCount, 1 + divideUp(static_cast<int>(gradient), shape.tileRows));

    shape.workspaceLines = shape.weights == Space::Global ? size.weights : 0;
    shape.workspaceGradient = shape.workspaceLines;
    if (shape.lines == Space::Global)
        shape.workspaceGradient += static_cast<std::size_t>(shape.lineCount) * shape.tileRows;
    // Whole cache lines, so that no two cores write to one.
    shape.workspaceFloats = (shape.workspaceGradient + (shape.gradientInRegisters ? 0 : gradient) + 31) / 32 * 32;
}

} // namespace

TileLines::TileLines(const Problem& problem)
    : deltas{0}
{
    const bool learns = problem.moves == MoveKind::Guided;
    count = learns ? 1 : 0;
    if (learns && (problem.topology.hasInputScales || !problem.topology.stage.isEmpty())) {
        deltas.front() = count;
        count += problem.topology.fanIn(0);
    }
    for (const Layer& layer : problem.topology.layers) {
        deltas.push_back(learns ? count : 0);
        count += learns ? layer.width : 0;
        constantDeltas.push_back(count);
        count += learns ? static_cast<int>(layer.activation.constants().size()) * (1 + layer.width) : 0;
    }
    const int readableLines = count + 3; // A block of deltas may reach past the last layer's.
    values.push_back(count);
    count += problem.topology.fanIn(0);
    for (const Layer& layer : problem.topology.layers) {
        values.push_back(count);
        count += layer.width;
    }
    count = std::max(count, readableLines);
}

KernelShape chooseShape(const Problem& problem, const DeviceLimits& limits)
{
    const Footprint size = measureFootprint(problem);
    const bool fitsRegisters = problem.moves != MoveKind::Guided && problem.topology.stage.isEmpty()
                               && size.liveLines <= 72
                               && size.weights <= std::min<std::size_t>(problem.moves == MoveKind::Blind ? 2048 : 1024,
                                                                        localFloats(limits, 256));
    KernelShape shape = limits.isCpu || limits.groupSize < 64 ? cpuShape(problem, limits, size)
                        : fitsRegisters || problem.moves == MoveKind::Blind
                            ? soloShape(problem, limits, size, fitsRegisters)
                            : teamShape(problem, limits, size);
    placeMemory(shape, problem, size);
    return shape;
}

std::optional<KernelShape> generalShape(const Problem& problem, const DeviceLimits& limits)
{
    const Footprint size = measureFootprint(problem);
    const bool learns = problem.moves == MoveKind::Guided;
    if (problem.moves == MoveKind::Blind && size.lines > generalBlindLines)
        return std::nullopt;
    KernelShape shape{.team = std::min(256, limits.groupSize / 32 * 32),
                      .tileRows = learns ? std::min(problem.batchRows, 128) : 128,
                      .weights = Space::Global,
                      .lines = Space::Global,
                      .nativeMath = limits.hasPreciseNatives,
                      .generalCapacity = 0};
    if (limits.isCpu || limits.groupSize < 64) {
        shape.team = 1;
        shape.rowWidth = shape.wideWidth = std::clamp(limits.vectorWidth, 4, 16);
        shape.span = 2;
        shape.nativeMath = false;
    } else if (problem.moves == MoveKind::Blind) {
        shape.sharesTile = false;
        shape.tileRows = 1;
        shape.lines = Space::Private;
        shape.generalCapacity = generalBlindLines;
    } else {
        shape.rowWidth = 2;
        const int room = static_cast<int>(std::min<std::size_t>(localFloats(limits, 0), 12'000));
        if (32 * size.lines <= room) {
            shape.lines = Space::Local;
            shape.generalCapacity = room;
        }
        while (shape.tileRows > 32 && shape.tileRows * size.lines > room)
            shape.tileRows /= 2;
        while (learns && size.blocks * shape.slices * 2 <= shape.team
               && shape.slices * 2 <= std::min(8, shape.tileRows / 8))
            shape.slices *= 2;
    }
    placeMemory(shape, problem, size);
    return shape;
}

KernelShape quenchShape(const Problem& problem, const DeviceLimits& limits)
{
    KernelShape shape{.team = 256,
                      .rowWidth = 2,
                      .tileRows = 32,
                      .weights = Space::Global,
                      .lines = Space::Global,
                      .nativeMath = limits.hasPreciseNatives,
                      .generalCapacity = 0,
                      .lineCount = TileLines(problem).count};
    shape.workspaceFloats = static_cast<std::size_t>(shape.lineCount) * shape.tileRows;
    return shape;
}

std::vector<std::array<std::uint32_t, 4>> gradientBlocks(const Problem& problem)
{
    const TileLines lines(problem);
    std::vector<std::array<std::uint32_t, 4>> blocks;
    for (std::size_t layer = 0; layer < problem.topology.layers.size(); ++layer) {
        const int fanIn = problem.topology.fanIn(layer);
        for (int unit = 0; unit < problem.topology.layers[layer].width; unit += 4) {
            for (int input = 0; input <= fanIn; input += 4) {
                blocks.push_back({static_cast<std::uint32_t>(lines.values[layer] + input),
                                  static_cast<std::uint32_t>(std::min(4, fanIn - input)),
                                  static_cast<std::uint32_t>(lines.deltas[layer + 1] + unit), 0});
            }
        }
    }
    for (int input = 0; problem.topology.hasInputScales && input < problem.topology.directCount(); input += 4)
        blocks.push_back({0, 0, static_cast<std::uint32_t>(lines.deltas.front() + input), 0});
    for (std::size_t layer = 0; layer < problem.topology.layers.size(); ++layer) {
        for (std::size_t first = 0; first < problem.topology.constants(layer).size(); first += 4)
            blocks.push_back({0, 0, static_cast<std::uint32_t>(lines.constantDeltas[layer + 1] + first), 0});
    }
    const WeightLayout layout(problem.topology);
    auto ramps = static_cast<std::uint32_t>(layout.denseCount);
    for (std::uint32_t line = lines.deltas.front() + problem.topology.directCount();
         const Curve& curve : problem.topology.stage.curves) {
        for (std::size_t first = 0; first < curve.rampCount(); first += 16, ramps += 32)
            blocks.push_back({static_cast<std::uint32_t>(curve.input), 0, line, ramps});
        ++line;
    }
    return blocks;
}

} // namespace lehr
