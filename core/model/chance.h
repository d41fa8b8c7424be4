#pragma once

#include <span>

// What chance alone would do.
namespace lehr {

/// What share of a series counts as independent values, given how much each resembles the one before. It is 1 unless
/// that is clear.
[[nodiscard]] double independentShare(std::span<const double> series);

/// The probability that a standard normal number exceeds `z`.
[[nodiscard]] double chanceAbove(double z);

/// Some of so many rows.
struct Proportion {
    double share = 0;
    double rows = 0;
};

/// The probability that the second share is at least so much above the first, if both have one source (Fisher's test).
[[nodiscard]] double chanceOfRise(Proportion first, Proportion second);

/// The number of standard errors that Student's t passes, to either side, with this probability.
[[nodiscard]] double criticalT(double degreesOfFreedom, double probability);

} // namespace lehr
