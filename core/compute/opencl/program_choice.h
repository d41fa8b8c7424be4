#pragma once

#include "core/compute/opencl/opencl_device.h"

#include <future>
#include <memory>

// When the general program is used, and when a specialised one is built.
namespace lehr {

/// The shape of the program that an engine starts with.
[[nodiscard]] KernelShape startingShape(OpenClDevice& device, const Problem& problem, const DeviceLimits& limits);

/// Builds and checks the specialised program in the background, unless the result is let go before its turn comes.
/// Null if that would not pay.
[[nodiscard]] std::shared_ptr<std::future<void>> startSpecialisedBuild(OpenClDevice& device, const Problem& problem,
                                                                       const DeviceLimits& limits);

/// Loads a general program in the background, or builds it. If that fails, the run that needs it will say why.
void buildForLater(OpenClDevice& device, const std::string& source);

} // namespace lehr
