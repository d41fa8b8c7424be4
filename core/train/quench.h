#pragma once

#include "core/train/method.h"

namespace lehr {

/// Throws InputError if Levenberg-Marquardt cannot take this problem, or would need too much memory.
void requireLeastSquares(const Problem& problem);

/// Whether an annealing run should finish its passes with Levenberg-Marquardt.
[[nodiscard]] bool isQuenchWorthwhile(const RunContext& run);

/// Levenberg-Marquardt on each of the best networks, a round an iteration, until no step helps or each core has done
/// `multiplyAdds`. Null if that would not pay for a few iterations.
[[nodiscard]] std::unique_ptr<Method> makeQuench(RunContext& run, double multiplyAdds);

} // namespace lehr
