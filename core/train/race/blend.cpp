#include "core/train/race/blend.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lehr {
namespace {

void scaleOutputs(NetworkGroup& networks, float factor)
{
    const std::size_t last = networks.topology.layers.size() - 1;
    for (Weights& member : networks.members) {
        for (const ParameterBlock& block : {networks.topology.weights(last), networks.topology.biases(last)}) {
            for (float& value : block.in(member.values))
                value *= factor;
        }
    }
}

} // namespace

Blend::Blend(const Dataset& dataset, const Problem& problem)
    : m_units(energyUnitsOf(dataset.encoding, problem.loss))
    , m_validation(dataset, problem)
{
}

const Candidate* Blend::bestOf(std::size_t recipe) const
{
    const Candidate* best = nullptr;
    double least = HUGE_VAL;
    for (const Candidate& candidate : m_candidates) {
        const double error = candidate.recipe == recipe ? validationErrorOf(candidate) : HUGE_VAL;
        best = error < least ? &candidate : best;
        least = std::min(least, error);
    }
    return best;
}

double Blend::validationErrorOf(const Candidate& candidate) const
{
    return m_units.errorAt(m_validation.energyOf({&candidate}, m_commonFolds));
}

void Blend::add(std::size_t recipe, PassResult result)
{
    if (result.checkpoints.empty())
        return;
    const int folds = static_cast<int>(result.checkpoints.front().networks.members.size());
    if (!result.hasCooled && folds != m_folds && !m_candidates.empty())
        return; // Its networks are still hot, and would push out all that have fewer folds.
    m_folds = std::max(m_folds, folds);
    m_commonFolds = std::min(m_commonFolds, folds);
    for (Checkpoint& checkpoint : result.checkpoints) {
        m_candidates.push_back({recipe, std::move(checkpoint.networks), checkpoint.energy, checkpoint.stepFactor});
        m_validation.findMisses(m_candidates.back());
    }
    const std::vector<const Candidate*> best = m_validation.bestBlend(m_candidates, m_folds);
    m_energy = m_validation.energyOf(best, m_folds);
    m_picks.clear();
    for (const Candidate* pick : best)
        m_picks.push_back(*pick);
    m_validated = m_picks;
}

bool Blend::takeOver(const Model& model)
{
    const int folds = 1 + std::max(std::ranges::max(model.lead().upbringings, {}, &Upbringing::fold).fold, 0);
    const auto hasFold = [](const Upbringing& each) { return each.fold != noFold; };
    const bool validates =
        folds <= usableFolds() && std::ranges::all_of(model.groups, [&](const NetworkGroup& group) {
            return group.members.size() % folds == 0 && std::ranges::all_of(group.upbringings, hasFold);
        });
    m_folds = validates ? folds : 1;
    for (std::size_t recipe = 0; const auto& [topology, members, upbringings] : model.groups) {
        for (std::ptrdiff_t first = 0; first < std::ssize(members); first += m_folds) {
            m_picks.push_back({recipe,
                               {topology,
                                {members.begin() + first, members.begin() + first + m_folds},
                                {upbringings.begin() + first, upbringings.begin() + first + m_folds}},
                               worstEnergy});
        }
        ++recipe;
    }
    if (validates)
        m_validated = m_picks;
    return validates;
}

void Blend::replacePicks(std::size_t recipe, PassResult result, bool wereValidated)
{
    std::vector<Candidate*> own;
    for (Candidate& pick : m_picks) {
        if (pick.recipe == recipe)
            own.push_back(&pick);
    }
    for (Checkpoint& checkpoint : result.checkpoints) {
        if (wereValidated || result.hasCooled)
            *own[checkpoint.entrant] = {recipe, std::move(checkpoint.networks), checkpoint.energy};
    }
    if (wereValidated)
        m_validated = m_picks;
}

void Blend::show(RunContext& run) const
{
    std::vector<NetworkGroup> groups;
    std::map<std::size_t, std::size_t> groupOfRecipe;
    double energy = 0;
    double known = 0;
    for (const Candidate& pick : m_picks) {
        const auto [place, isNew] = groupOfRecipe.try_emplace(pick.recipe, groups.size());
        NetworkGroup& group = isNew ? groups.emplace_back(NetworkGroup{pick.networks.topology}) : groups[place->second];
        std::ranges::copy(pick.networks.members, std::back_inserter(group.members));
        std::ranges::copy(pick.networks.upbringings, std::back_inserter(group.upbringings));
        if (pick.energy < worstEnergy)
            energy += (pick.energy - energy) / ++known;
    }
    if (groups.empty())
        return;
    run.best.adopt(std::move(groups), known > 0 ? energy : run.best.energy());
    run.weightDecay = m_picks.front().decay();
}

std::optional<Validation::Verdict> Blend::finish()
{
    if (m_validated.empty())
        return std::nullopt;
    Validation::Verdict verdict = m_validation.judge(m_validated);
    for (auto* picks : {&m_picks, &m_validated}) {
        for (Candidate& pick : *picks)
            scaleOutputs(pick.networks, static_cast<float>(verdict.sharpening));
    }
    return verdict;
}

} // namespace lehr
