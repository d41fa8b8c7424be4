#pragma once

#include <span>

namespace lehr {

enum class Loss { Mse, Mae, Huber, Max, CrossEntropy, ErrorRate };

/// Where the Huber loss turns from square to straight, in standardised units.
constexpr double huberThreshold = 0.25;

/// One row's loss, from the output layer's values before any softmax. With d = output - target:
/// mse, mae: the mean of d² or |d|; huber: the mean of d² within the threshold t and t(2|d| - t) beyond;
/// max: the largest |d|; cross-entropy: -log of the softmax at the true class;
/// error rate: 0 if the true class has the strictly largest output, otherwise 1.
/// With `softmax`, d is taken after the softmax. A row with an output that is not finite has an infinite loss.
[[nodiscard]] double rowLoss(Loss loss, bool softmax, std::span<const double> outputs, std::span<const float> targets);

} // namespace lehr
