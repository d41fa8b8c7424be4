#include "core/train/race/race.h"

#include "core/train/anneal/annealing.h"
#include "core/train/quench.h"
#include "core/train/race/blend.h"
#include "core/train/race/lineup.h"
#include "core/train/race/recipes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

namespace lehr {
namespace {

// Parts of the run's budget.
constexpr double heatsEnd = 0.45;
constexpr double warmUpShare = 0.04;
constexpr double quenchTrialShare = 0.1;
constexpr double latestCloseFit = 0.7;
constexpr double leastFinalShare = 0.08;
constexpr double passSlack = 0.05; // A pass may overrun its plan by this, to finish cooling.

constexpr int raceBatchRows = 128;
constexpr double finalGrowth = 2.5; // A final is so many times as long as its recipe's longest pass so far.
constexpr std::size_t keptOfAPass = 6;
/// On a table with little noise, finals and their mean divide the energy of a heat by at least this. A quench must do
/// more.
constexpr double gainOfFinals = 2;
/// Small weights make a smooth network, from which a quench gets much further than from a closer fit with large ones.
constexpr double warmUpDecay = 0.03;

/// Without a limit of the user's, the race ends once a set of finals gains less than this.
constexpr double leastFinalsGain = 0.005;

/// What is known of a recipe.
struct Runner {
    Topology topology;
    double longestRows = 0; // Of its passes. 0 until it has had one.
    double sharePerRow = 0; // Of the budget, for as many chains as the devices take at once.
};

/// A pass that is waiting for its turn.
struct Final {
    std::size_t recipe = 0;
    std::vector<Entrant> entrants = {};
    double rows = HUGE_VAL;
    double share = 0; // Of the budget that it would take.
};

double wavesOf(RunContext& run, std::size_t chains)
{
    return run.budget.roundLimit() ? 1 : std::ceil(static_cast<double>(chains) / run.pool.naturalPopulation(1));
}

class RecipeRace final : public Race {
public:
    RecipeRace(const Dataset& dataset, const NetworkDesign& design, const Problem& plain, const Model* start)
        : m_plain(plain)
        , m_blend(dataset, plain)
        , m_arePicksFixed(start != nullptr)
    {
        if (start) {
            takeOver(*start);
            return;
        }
        for (Topology& topology : recipesFor(dataset, design))
            m_runners.push_back({std::move(topology)});
        m_heats = {0};
    }

    [[nodiscard]] bool canRun() const { return m_blend.usableFolds() > 0 || m_arePicksFixed; }

    std::optional<Stage> nextStage(RunContext& run) override
    {
        if (m_closeFit == CloseFit::Chosen)
            return std::nullopt;
        if (m_closeFit == CloseFit::Tried)
            m_closeFit = run.quenchHelps ? CloseFit::Chosen : CloseFit::RuledOut;
        if (m_closeFit == CloseFit::Chosen)
            return Stage{m_plain, makeAnnealing};
        m_blend.show(run);
        if (m_closeFit == CloseFit::Promising)
            return stageOf(0, &RecipeRace::planWarmUp);
        if (m_closeFit == CloseFit::WarmedUp)
            return quenchTrial(run);
        if (!m_heats.empty())
            return stageOf(m_heats.front(), &RecipeRace::planHeat);
        if (m_finals.empty() && !m_arePicksFixed)
            chooseFinals(run);
        return m_finals.empty() ? std::nullopt
                                : std::optional(stageOf(m_finals.front().recipe, &RecipeRace::planFinal));
    }

    RaceResult conclude(RunContext& run) override
    {
        RaceResult result;
        for (std::size_t recipe = 0; recipe < m_runners.size(); ++recipe) {
            if (const Candidate* best = m_blend.bestOf(recipe))
                result.recipes.push_back(
                    {describeRecipe(m_runners[recipe].topology), m_blend.validationErrorOf(*best), membersOf(recipe)});
        }
        std::ranges::stable_sort(result.recipes, {}, &RecipeScore::validation);
        result.sentence = sentence(result.recipes.size(), run.stop.stop_requested());
        if (std::optional<Validation::Verdict> verdict = m_blend.finish()) {
            result.outOfFold = std::move(verdict->outOfFold);
            if (m_closeFit != CloseFit::Chosen) // The close fit is far better than the folds' networks.
                result.validation = std::move(verdict->metrics);
        }
        if (m_closeFit == CloseFit::Chosen)
            return result;
        m_blend.show(run);
        std::ranges::transform(m_blend.validated(), std::back_inserter(run.validators), &Candidate::networks);
        return result;
    }

private:
    /// Whether the run is to end as a close fit of one network, as a table without noise calls for.
    enum class CloseFit { Unknown, Promising, WarmedUp, Tried, RuledOut, Chosen };

