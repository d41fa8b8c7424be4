#pragma once

#include <cstddef>
#include <vector>

// What an error on fresh rows is unlikely to pass, given the validation rows. A search keeps the first of many networks
// that looks good enough, which favours a lucky one, so these margins are wider than one network alone would need.

namespace lehr {

[[nodiscard]] double rmseBound(const std::vector<double>& errors);

/// On as many fresh rows. The errors are sizes, without a sign.
[[nodiscard]] double worstErrorBound(std::vector<double> errors);
[[nodiscard]] double errorRateBound(double rate, std::size_t rows);

} // namespace lehr
