#pragma once

#include "core/compute/device_list.h"

#include <Eigen/Core>

#include <cstdint>
#include <memory>

namespace lehr {

using RbmMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// A restricted Boltzmann machine, with the rows that it is to learn. After each layer's units comes one that is
/// always 1, and then zeros up to a multiple of four.
struct Rbm {
    [[nodiscard]] static int padded(int units) { return (units + 4) / 4 * 4; }
    /// The hidden units' chances of being on, for some rows of visible ones.
    [[nodiscard]] RbmMatrix hiddenChances(const Eigen::Ref<const RbmMatrix>& visible) const;

    int visibleCount = 0;
    int hiddenCount = 0;
    int batchRows = 0;
    RbmMatrix rows;               // [row][visible]
    RbmMatrix weights;            // [visible][hidden]
    Eigen::RowVectorXf areBinary; // For each visible unit: 1, or 0 if it is Gaussian.
    Eigen::VectorXf rates;        // The learning rate of each one's weights.
};

struct RbmStep {
    std::uint32_t firstRow = 0;
    std::uint32_t key = 0; // Of its random numbers.
    float momentum = 0;
    float decay = 0;
};

/// Trains one by contrastive divergence, with one step of Gibbs sampling (CD-1).
class RbmEngine {
public:
    virtual ~RbmEngine() = default;

    virtual void learn(const RbmStep& step) = 0;
    /// The sum of the reconstructions' squared errors since the last call. It waits for the steps.
    [[nodiscard]] virtual double takeError() = 0;
    [[nodiscard]] virtual RbmMatrix weights() = 0;
};

/// The machine must outlive it. A device's failure throws.
[[nodiscard]] std::unique_ptr<RbmEngine> makeRbmEngine(const DeviceInfo& device, const Rbm& machine);

} // namespace lehr
