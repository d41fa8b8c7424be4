#include "core/compute/host/wide_tanh.h"

#include <algorithm>

namespace lehr {

// The loader chooses among the clones, before the thread sanitizer is ready for it.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
__attribute__((target_clones("avx512f", "fma", "default")))
#endif
void wideTanh(const float* values, float* results, std::size_t count)
{
    for (std::size_t i = 0; i < count; ++i) {
        const float x = std::clamp(values[i], -10.0F, 10.0F);
        const float s = x * x;
        const float above = 1 + s * (0.1338398F + s * (0.0034989957F + s * (2.0661255e-05F + s * 1.3419811e-08F)));
        const float below = 1 + s * (0.467173F + s * (0.025890205F + s * (0.00032910376F + s * 7.8047253e-07F)));
        results[i] = std::clamp(x * above / below, -1.0F, 1.0F);
    }
}

} // namespace lehr
