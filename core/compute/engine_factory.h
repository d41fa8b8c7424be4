#pragma once

#include "core/compute/device_list.h"
#include "core/compute/engine.h"
#include "core/compute/problem.h"

#include <functional>
#include <memory>

namespace lehr {

/// Tests put their own in place of makeEngine(), to slow a device or break it.
using EngineFactory = std::function<std::unique_ptr<Engine>(const DeviceInfo&, const Problem&)>;

/// Throws if the kernels do not build.
[[nodiscard]] std::unique_ptr<Engine> makeEngine(const DeviceInfo& device, const Problem& problem);

/// Whether makeEngine() will have to run a compiler.
[[nodiscard]] bool needsBuild(const DeviceInfo& device, const Problem& problem);

/// Starts building each device's general programs for annealing, or loading them, so that no run has to wait for that.
void prepareGeneralPrograms(const std::vector<DeviceInfo>& devices);

/// The message of an exception from an engine, with OpenCL's status if it has one.
[[nodiscard]] std::string describeFailure(const std::exception& error);

} // namespace lehr
