#pragma once

#include <cstddef>

namespace lehr {

/// Within 4e-7 of tanh, in the widest vectors that this processor has. Eigen's are those of the oldest of its kind,
/// and the default activation would then cost more than the matrix products around it.
void wideTanh(const float* values, float* results, std::size_t count);

} // namespace lehr
