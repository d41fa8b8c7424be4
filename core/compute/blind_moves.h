#pragma once

#include "core/model/topology.h"

#include <cstdint>
#include <vector>

/// Blind moves are Metropolis moves, and need no slope. A step visits one unit and tries a number of changes to it:
/// half of them to one weight, and half to all its weights, or to two if they are integers. Where one or two change,
/// the bias moves to cancel their mean effect. With N weights, temperature T and u uniform, a change is accepted if
/// E' <= E (1 - T ln(u) / N).
///
/// A chain's second array is each weight's reach, as the log2 of a factor on the chain's step size. Its third is the
/// spacing of each integer weight, 0 for a float; in a bias's place, the reach of changes to the whole unit.
namespace lehr::blind {

constexpr int visitTurns = 24; // The first measures the unit and the last keeps its values; the others are proposals.
constexpr int meanRows = 64;   // An input's mean is taken over the table's first rows.

// These hold each reach where 30% of its changes are accepted.
constexpr float reachGain = 0.28F;
constexpr float reachLoss = 0.12F;
constexpr float smallestReach = -24;
constexpr float largestReach = 4;

/// Kernels read it as it is.
struct VisitSite {
    std::int32_t layer = 0;
    std::uint32_t unit = 0;
    std::uint32_t fanIn = 0;
    std::uint32_t inputLine = 0; // The inputs and units that come before its first input.
    std::uint32_t position = 0;  // Of its first weight, in the WeightLayout.
};

/// Each unit, as many times as it has fours of weights, so that a uniform draw gives every weight a like share.
[[nodiscard]] std::vector<VisitSite> visitSites(const Topology& topology);

} // namespace lehr::blind
