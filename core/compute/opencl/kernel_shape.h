#pragma once

#include "core/compute/problem.h"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace lehr {

/// The most inputs and units that the general program's blind moves take.
constexpr int generalBlindLines = 512;

/// What a shape is chosen from.
struct DeviceLimits {
    bool isCpu = false;
    int vectorWidth = 1; // Floats in a CPU's vector register.
    int groupSize = 256;
    std::size_t localBytes = 32768;
    int computeUnits = 1;
    std::size_t largestBuffer = std::size_t{1} << 30; // In bytes.
    bool hasPreciseNatives = true; // Its own exponential and reciprocal, for which OpenCL promises no precision.
};

enum class Space { Private, Local, Global };

/// Which line of a tile holds what. Guided moves have a line of ones first, then the deltas.
struct TileLines {
    explicit TileLines(const Problem& problem);

    std::vector<int> values; // The first line of the inputs, then of each layer.
    std::vector<int> deltas; // Likewise; 0 for inputs that have neither scales nor a stage.
    /// Likewise, for the activation's learned constants: a line each for the loss's slope against it, and then a line
    /// for each constant and unit.
    std::vector<int> constantDeltas{0};
    int count = 0;
};

/// How a work-group is laid over a network and its rows. kernels/tile.cl explains the terms.
struct KernelShape {
    int team = 1;
    bool sharesTile = true; // Otherwise each member has a tile of its own.
    int rowWidth = 1;
    int span = 1;
    int tileRows = 1;
    int wideWidth = 4;
    int slices = 1;
    Space weights = Space::Local;
    Space lines = Space::Local;
    bool gradientInRegisters = false;
    bool nativeMath = false;
    bool isUnrolled = false; // Wholly, so that a private tile can live in registers.
    /// Of the general program: the floats that it declares for a tile. Its source then depends only on the device.
    std::optional<int> generalCapacity;

    // These follow from the rest.
    int lineCount = 0;
    std::size_t workspaceLines = 0; // Offsets in a group's global workspace, in floats.
    std::size_t workspaceGradient = 0;
    std::size_t workspaceFloats = 0;
};

[[nodiscard]] KernelShape chooseShape(const Problem& problem, const DeviceLimits& limits);

/// The shape of the general program, which takes the sizes as data. Nothing if the network is too large for it.
[[nodiscard]] std::optional<KernelShape> generalShape(const Problem& problem, const DeviceLimits& limits);

/// The shape of the quench's program, which is a general one.
[[nodiscard]] KernelShape quenchShape(const Problem& problem, const DeviceLimits& limits);

/// The `blocks` of kernels/guided.cl.
[[nodiscard]] std::vector<std::array<std::uint32_t, 4>> gradientBlocks(const Problem& problem);

} // namespace lehr
