#include "tests/compute/engine_cases.h"

#include "core/compute/host/host_engine.h"
#include "core/compute/opencl/native_check.h"
#include "core/compute/opencl/opencl_engine.h"
#include "core/compute/opencl/program_choice.h"

#include <cstdlib>

namespace lehr::test {

std::size_t testDeviceIndex()
{
    const char* const id = std::getenv("LEHR_TEST_DEVICE");
    return id != nullptr ? std::stoul(id) : 0;
}

std::unique_ptr<PopulationEngine> makeTestEngine(Backend backend, const Problem& problem)
{
    if (backend == Backend::Host)
        return makeHostEngine(problem, 2);
    OpenClDevice& device = openClDevices().at(testDeviceIndex());
    DeviceLimits limits = device.limits();
    if (backend == Backend::Avx2)
        limits = {.isCpu = true, .vectorWidth = 8, .localBytes = 1024};
    else if (backend == Backend::Gpu)
        limits = {.groupSize = 256, .localBytes = 48 << 10};
    else if (backend == Backend::SmallGpu)
        limits = {.groupSize = 64, .localBytes = 16 << 10};
    limits.hasPreciseNatives = limits.isCpu || nativeMathError(device) < allowedNativeError;
    if (problem.kernels == Kernels::General && !startingShape(device, problem, limits).generalCapacity)
        throw std::runtime_error("The general program does not take this problem.");
    return makeOpenClEngine(device, problem, limits);
}

std::vector<EngineCase> onBothPrograms(std::vector<EngineCase> cases)
{
    for (EngineCase each : std::vector(cases)) {
        each.name.insert(0, "Any");
        each.kernels = Kernels::General;
        if (each.backend != Backend::Host)
            cases.push_back(each);
    }
    return cases;
}

} // namespace lehr::test
