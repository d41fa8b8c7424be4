#pragma once

#include "core/compute/batch/batch_engine.h"
#include "core/compute/device_pool.h"

#include <optional>

namespace lehr {

/// One network that learns from batches on a pool's devices: on the fastest, or on several that share each batch if
/// that pays or the user named them. It follows the work as devices come, go and change speed.
class Descent {
public:
    /// The rule for a step, given how many the optimiser has taken before it.
    using RuleAt = std::function<StepRule(std::size_t stepOfEpoch, std::uint64_t optimiserSteps)>;

    Descent(DevicePool& pool, std::vector<float> weights);

    void setOrder(std::vector<std::uint32_t> rows);
    /// Takes the epoch's steps from `first` on, for a few hundredths of a second or to its end. Returns how many.
    std::size_t advance(std::size_t first, const RuleAt& ruleAt, const std::stop_token& stop);

    /// As BatchEngine's, over all devices. Of no rows if the devices have just failed.
    [[nodiscard]] Tally takeTally();
    [[nodiscard]] Tally measure();
    [[nodiscard]] std::optional<std::vector<float>> weights();

    /// Copies the network as it is now, without leaving the device.
    void keep();
    /// The last that was kept, once. If the devices fail, learning goes on from the last that was fetched.
    [[nodiscard]] std::optional<std::vector<float>> fetchKept();

private:
    void settle();
    [[nodiscard]] int slicesWorthDealing();
    void shareStep(Batch batch, const StepRule& rule);
    /// On the first device that has the network and does not fail; null if there is none.
    PoolMember* onHolder(const std::function<void(BatchEngine&)>& job);

    DevicePool& m_pool;
    const BatchJob& m_job;
    std::vector<float> m_fallback;
    std::vector<std::uint32_t> m_order;
    std::vector<PoolMember*> m_holders;
    std::vector<const PoolMember*> m_reserved;
    PoolMember* m_keeper = nullptr;
    std::uint64_t m_optimiserSteps = 0;
};

} // namespace lehr
