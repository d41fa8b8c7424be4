#include "core/compute/engine_factory.h"

#include "core/compute/batch/matrix_engine.h"
#include "core/compute/batch/matrix_source.h"
#include "core/compute/host/host_engine.h"
#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/opencl_engine.h"
#include "core/compute/opencl/program_cache.h"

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
        return makeMatrixEngine(openCl, problem, tiledShape(problem, openCl.limits()));
    return makeOpenClEngine(openCl, problem, openCl.limits());
}

bool needsBuild(const DeviceInfo& device, const Problem& problem)
{
    if (device.kind == DeviceKind::Host)
        return false;
    OpenClDevice& openCl = openClDevices().at(std::stoul(device.id));
    if (problem.batches)
        return !isProgramCached(openCl, matrixSource(problem, tiledShape(problem, openCl.limits())));
    return !isProgramCached(openCl, kernelSource(problem, chooseShape(problem, openCl.limits())));
}

std::string describeFailure(const std::exception& error)
{
    if (const auto* call = dynamic_cast<const cl::Error*>(&error))
        return fmt::format("{} gave OpenCL error {}", call->what(), call->err());
    return error.what();
}

} // namespace lehr
