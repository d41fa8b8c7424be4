#include "core/study/discover/gene_pool.h"

#include "core/expr/presets.h"
#include "core/study/inference_cost.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

struct AuditionLevel {
    int chains;
    int steps;
    double passingShare; // Of the new formulas. Of the presets, four times as many pass.
};

constexpr std::array auditionLevels{AuditionLevel{4, 250, 0.15}, AuditionLevel{4, 1000, 0.15},
                                    AuditionLevel{6, 4000, 0}};
constexpr std::size_t parentCount = 60;
constexpr std::size_t firstRandomFormulas = 120;
constexpr std::size_t largestFormula = 14;
constexpr std::size_t finalistsOfAKind = 3;

} // namespace

GenePool::GenePool(EnergyUnits units, std::size_t firstConstant, std::uint64_t seed)
    : m_units(std::move(units))
    , m_firstConstant(firstConstant)
    , m_random(seed)
{
    for (const Preset& preset : presets()) {
        if (const std::optional<Expression> activation = usableActivation(std::string(preset.name)))
            m_members.push_back({{}, {*activation}});
    }
}

double GenePool::meritOf(const Member& member)
{
    return std::log(member.best.energy + 1e-12)
           + 0.015 * static_cast<double>(member.formula ? member.formula->size() : 0);
}

std::vector<std::size_t> GenePool::promotable(std::size_t level) const
{
    std::vector<std::size_t> due;
    for (const bool arePresets : {true, false}) {
        std::vector<std::pair<double, std::size_t>> finished;
        for (std::size_t index = 0; index < m_members.size(); ++index) {
            if (m_members[index].energies.size() > level && m_members[index].formula.has_value() != arePresets)
                finished.emplace_back(m_members[index].energies[level], index);
        }
        std::ranges::sort(finished);
        const double share = auditionLevels.at(level).passingShare * (arePresets ? 4 : 1);
        for (const auto& [energy, index] :
             std::span(finished).first(static_cast<std::size_t>(share * static_cast<double>(finished.size())))) {
            if (m_members[index].energies.size() == level + 1 && !m_members[index].isBusy && std::isfinite(energy))
                due.push_back(index);
        }
    }
    return due;
}

const GenePool::Member& GenePool::drawParent()
{
    return m_members[m_parents[std::min(m_random.below(m_parents.size()), m_random.below(m_parents.size()))]];
}

void GenePool::breed()
{
    for (;;) {
        const double choice = m_parents.empty() || m_members.size() < firstRandomFormulas ? 0 : m_random.uniform();
        const Member* const parent = m_parents.empty() ? nullptr : &drawParent();
        Formula formula = choice < 0.25  ? Formula::random(m_random)
                          : choice < 0.4 ? parent->formula->crossed(*drawParent().formula, m_random)
                                         : parent->formula->mutated(m_random);
        const std::optional<Expression> activation =
            formula.size() <= largestFormula ? usableActivation(formula.text()) : std::nullopt;
        if (activation && m_shapes.insert(shapeKeyOf(*activation)).second) {
            std::vector<float> inherited = parent ? parent->best.weights : std::vector<float>();
            m_members.push_back({std::move(formula), {*activation, std::move(inherited)}});
            return;
        }
    }
}

GenePool::Batch GenePool::nextBatch(std::size_t size)
{
    Batch batch;
    for (std::size_t level = auditionLevels.size() - 1; level > 0 && batch.members.empty(); --level) {
        if (const std::vector<std::size_t> due = promotable(level - 1); due.size() >= size / 4) {
            batch.members.assign(due.begin(),
                                 due.begin()
                                     + std::min<std::ptrdiff_t>(std::ssize(due), static_cast<std::ptrdiff_t>(size)));
            batch.level = level;
        }
    }
    while (batch.level == 0 && batch.members.size() < size) {
        if (m_nextUntried == m_members.size())
            breed();
        batch.members.push_back(m_nextUntried++);
    }
    for (const std::size_t index : batch.members) {
        m_members[index].isBusy = true;
        batch.auditions.push_back(m_members[index].best);
    }
    batch.chains = auditionLevels.at(batch.level).chains;
    batch.steps = auditionLevels.at(batch.level).steps;
    return batch;
}

void GenePool::record(Batch batch)
{
    for (std::size_t place = 0; place < batch.members.size(); ++place) {
        Member& member = m_members[batch.members[place]];
        Audition& audition = batch.auditions[place];
        member.isBusy = false;
        member.energies.push_back(audition.energy);
        audition.hasOwnWeights = true;
        if (!member.best.hasOwnWeights || audition.energy < member.best.energy)
            member.best = std::move(audition);
        if (member.formula && std::isfinite(member.best.energy)
            && std::ranges::count(m_parents, batch.members[place]) == 0)
            m_parents.push_back(batch.members[place]);
    }
    std::ranges::stable_sort(m_parents, {}, [this](std::size_t index) { return meritOf(m_members[index]); });
    m_parents.resize(std::min(m_parents.size(), parentCount));
}

/// Its constants start at what the first layer has learned.
Find GenePool::findOf(const Member& member) const
{
    const Expression& activation = member.best.activation;
    std::string text = member.formula ? std::string(LearnClause(activation.text()).body) : activation.text();
    for (std::size_t index = 0; member.formula && index < activation.constants().size(); ++index)
        text += fmt::format("{} {}={:.3g}", index == 0 ? " learn" : ",", activation.constants()[index].name,
                            member.best.weights[m_firstConstant + index]);
    const bool isPreset = findPreset(displayName(activation)) != nullptr;
    return {isPreset ? displayName(activation) : text, m_units.errorAt(member.best.energy), operationsOf(activation),
            isPreset};
}

Discovery GenePool::findings() const
{
    Discovery found{.errorName = m_units.name};
    std::vector<std::tuple<std::size_t, double, const Member*>> byCost;
    for (const Member& member : m_members) {
        found.candidates += member.energies.empty() ? 0 : 1;
        if (std::isfinite(member.best.energy))
            byCost.emplace_back(operationsOf(member.best.activation), member.best.energy, &member);
    }
    std::ranges::sort(byCost);
    for (double least = HUGE_VAL; const auto& [operations, energy, member] : byCost) {
        if (energy < 0.98 * least) {
            found.front.push_back(findOf(*member));
            least = energy;
        }
    }
    std::ranges::stable_sort(byCost, {}, [](const auto& each) { return meritOf(*std::get<2>(each)); });
    for (const bool arePresets : {false, true}) {
        const std::size_t end = found.finalists.size() + finalistsOfAKind;
        for (const auto& [operations, energy, member] : byCost) {
            if (found.finalists.size() < end && member->formula.has_value() != arePresets
                && findOf(*member).isPreset == arePresets)
                found.finalists.push_back(findOf(*member));
        }
    }
    return found;
}

} // namespace lehr
