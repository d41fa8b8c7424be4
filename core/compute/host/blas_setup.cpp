#include <lehr/lehr.h>

#include <cblas.h>

#include <cstdlib>
#include <string_view>

#ifdef __linux__
extern "C" {
// NOLINTBEGIN(readability-identifier-naming): OpenBLAS's names, which not every build of it has.
[[gnu::weak]] void gotoblas_dynamic_quit();
[[gnu::weak]] void gotoblas_dynamic_init();
[[gnu::weak]] int blas_thread_shutdown_();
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
    const bool isChosen = std::getenv("OPENBLAS_CORETYPE") != nullptr;
    setenv("OPENBLAS_CORETYPE", __builtin_cpu_supports("avx512vl") ? "SkylakeX" : "Haswell", 0);
    gotoblas_dynamic_quit();
    gotoblas_dynamic_init();
    if (!isChosen) // Another OpenBLAS in the process, such as NumPy's, chooses for itself.
        unsetenv("OPENBLAS_CORETYPE");
#endif
}

} // namespace

// Chains and rows are already spread over the cores, and with one thread every sum keeps a fixed order.
void tuneBlas()
{
    chooseKernelsByFeatures();
    openblas_set_num_threads(1);
#ifdef __linux__
    // Its idle threads would spin on every other core for the first tenth of a second. It restarts them if asked to.
    if (blas_thread_shutdown_ != nullptr)
        blas_thread_shutdown_();
#endif
}

} // namespace lehr
