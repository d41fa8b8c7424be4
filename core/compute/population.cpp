#include "core/compute/population.h"

#include <atomic>
#include <map>

namespace lehr {

Population::Population(DevicePool& pool, int size)
    : m_pool(pool)
    , m_homes(size)
    , m_isLost(size, true)
{
    settle();
}

/// Moves as few chains as it takes for each device to hold what it has been dealt.
void Population::settle()
{
    std::map<PoolMember*, int> room;
    for (bool isDealt = false; !isDealt;) {
        m_pool.deal(size());
        isDealt = true;
        for (PoolMember& member : m_pool.members()) {
            if (member.items > 0 && std::ranges::count(m_reserved, &member) == 0) {
                isDealt &= member.attempt([&](Engine& engine) { engine.reserve(size()); });
                m_reserved.push_back(&member);
            }
            room[&member] = member.items;
        }
    }

    std::vector<int> leaving;
    for (int chain = 0; chain < size(); ++chain) {
        if (int& places = room[m_homes[chain]]; places > 0)
            --places;
        else
            leaving.push_back(chain);
    }
    for (const int chain : leaving) {
        const auto moving = state(chain);
        const auto home = std::ranges::find_if(room, [](const auto& entry) { return entry.second > 0; });
        --home->second;
        m_homes[chain] = home->first;
        m_isLost[chain] = true;
        if (moving)
            store(chain, *moving);
    }
}

void Population::store(int chain, std::span<const float> state)
{
    m_isLost[chain] = !m_homes[chain]->attempt([&](Engine& engine) { engine.store(chain, state); });
}

std::optional<std::vector<float>> Population::state(int chain)
{
    std::optional<std::vector<float>> state;
    if (!m_isLost[chain])
        m_homes[chain]->attempt([&](Engine& engine) { state = engine.load(chain); });
    return state;
}

void Population::clone(std::span<const Clone> clones)
{
    std::map<PoolMember*, std::vector<Clone>> withinDevice;
    for (const Clone& clone : clones) {
        if (m_homes[clone.from] == m_homes[clone.to]) {
            withinDevice[m_homes[clone.to]].push_back(clone);
            m_isLost[clone.to] = m_isLost[clone.from];
        } else if (const auto source = state(static_cast<int>(clone.from))) {
            store(static_cast<int>(clone.to), *source);
        }
    }
    for (const auto& entry : withinDevice)
        entry.first->attempt([&](Engine& engine) { engine.clone(entry.second); });
}

std::vector<ChainScore> Population::advance(std::span<const ChainControl> controls, const Steps& steps,
                                            const Interruption& isInterrupted)
{
    settle();
    std::vector<ChainScore> scores(size());
    std::atomic<bool> isWhole = true;
    m_pool.forEachWorking([&](PoolMember& member) {
        std::vector<ChainControl> own;
        for (int chain = 0; chain < size(); ++chain) {
            if (m_homes[chain] == &member && !m_isLost[chain])
                own.push_back(controls[chain]);
        }
        const std::vector<ChainScore> ownScores = advanceOn(member, own, steps, isInterrupted);
        if (ownScores.size() < own.size())
            isWhole = false;
        for (std::size_t index = 0; index < ownScores.size(); ++index)
            scores[own[index].chain] = ownScores[index];
    });
    return isWhole ? scores : std::vector<ChainScore>();
}

/// In as many launches as it takes for each to be short. How the work is cut does not change its result.
std::vector<ChainScore> Population::advanceOn(PoolMember& member, std::span<const ChainControl> chains,
                                              const Steps& steps, const Interruption& isInterrupted) const
{
    const Problem& problem = m_pool.problem();
    const std::uint64_t width = member.speed().width;
    const std::uint64_t groupSize =
        std::max<std::uint64_t>(member.wavesPerLaunch() / std::max(steps.count, 1U), 1) * width;
    const auto stepsPerLaunch = static_cast<std::uint32_t>(member.wavesPerLaunch());

    auto& engine = member.engine().as<PopulationEngine>();
    std::vector<ChainScore> scores;
    for (std::size_t first = 0; first < chains.size() && !isInterrupted(); first += groupSize) {
        const Stopwatch watch;
        const auto group = chains.subspan(first, std::min<std::size_t>(groupSize, chains.size() - first));
        Steps part = steps;
        std::uint32_t done = 0;
        for (; done < steps.count && (done == 0 || !isInterrupted()); done += part.count) {
            part.first = steps.first + done;
            part.count = std::min(stepsPerLaunch, steps.count - done);
            engine.advance(group, part);
            if (part.count < steps.count)
                engine.finish();
        }
        std::uint64_t rows = done * problem.rowsPerStep();
        if (done == steps.count && !steps.endsWithScores) {
            engine.finish();
            scores.resize(scores.size() + group.size());
        } else if (done == steps.count) {
            std::ranges::copy(engine.score(group), std::back_inserter(scores));
            rows += problem.scoredRows;
        }
        const std::uint64_t waves = (group.size() + width - 1) / width * done;
        member.recordWork(static_cast<double>(waves), waves > 0 ? watch.seconds() : 0, group.size() * rows);
    }
    return scores;
}

} // namespace lehr
