#pragma once

#include "core/compute/device_pool.h"

namespace lehr {

/// The classic scheme on a pool's devices. Each takes its share of the candidates through a few rounds by itself, with
/// no trip to the host; then all go on from the best of them.
class CandidateSearch {
public:
    CandidateSearch(DevicePool& pool, const SearchRules& rules, std::vector<float> weights);

    /// Fewer rounds are done if the passes run out, or at a stop request.
    void advance(std::uint32_t rounds, const std::stop_token& stop);

    [[nodiscard]] const SearchState& state() const { return m_state; }
    [[nodiscard]] const std::vector<float>& weights() const { return m_weights; }
    void setTemperature(float temperature) { m_state.temperature = temperature; }

private:
    [[nodiscard]] SearchState searchOn(PoolMember& member, std::uint32_t stream, std::uint32_t rounds,
                                       const std::stop_token& stop) const;

    DevicePool& m_pool;
    SearchRules m_rules;
    SearchState m_state;
    std::vector<float> m_weights;
};

} // namespace lehr
