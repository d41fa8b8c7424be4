#include "core/compute/candidate_search.h"

#include "core/compute/random.h"

#include <optional>

namespace lehr {

CandidateSearch::CandidateSearch(DevicePool& pool, const SearchRules& rules, std::vector<float> weights)
    : m_pool(pool)
    , m_rules(rules)
    , m_state{.temperature = rules.startTemperature}
    , m_weights(std::move(weights))
{
}

void CandidateSearch::advance(std::uint32_t rounds, const std::stop_token& stop)
{
    m_pool.deal(static_cast<int>(m_rules.candidates));
    std::vector<PoolMember>& members = m_pool.members();
    std::vector<std::optional<SearchState>> results(members.size());
    m_pool.forEachWorking([&](PoolMember& member) {
        const auto index = static_cast<std::uint32_t>(&member - members.data());
        results[index] = searchOn(member, hash(m_rules.stream, index), rounds, stop);
    });

    const auto best = std::ranges::min_element(
        results, {}, [](const auto& result) { return std::pair(!result, result ? result->loss : 0); });
    if (!*best)
        return;
    const auto adopt = [&](Engine& engine) {
        if ((*best)->loss < m_state.loss)
            std::copy_n(engine.load(0).begin(), m_weights.size(), m_weights.begin());
        m_state = **best;
    };
    members[best - results.begin()].attempt(adopt);
}

SearchState CandidateSearch::searchOn(PoolMember& member, std::uint32_t stream, std::uint32_t rounds,
                                      const std::stop_token& stop) const
{
    const Stopwatch watch;
    SearchRules rules = m_rules;
    rules.stream = stream;
    rules.candidates = member.items;
    auto& engine = member.engine().as<PopulationEngine>();
    engine.reserve(1);
    engine.store(0, m_weights);
    engine.beginSearch(m_state, rules);

    const std::uint64_t perLaunch = member.wavesPerLaunch() * member.speed().width;
    std::uint64_t scored = 0;
    std::uint64_t queued = 0;
    for (std::uint32_t round = 0; round < rounds; ++round) {
        std::uint32_t first = 0;
        while (first < rules.candidates && !stop.stop_requested()) {
            const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(perLaunch, rules.candidates - first));
            engine.scoreCandidates(first, first + count);
            first += count;
            scored += count;
            queued += count;
            if (queued >= perLaunch) {
                engine.finish();
                queued = 0;
            }
        }
        if (first == rules.candidates)
            engine.selectCandidate();
    }
    const SearchState state = engine.searchState();
    // Rounds after the last pass take their time, but count for nothing.
    const std::uint64_t counted = std::uint64_t{state.rounds - m_state.rounds} * rules.candidates;
    member.recordWork(static_cast<double>(scored) / member.speed().width, watch.seconds(),
                      counted * m_pool.problem().scoredRows);
    return state;
}

} // namespace lehr
