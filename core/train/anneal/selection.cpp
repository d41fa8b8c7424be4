#include "core/train/anneal/selection.h"

#include <cmath>

namespace lehr {

Family::Family(RunContext& run, Chains& chains, int member)
    : m_run(run)
    , m_chains(chains)
    , m_member(member)
{
    for (int chain = member; chain < chains.size(); chain += run.best.count())
        m_order.push_back(chain);
    std::ranges::stable_sort(m_order, {}, [&](int chain) { return chains.standing(chain).rank; });
    while (m_sound < std::ssize(m_order) && rankAt(m_sound) < brokenEnergy * std::max(rankAt(0), 1.0))
        ++m_sound;
}

void Family::promoteBest()
{
    if (rankAt(0) < m_run.best.standing(m_member).rank)
        m_chains.promote(m_order.front(), m_member);
}

void Family::restartBroken()
{
    for (const int chain : std::span(m_order).subspan(m_sound)) {
        if (m_run.trainsOn)
            m_chains.startFrom(chain, m_run.best.weights(m_member));
        else
            m_chains.startAtRandom(chain);
        m_chains.control(chain).stepSize *= stepAfterBreaking;
    }
}

void Family::breed()
{
    const int kept = std::min(m_sound, static_cast<int>(m_order.size() + 1) / 2);
    if (kept == 0)
        return;
    std::vector<Clone> clones;
    for (const int chain : std::span(m_order).subspan(kept)) {
        const int source = m_order[m_run.random.below(std::max(kept / 4, 1))];
        clones.push_back({static_cast<std::uint32_t>(source), static_cast<std::uint32_t>(chain)});
    }
    m_chains.clone(clones);
    // The variation leans towards larger steps, since selection leans the other way.
    for (const Clone& clone : clones) {
        float& stepSize = m_chains.control(static_cast<int>(clone.to)).stepSize;
        stepSize *= static_cast<float>(std::exp(0.2 + 0.4 * drawNormal(m_run.random)));
    }
}

} // namespace lehr
