#pragma once

#include "core/train/anneal/chains.h"

namespace lehr {

/// The chains that compete for one member of the model, best first. Families never mix, so the members differ.
class Family {
public:
    Family(RunContext& run, Chains& chains, int member);

    [[nodiscard]] bool hasFiniteChain() const { return m_sound > 0; }
    [[nodiscard]] int bestChain() const { return m_order.front(); }

    /// Makes its best chain the member's network, if it is better than the one there is.
    void promoteBest();
    /// Starts again, with smaller steps, the chains that have overflowed or are far beyond saving.
    void restartBroken();
    /// Replaces the worse half by copies of the best, with their step sizes varied. Only for chains that have cooled:
    /// among hot ones the smallest steps always look best, and selecting then would freeze the population.
    void breed();

private:
    [[nodiscard]] double rankAt(int place) const { return m_chains.standing(m_order[place]).rank; }

    RunContext& m_run;
    Chains& m_chains;
    int m_member;
    std::vector<int> m_order;
    int m_sound = 0; // The chains before this place are not broken.
};

} // namespace lehr
