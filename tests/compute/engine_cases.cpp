#include "tests/compute/engine_cases.h"

#include "core/compute/host/host_engine.h"
#include "core/compute/opencl/opencl_engine.h"

#include <cstdlib>

namespace lehr::test {

std::unique_ptr<PopulationEngine> makeTestEngine(Backend backend, const Problem& problem)
{
    if (backend == Backend::Host)
        return makeHostEngine(problem, 2);
    const char* const id = std::getenv("LEHR_TEST_DEVICE");
    OpenClDevice& device = openClDevices().at(id != nullptr ? std::stoul(id) : 0);
    DeviceLimits limits = device.limits();
    if (backend == Backend::Avx2)
        limits = {.isCpu = true, .vectorWidth = 8, .localBytes = 1024};
    else if (backend == Backend::Gpu)
        limits = {.groupSize = 256, .localBytes = 48 << 10};
    else if (backend == Backend::SmallGpu)
        limits = {.groupSize = 64, .localBytes = 16 << 10};
    return makeOpenClEngine(device, problem, limits);
}

} // namespace lehr::test