    void takeOver(const Model& model)
    {
        m_finalsValidate = m_blend.takeOver(model);
        m_finalFolds = m_blend.folds();
        for (const NetworkGroup& group : model.groups) {
            m_finals.push_back({.recipe = m_runners.size(),
                                .share = costOf(group.topology) * static_cast<double>(group.members.size())});
            m_runners.push_back({group.topology});
        }
        for (const Candidate& pick : m_blend.picks())
            m_finals[pick.recipe].entrants.push_back({pick.decay(), pick.stepFactor, pick.networks.members});
    }

    /// A pass is planned only once the devices are ready for its recipe, and their speed on it is known.
    Stage stageOf(std::size_t recipe, PassPlan (RecipeRace::*planPass)(RunContext&))
    {
        Problem problem = m_plain;
        problem.topology = m_runners[recipe].topology;
        problem.kernels = Kernels::General;
        problem.mayQuench = false;
        problem.batchRows = m_closeFit == CloseFit::Promising ? m_plain.batchRows : raceBatchRows;
        const auto makeMethod = [this, recipe, planPass](RunContext& run) {
            PassPlan plan = (this->*planPass)(run);
            run.budget.setStageEnd(std::min(plan.budgetEnd + passSlack, 1.0));
            const auto onBetter = [this, &run](const Checkpoint& best) { return showLive(run, best); };
            const auto onEnd = [this, &run, recipe, waves = wavesOf(run, plan.folds * plan.entrants.size()),
                                start = run.budget.plannedFraction()](PassResult result) {
                m_runners[recipe].sharePerRow =
                    (run.budget.plannedFraction() - start) / (waves * std::max(result.rows, 1.0));
                endPass(run, recipe, std::move(result));
                return m_blend.validationEnergy();
            };
            return makeFoldPass(run, std::move(plan), {onBetter, onEnd});
        };
        return {.problem = problem, .makeMethod = makeMethod, .isAnotherProblem = true};
    }

    /// Also decides which recipes there is time for after it.
    PassPlan planHeat(RunContext& run)
    {
        const std::size_t recipe = m_heats.front();
        const bool isFirst = m_blend.picks().empty();
        const double used = run.budget.plannedFraction();
        const double room = std::max(heatsEnd - used, passSlack);
        if (isFirst)
            m_heatFolds = heatFolds(run, m_blend.usableFolds(), room / 8);
        const double least = leastHeatShare(run, m_heatFolds);
        m_heats = {recipe};
        double needed = std::min(least, 0.7 * room);
        double parts = 1;
        for (std::size_t other = recipe + 1; other < m_runners.size(); ++other) {
            const double cost = costOf(m_runners[other].topology) / costOf(m_runners[recipe].topology);
            if (const double share = leastHeatShare(run, m_heatFolds, cost); needed + share <= room) {
                m_heats.push_back(other);
                needed += share;
                parts += std::pow(cost, 0.8);
            }
        }
        const bool isAlone = isFirst && m_heats.size() == 1 && least > room; // Then no finals would fit either.
        const double share = isAlone ? 1 - used : std::max(std::min(least, 0.7 * room), room / std::max(parts, 2.0));
        const std::optional<double> decay = isFirst ? std::nullopt : std::optional(m_blend.picks().front().decay());
        return {.entrants = heatEntrants(run, m_heatFolds, isAlone ? 0 : share, decay),
                .folds = m_heatFolds,
                .mostRows = isAlone ? HUGE_VAL : fullPassRows(m_plain),
                .budgetEnd = used + share,
                .phase = Phase::Racing,
                .kept = keptOfAPass};
    }

