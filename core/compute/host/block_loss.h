#pragma once

#include "core/compute/host/batch_pass.h"

namespace lehr {

[[nodiscard]] Block softmaxOf(const Block& outputs);

/// rowLoss() for each row of a block, times the row's weight. `weights` has one column.
[[nodiscard]] Eigen::ArrayXf blockLosses(const Problem& problem, const Block& outputs, const BlockView& targets,
                                         const BlockView& weights);

/// The slope of each row's loss against its outputs. Where the loss has none, another stands in: the squared error for
/// the worst error, cross-entropy for the error rate.
[[nodiscard]] Block blockLossSlopes(const Problem& problem, const Block& outputs, const BlockView& targets,
                                    const BlockView& weights);

/// Adds losses to a running total, or for Loss::Max keeps the largest.
[[nodiscard]] float combineLosses(const Problem& problem, float total, const Eigen::ArrayXf& losses);

} // namespace lehr
