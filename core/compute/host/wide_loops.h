#pragma once

// The host's hottest loops, in the widest vectors that this processor has. Eigen's are those of the oldest of its kind,
// and these loops would then cost more than the matrix products around them.

#include "core/expr/tape.h"

#include <cstdint>
#include <span>

namespace lehr {

/// False, with nothing done, for any but the commonest operations. tanh is within 4e-7, and exp within two ulps.
bool applyWide(Op op, const float* a, const float* b, std::span<float> results);

struct GuidedStep {
    const float* gradient; // Summed over the batch.
    const float* decayMask;
    const std::uint32_t* positions; // Each weight's counter for the noise.
    float perRow;
    float decay;
    float size;
    float noise;
    std::uint32_t key;
};

/// As kernels/guided.cl. `state` is a chain's weights, then their gradients' means, then their mean squares.
void takeGuidedStep(std::span<float> state, GuidedStep step);

} // namespace lehr
