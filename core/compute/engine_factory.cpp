#include "core/compute/engine_factory.h"

#include "core/compute/batch/matrix_engine.h"
#include "core/compute/batch/matrix_source.h"
#include "core/compute/host/host_engine.h"
#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/native_check.h"
#include "core/compute/opencl/opencl_engine.h"
#include "core/compute/opencl/program_cache.h"
#include "core/compute/opencl/program_choice.h"
#include "core/compute/quench/opencl_quench.h"

#include <fmt/format.h>

namespace lehr {

std::unique_ptr<Engine> makeEngine(const DeviceInfo& device, const Problem& problem)
{
    if (device.kind == DeviceKind::Host && problem.batches)
        return makeHostBatchEngine(problem);
    if (device.kind == DeviceKind::Host)
        return makeHostEngine(problem, device.computeUnits);
    OpenClDevice& openCl = openClDevices().at(std::stoul(device.id));
    if (problem.batches)
        return makeMatrixEngine(openCl, problem, tiledShape(problem, checkedLimits(openCl)));
    return makeOpenClEngine(openCl, problem, checkedLimits(openCl));
}

bool needsBuild(const DeviceInfo& device, const Problem& problem)
{
    if (device.kind == DeviceKind::Host)
        return false;
    OpenClDevice& openCl = openClDevices().at(std::stoul(device.id));
    if (problem.batches)
        return !isProgramCached(openCl, matrixSource(problem, tiledShape(problem, openCl.limits())));
    const auto quench = problem.mayQuench && problem.kernels != Kernels::Soonest
                            ? quenchSource(problem, openCl.limits())
                            : std::nullopt;
    return (quench && !isProgramCached(openCl, *quench))
           || !isProgramCached(openCl, chainProgram(problem, startingShape(openCl, problem, openCl.limits())).source);
}

void prepareGeneralPrograms(const std::vector<DeviceInfo>& devices)
{
    const Problem any{.topology = {1, {Layer()}}};
    for (const DeviceInfo& device : devices) {
        if (device.kind == DeviceKind::Host)
            continue;
        OpenClDevice& openCl = openClDevices().at(std::stoul(device.id));
        if (const auto shape = generalShape(any, openCl.limits()))
            buildForLater(openCl, chainProgram(any, *shape).source);
        if (const auto quench = quenchSource(any, openCl.limits()))
            buildForLater(openCl, *quench);
    }
}

std::string describeFailure(const std::exception& error)
{
    if (const auto* call = dynamic_cast<const cl::Error*>(&error))
        return fmt::format("{} gave OpenCL error {}", call->what(), call->err());
    return error.what();
}

} // namespace lehr