    /// Queues a final for each recipe among the first so many picks, and gives the part of the budget that they would
    /// take.
    double queueFinals(RunContext& run, std::size_t picks)
    {
        m_finals.clear();
        double total = 0;
        for (const Candidate& pick : std::span(m_blend.picks()).first(picks)) {
            const Runner& runner = m_runners[pick.recipe];
            if (std::ranges::count(m_finals, pick.recipe, &Final::recipe) == 0)
                m_finals.push_back(
                    {pick.recipe, {}, std::max(fullPassRows(m_plain), finalGrowth * runner.longestRows)});
            Final& final = *std::ranges::find(m_finals, pick.recipe, &Final::recipe);
            final.entrants.push_back({pick.decay(), pick.stepFactor});
            total -= final.share;
            total += final.share = runner.sharePerRow * final.rows * wavesOf(run, m_finalFolds * final.entrants.size());
        }
        return total;
    }

    void chooseFinals(RunContext& run)
    {
        const double left = 1 - run.budget.plannedFraction();
        const bool hasSettled =
            !run.budget.isExplicit() && m_blend.validationEnergy() > (1 - leastFinalsGain) * m_energyBeforeFinals;
        if (m_blend.picks().empty() || left < leastFinalShare || hasSettled)
            return;
        // Split by time, only the newest rows validate. They matter most, so the finals learn from them too.
        m_finalsValidate = m_blend.usableFolds() > 1;
        m_arePicksFixed = !m_finalsValidate;
        const bool isFirst = m_finalFolds == 0;
        if (isFirst)
            m_finalFolds = std::min(m_finalsValidate ? m_blend.usableFolds() : foldCount, m_plain.affordableChains());
        m_energyBeforeFinals = m_blend.folds() >= m_finalFolds ? m_blend.validationEnergy() : HUGE_VAL;

        // Fewer finalists, and then fewer folds, until each network can learn from a fair part of the rows that it
        // should.
        std::size_t picks = m_blend.picks().size();
        while (picks > 1 && queueFinals(run, picks) * 0.5 > left)
            --picks;
        while (isFirst && m_finalFolds > std::max(m_blend.folds(), 2) && wavesOf(run, m_finalFolds) > 1
               && queueFinals(run, picks) * 0.25 > left)
            --m_finalFolds;
        const double needed = queueFinals(run, picks);
        m_finalsEnd = 3 * needed > left || m_arePicksFixed ? 1 : 1 - left + 1.5 * needed;
        if (m_arePicksFixed)
            m_blend.keepFirst(picks);
    }

    PassPlan planFinal(RunContext& run)
    {
        const Final& final = m_finals.front();
        double parts = 0;
        for (const Final& each : m_finals)
            parts += each.share;
        const double used = run.budget.plannedFraction();
        const double share = (m_finalsEnd - used) * (parts > 0 ? final.share / parts : 1);
        PassPlan plan{.entrants = m_arePicksFixed ? final.entrants
                                                  : finalEntrants(run, m_finalFolds, share, final.rows, final.entrants),
                      .folds = m_finalFolds,
                      .validates = m_finalsValidate,
                      .mostRows = m_finalsEnd == 1 && run.budget.isExplicit() ? HUGE_VAL : final.rows,
                      .budgetEnd = used + share,
                      .kept = m_arePicksFixed ? final.entrants.size() : keptOfAPass};
        for (Entrant& entrant : plan.entrants)
            entrant.decay = run.options.weightDecay.value_or(entrant.decay);
        return plan;
    }

    /// A heat leaves its networks too rough for a quench to show what it can do.
    PassPlan planWarmUp(RunContext& run)
    {
        return {.entrants = {{warmUpDecay, 1.5}, {warmUpDecay, 3}},
                .mostRows = 4 * fullPassRows(m_plain),
                .budgetEnd = run.budget.plannedFraction() + warmUpShare,
                .phase = Phase::Racing};
    }

    void endPass(RunContext& run, std::size_t recipe, PassResult result)
    {
        if (m_closeFit == CloseFit::Promising) {
            m_closeFit = result.checkpoints.empty() ? CloseFit::RuledOut : CloseFit::WarmedUp;
            if (m_closeFit == CloseFit::WarmedUp)
                m_warmedUp = std::move(result.checkpoints.front());
            return;
        }
        if (m_heats.empty())
            m_finals.pop_front();
        else
            m_heats.pop_front();
        m_runners[recipe].longestRows = std::max(m_runners[recipe].longestRows, result.rows);
        const bool isNoiseless =
            !result.checkpoints.empty() && result.checkpoints.front().validationEnergy < nearlyNoiseless;
        if (recipe == 0)
            run.searchRoundCost = result.roundCost;
        if (m_closeFit == CloseFit::Unknown && isNoiseless && !m_arePicksFixed && mayFitClosely(run))
            m_closeFit = CloseFit::Promising;
        if (m_arePicksFixed)
            m_blend.replacePicks(recipe, std::move(result), m_finalsValidate);
        else
            m_blend.add(recipe, std::move(result));
        m_blend.show(run);
    }

