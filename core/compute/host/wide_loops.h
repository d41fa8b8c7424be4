#pragma once

// The host's hottest loops, in the widest vectors that this processor has. Eigen's are those of the oldest of its kind,
// and these loops would then cost more than the matrix products around them.

#include "core/expr/tape.h"
#include "core/model/input_stage.h"

#include <cstdint>
#include <span>

namespace lehr {

/// False, with nothing done, for any but the commonest operations. tanh is within 4e-7, and exp within two ulps.
bool applyWide(Op op, const float* a, const float* b, std::span<float> results);

/// Adds the curve's value at each input.
void addCurve(const Curve& curve, const float* heights, const float* inputs, std::span<float> sums);
/// The slope of a loss against each of the curve's heights, from its slopes against the curve's values.
void findCurveSlopes(const Curve& curve, const float* inputs, std::span<const float> deltas, float* slopes);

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

/// As kernels/guided.cl. `state` is a chain's weights, then their gradients' means, then their mean squares. Only the
/// first `count` of each move.
void takeGuidedStep(std::span<float> state, std::size_t count, GuidedStep step);

} // namespace lehr
