#pragma once

#include "core/compute/device_pool.h"

#include <optional>

namespace lehr {

using Interruption = std::function<bool()>;

/// Chains that live on a pool's devices and move between them as the balancer asks.
class Population {
public:
    Population(DevicePool& pool, int size);

    [[nodiscard]] int size() const { return static_cast<int>(m_homes.size()); }

    /// Takes a whole state, or weights alone.
    void store(int chain, std::span<const float> state);
    /// Nothing if the chain was lost with its device.
    [[nodiscard]] std::optional<std::vector<float>> state(int chain);
    /// No chain may be both a source and a target.
    void clone(std::span<const Clone> clones);

    /// Moves every chain and scores it; `controls` has one for each. A chain that is lost has an infinite loss.
    /// `isInterrupted` is asked between launches, from each device's thread; if it ever says so, there are no scores.
    [[nodiscard]] std::vector<ChainScore> advance(std::span<const ChainControl> controls, const Steps& steps,
                                                  const Interruption& isInterrupted);

private:
    void settle();

    [[nodiscard]] std::vector<ChainScore> advanceOn(PoolMember& member, std::span<const ChainControl> chains,
                                                    const Steps& steps, const Interruption& isInterrupted) const;

    DevicePool& m_pool;
    std::vector<PoolMember*> m_homes;
    std::vector<const PoolMember*> m_reserved; // Those that have made room for the chains.
    std::vector<bool> m_isLost;
};

} // namespace lehr