    [[nodiscard]] bool mayFitClosely(const RunContext& run) const
    {
        const bool isPlain = m_runners.front().topology.weightCount() == m_plain.topology.weightCount();
        return isPlain && m_plain.mayQuench && isLeastSquares(m_plain) && !run.options.weightDecay
               && run.budget.plannedFraction() < latestCloseFit;
    }

    Stage quenchTrial(RunContext& run)
    {
        m_closeFit = CloseFit::Tried;
        run.best.adopt({{m_warmedUp.networks.topology, m_warmedUp.networks.members}}, m_warmedUp.energy);
        run.validationFold = 0;
        run.weightDecay = warmUpDecay;
        const double rival = m_blend.firstFoldEnergy() / gainOfFinals;
        return {.problem = m_plain,
                .makeMethod = [rival](RunContext& trial) { return makeQuenchTrial(trial, rival); },
                .budgetEnd = run.budget.plannedFraction() + quenchTrialShare,
                .isAnotherProblem = true};
    }

    /// Until there are picks, the best of the pass in hand stands for the run.
    double showLive(RunContext& run, const Checkpoint& best) const
    {
        if (m_blend.picks().empty())
            run.best.adopt({best.networks}, best.energy);
        else if (run.best.energy() == worstEnergy)
            run.best.adopt(run.best.model()->groups, best.energy);
        return std::fmin(m_blend.validationEnergy(), m_finalsValidate ? best.validationEnergy : notMeasured);
    }

    /// Without a recipe, of all.
    [[nodiscard]] int membersOf(std::optional<std::size_t> recipe) const
    {
        if (m_closeFit == CloseFit::Chosen)
            return recipe.value_or(0) == 0 ? 1 : 0;
        int members = 0;
        for (const Candidate& pick : m_blend.picks())
            members += pick.recipe == recipe.value_or(pick.recipe) ? pick.folds() : 0;
        return members;
    }

    [[nodiscard]] std::string sentence(std::size_t tried, bool wasStopped) const
    {
        if (m_closeFit == CloseFit::Chosen)
            return fmt::format("The table has hardly any noise, so one network was fitted closely to all rows: {}.",
                               describeRecipe(m_plain.topology));
        if (m_blend.picks().empty())
            return {};
        const std::size_t winner = m_blend.picks().front().recipe;
        const int members = membersOf(std::nullopt);
        const int others = members - membersOf(winner);
        return fmt::format("{} {}; the model is {}{}.",
                           tried > 1    ? fmt::format("Of {} network designs, the best has", tried)
                           : wasStopped ? "The run was stopped after one network design:"
                                        : "On a table of this size there was time for only one network design:",
                           describeRecipe(m_runners[winner].topology),
                           members > 1 ? fmt::format("the mean of {} networks", members) : "one network",
                           others > 0 ? fmt::format(", {} of them of other designs", others) : "");
    }

    Problem m_plain;
    Blend m_blend;
    bool m_arePicksFixed; // Then finals only train them again.
    std::vector<Runner> m_runners;
    std::deque<std::size_t> m_heats; // The recipes that are yet to have theirs.
    int m_heatFolds = 1;
    std::deque<Final> m_finals;
    int m_finalFolds = 0; // 0 until the first are planned.
    double m_finalsEnd = 1;
    bool m_finalsValidate = true;
    double m_energyBeforeFinals = HUGE_VAL;
    CloseFit m_closeFit = CloseFit::Unknown;
    Checkpoint m_warmedUp;
};

} // namespace

std::shared_ptr<Race> makeRace(const Dataset& dataset, const NetworkDesign& design, const Problem& plain,
                               const Model* start)
{
    auto race = std::make_shared<RecipeRace>(dataset, design, plain, start);
    return race->canRun() ? race : nullptr;
}

} // namespace lehr
