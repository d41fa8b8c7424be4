#include "core/train/race/lineup.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace lehr {
namespace {

constexpr double weakestDecay = 0.005;
constexpr double strongestDecay = 25;
constexpr int decaysInRange = 7;
constexpr double narrowDecayRatio = 5; // Between neighbours, when only a few decays around the best are tried.
constexpr int fewestHeatEntrants = 3;
constexpr double tellingRows = 2500; // For validation.

/// From `fewest` up to `most`, or up to what fills the devices: as many as can each learn from `rows` rows.
int entrantCount(RunContext& run, int folds, double share, double rows, int fewest, int most)
{
    const int free = run.pool.naturalPopulation(1) / folds; // These take no longer than one.
    int count = std::max(fewest, free);
    // A round costs the same part of a budget of rounds however many chains it has, so those runs get no more.
    while (!run.budget.roundLimit() && count < most && affordableRows(run, share, (count + 1) * folds) >= rows)
        ++count;
    return std::max(std::min(count, run.problem.affordableChains() / folds), 1);
}

/// Further entrants of one decay differ in their steps.
double stepFactorAt(std::size_t turn)
{
    constexpr std::array factors{1.0, 0.35, 2.5};
    return factors[turn % factors.size()];
}

} // namespace

double fullPassRows(const Problem& problem)
{
    const auto rows = static_cast<double>(problem.table->rowCount);
    constexpr double epochs = 150;
    return std::clamp(epochs * rows, 150e3, std::max(2e6, 20 * rows));
}

double shortPassRows(const Problem& problem)
{
    return std::min(fullPassRows(problem) / 7, 400e3);
}

int heatFolds(RunContext& run, int usableFolds, double share)
{
    const double foldRows = static_cast<double>(run.problem.scoredRows) / foldCount;
    const int free = run.pool.naturalPopulation(1) / 4;
    int folds = std::min(std::max(static_cast<int>(std::ceil(tellingRows / foldRows)), free), usableFolds);
    while (folds > std::max(free, 1) && leastHeatShare(run, folds) > share)
        --folds;
    return std::min(folds, run.problem.affordableChains());
}

double leastHeatShare(RunContext& run, int folds, double cost)
{
    constexpr double fewestRounds = 5;
    const std::optional<std::int64_t> rounds = run.budget.roundLimit();
    return std::max(cost * shortPassRows(run.problem) / affordableRows(run, 1, fewestHeatEntrants * folds),
                    rounds ? fewestRounds / static_cast<double>(*rounds) : 0);
}

std::vector<Entrant> heatEntrants(RunContext& run, int folds, double share, std::optional<double> bestDecay)
{
    const bool isStarved = leastHeatShare(run, folds) > share && !run.budget.roundLimit();
    const int fewest = run.options.weightDecay ? 1 : isStarved ? 2 : fewestHeatEntrants + (bestDecay ? 0 : 1);
    const int count = entrantCount(run, folds, share, fullPassRows(run.problem) / 2, fewest,
                                   run.options.weightDecay ? 2 : decaysInRange);
    const int decays = run.options.weightDecay ? 1 : std::min(count, decaysInRange);

    const double range = std::log(strongestDecay / weakestDecay);
    const bool isNarrow = bestDecay && decays < decaysInRange - 1;
    const double gap = isNarrow ? std::log(narrowDecayRatio) : range / (decays - 0.5);
    const double room = (range - gap * (decays - 1)) / 2;
    const double middle = std::log(weakestDecay) + range / 2;
    const double centre = isNarrow ? std::clamp(std::log(*bestDecay), middle - room, middle + room) : middle;
    std::vector<Entrant> entrants;
    entrants.reserve(count);
    for (int index = 0; index < count; ++index) {
        entrants.push_back(
            {run.options.weightDecay.value_or(std::exp(centre + gap * (index % decays - (decays - 1) / 2.0))),
             stepFactorAt(index / decays)});
    }
    return entrants;
}

std::vector<Entrant> finalEntrants(RunContext& run, int folds, double share, double rows,
                                   const std::vector<Entrant>& given)
{
    constexpr std::array variations{1.0, 2.2, 0.45};
    const int fewest = static_cast<int>(given.size());
    const int count = entrantCount(run, folds, share, rows, fewest, 3 * fewest);
    std::vector<Entrant> entrants;
    for (std::size_t index = 0; std::cmp_less(index, count); ++index) {
        const Entrant& model = given[index % given.size()];
        const std::size_t turn = index / given.size();
        entrants.push_back({run.options.weightDecay.value_or(model.decay * variations[turn % variations.size()]),
                            model.stepFactor * stepFactorAt(turn / variations.size())});
    }
    return entrants;
}

} // namespace lehr
