#include "core/compute/host/blas_setup.h"

#include <cblas.h>

#include <cstdlib>
#include <string_view>

#if defined(__linux__) && defined(__x86_64__)
extern "C" {
// NOLINTBEGIN(readability-identifier-naming): OpenBLAS's names, in builds that choose their kernels at run time.
[[gnu::weak]] void gotoblas_dynamic_quit();
[[gnu::weak]] void gotoblas_dynamic_init();
// NOLINTEND(readability-identifier-naming)
}
#endif

namespace lehr {
namespace {

/// OpenBLAS 0.3.21 takes an Intel processor newer than itself for a Pentium 4, and runs several times slower.
void chooseKernelsByFeatures()
{
#if defined(__linux__) && defined(__x86_64__)
    if (gotoblas_dynamic_init == nullptr || gotoblas_dynamic_quit == nullptr
        || std::string_view(openblas_get_corename()) != "Prescott" || !__builtin_cpu_supports("avx2"))
        return;
    setenv("OPENBLAS_CORETYPE", __builtin_cpu_supports("avx512vl") ? "SkylakeX" : "Haswell", 0);
    gotoblas_dynamic_quit();
    gotoblas_dynamic_init();
#endif
}

} // namespace

bool setUpBlas()
{
    chooseKernelsByFeatures();
    openblas_set_num_threads(1);
    return true;
}

} // namespace lehr
