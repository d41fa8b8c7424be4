#pragma once

#include "core/model/energy_units.h"
#include "core/model/study.h"
#include "core/study/discover/audition.h"
#include "core/study/discover/formula.h"

#include <set>

namespace lehr {

/// Every activation that a search has tried. It breeds new ones from the best, and gives the best of each level a
/// longer audition at the next. Not for several threads at once.
class GenePool {
public:
    struct Batch {
        std::vector<std::size_t> members;
        std::vector<Audition> auditions;
        std::size_t level = 0;
        int chains = 0;
        int steps = 0;
    };

    /// A network's learned constants start at `firstConstant`.
    GenePool(EnergyUnits units, std::size_t firstConstant, std::uint64_t seed);

    [[nodiscard]] Batch nextBatch(std::size_t size);
    void record(Batch batch);
    /// Without its times.
    [[nodiscard]] Discovery findings() const;

private:
    struct Member {
        std::optional<Formula> formula; // A preset has none.
        Audition best;
        std::vector<double> energies = {}; // One for each level that it has finished.
        bool isBusy = false;
    };

    [[nodiscard]] std::vector<std::size_t> promotable(std::size_t level) const;
    void breed();
    [[nodiscard]] const Member& drawParent();
    [[nodiscard]] Find findOf(const Member& member) const;
    /// Lower is better. Each further piece of a formula has to earn its place.
    [[nodiscard]] static double meritOf(const Member& member);

    EnergyUnits m_units;
    std::size_t m_firstConstant;
    RandomSequence m_random;
    std::vector<Member> m_members;
    std::vector<std::size_t> m_parents; // The best formulas, the very best first.
    std::set<std::vector<int>> m_shapes;
    std::size_t m_nextUntried = 0;
};

} // namespace lehr
