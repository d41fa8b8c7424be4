#pragma once

#include "core/model/model.h"

#include <cstddef>
#include <functional>
#include <memory>

namespace lehr {

class OpenClDevice;
struct DeviceInfo;
struct DeviceLimits;

/// Takes chunks of encoded rows through each of a model's networks, for one thread. The model must outlive it.
class RowRunner {
public:
    virtual ~RowRunner() = default;

    /// From inputs [neuron][stride] to results [network][output][stride], before any softmax.
    virtual void run(const float* inputs, std::size_t rows, float* results) = 0;
};

/// The stride is a multiple of 16, and at least the rows of any chunk rounded up to a multiple of this.
constexpr std::size_t runnerTileRows = 256;

using RunnerFactory = std::function<std::unique_ptr<RowRunner>(std::size_t stride)>;

/// Runs each of a model's groups in turn, with the runners that `factoryOf` gives for it.
[[nodiscard]] RunnerFactory groupRunners(const Model& model,
                                         const std::function<RunnerFactory(const NetworkGroup&)>& factoryOf);
[[nodiscard]] RunnerFactory hostRunners(const NetworkGroup& group);
[[nodiscard]] RunnerFactory hostRunners(const Model& model);

/// Builds the kernel, and throws if it cannot.
[[nodiscard]] RunnerFactory openClRunners(const Model& model, OpenClDevice& device, const DeviceLimits& limits);
[[nodiscard]] RunnerFactory openClRunners(const Model& model, const DeviceInfo& device);
/// Whether openClRunners() will have to run a compiler.
[[nodiscard]] bool runnersNeedBuild(const Model& model, const DeviceInfo& device);

} // namespace lehr
