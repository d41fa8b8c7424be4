#include "core/study/ranking.h"
#include "core/model/chance.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

Spread spreadOver(const StudyEntry& entry, double Trial::* field)
{
    std::vector<double> values;
    for (const Trial& trial : entry.trials) {
        if (trial.failure.empty())
            values.push_back(trial.*field);
    }
    return spreadOf(std::move(values));
}

/// The mean of some seeds' values, and how far it may be off.
struct SeedMean {
    SeedMean(const Study& study, const std::vector<double>& values)
        : count(static_cast<double>(values.size()))
        , mean(std::accumulate(values.begin(), values.end(), 0.0) / count)
    {
        double variance = 0;
        for (const double value : values)
            variance += std::pow(value - mean, 2) / (count - 1);
        if (study.task == Task::Classification) // Counts of rows can agree exactly by luck.
            variance = std::max(variance, std::pow(static_cast<double>(study.validationRows), -2));
        // The seeds' splits share rows, so their results vary less than independent ones would.
        const double overlap = static_cast<double>(study.validationRows) / static_cast<double>(study.trainingRows);
        standardError = std::sqrt((1 / count + overlap) * variance);
    }

    double count;
    double mean;
    double standardError = 0;
};

Interval intervalOf(const Study& study, const StudyEntry& entry)
{
    std::vector<double> errors;
    for (const Trial& trial : entry.trials) {
        if (trial.failure.empty())
            errors.push_back(trial.validationError);
    }
    if (errors.size() < 2)
        return {};
    const bool isLog = study.task == Task::Regression && std::ranges::min(errors) > 0;
    for (double& error : errors)
        error = isLog ? std::log(error) : error;
    const SeedMean middle(study, errors);
    const double margin = criticalT(middle.count - 1, 0.05) * middle.standardError;
    return isLog ? Interval{std::exp(middle.mean - margin), std::exp(middle.mean + margin)}
                 : Interval{std::max(middle.mean - margin, 0.0), middle.mean + margin};
}

/// Holm's method: the least likely of n differences must have a chance below 0.05/n, the next below 0.05/(n - 1), and
/// so on.
void findTies(const Study& study, std::vector<EntryStanding>& ranking)
{
    std::vector<std::tuple<double, int, int>> pairs;
    for (int first = 0; first < std::ssize(ranking); ++first) {
        for (int second = first + 1; second < std::ssize(ranking) && ranking[second].succeeded > 0; ++second)
            pairs.emplace_back(
                chanceOfDifference(study, study.entries[ranking[first].entry], study.entries[ranking[second].entry]),
                first, second);
    }
    std::ranges::sort(pairs);
    bool isTied = false;
    for (auto left = static_cast<double>(pairs.size()); const auto& [chance, first, second] : pairs) {
        isTied |= chance > 0.05 / left--;
        if (isTied) {
            ranking[first].tiedWith.push_back(second);
            ranking[second].tiedWith.push_back(first);
        }
    }
    for (EntryStanding& standing : ranking)
        std::ranges::sort(standing.tiedWith);
}

EntryStanding standingOf(const StudyEntry& entry, int index)
{
    EntryStanding standing{.entry = index,
                           .validation = spreadOver(entry, &Trial::validationError),
                           .heldOut = spreadOver(entry, &Trial::heldOutError),
                           .seconds = spreadOver(entry, &Trial::seconds).median,
                           .weightDecay = spreadOver(entry, &Trial::weightDecay).median};
    for (const Trial& trial : entry.trials) {
        ++(trial.failure.empty() ? standing.succeeded : standing.failed);
        if (standing.failure.empty())
            standing.failure = trial.failure;
    }
    return standing;
}

} // namespace

Spread spreadOf(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty())
        return {};
    std::ranges::sort(values);
    return {std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]), values.front(), values.back()};
}

double chanceOfDifference(const Study& study, const StudyEntry& first, const StudyEntry& second)
{
    std::vector<double> differences;
    std::vector<double> logRatios;
    for (const Trial& trial : first.trials) {
        const auto other = std::ranges::find(second.trials, trial.seed, &Trial::seed);
        if (other != second.trials.end() && trial.failure.empty() && other->failure.empty()) {
            differences.push_back(trial.validationError - other->validationError);
            logRatios.push_back(std::log(trial.validationError / other->validationError));
        }
    }
    if (differences.size() < 2)
        return 1;
    if (study.task == Task::Regression && std::ranges::all_of(logRatios, [](double x) { return std::isfinite(x); }))
        differences = logRatios;

    const SeedMean difference(study, differences);
    const double size = std::abs(difference.mean) / difference.standardError;
    return std::isnan(size) ? 1 : std::isinf(size) ? 0 : 2 * cdf(boost::math::students_t(difference.count - 1), -size);
}

std::vector<MeanRank> meanRanks(const Study& study)
{
    std::vector<MeanRank> ranks;
    ranks.reserve(study.entries.size());
    for (const StudyEntry& entry : study.entries)
        ranks.push_back({entry.name, 0});
    double parts = 0;
    for (std::size_t index = 0; index < study.partCount() && !study.further.empty(); ++index) {
        const Study& part = study.part(index);
        if (part.entries.size() != ranks.size()
            || std::ranges::any_of(part.entries, [](const StudyEntry& entry) { return entry.trials.empty(); }))
            continue;
        ++parts;
        const std::vector<EntryStanding> ranking = rankEntries(part);
        const auto scoreOf = [](const EntryStanding& standing) {
            return standing.succeeded > 0 ? standing.validation.median : HUGE_VAL;
        };
        for (const EntryStanding& standing : ranking) { // Equal errors share their places.
            const auto first = std::ranges::find(ranking, scoreOf(standing), scoreOf) - ranking.begin();
            ranks[standing.entry].rank +=
                static_cast<double>(2 * first + 1 + std::ranges::count(ranking, scoreOf(standing), scoreOf)) / 2;
        }
    }
    for (MeanRank& each : ranks)
        each.rank /= parts;
    std::ranges::stable_sort(ranks, {}, &MeanRank::rank);
    return parts > 0 ? ranks : std::vector<MeanRank>();
}

std::vector<EntryStanding> rankEntries(const Study& study)
{
    std::vector<EntryStanding> ranking;
    ranking.reserve(study.entries.size());
    for (const StudyEntry& entry : study.entries)
        ranking.emplace_back(standingOf(entry, static_cast<int>(ranking.size()))).interval = intervalOf(study, entry);
    std::ranges::stable_sort(ranking, {}, [](const EntryStanding& standing) {
        const bool isMeasured = std::isfinite(standing.validation.median);
        return std::tuple(!isMeasured, standing.failed > standing.succeeded,
                          isMeasured ? standing.validation.median : 0);
    });
    findTies(study, ranking);
    return ranking;
}

std::vector<EnergyBand> energyBand(const StudyEntry& entry)
{
    std::vector<const std::vector<CurvePoint>*> curves;
    for (const Trial& trial : entry.trials) {
        if (trial.failure.empty() && !trial.curve.empty())
            curves.push_back(&trial.curve);
    }
    if (curves.empty())
        return {};
    std::vector<EnergyBand> band;
    for (const CurvePoint& at : *std::ranges::max(curves, {}, [](auto* curve) { return curve->back().position; })) {
        std::vector<double> energies;
        for (const auto* curve : curves) {
            const auto after = std::ranges::upper_bound(*curve, at.position, {}, &CurvePoint::position);
            if (after != curve->begin())
                energies.push_back(std::prev(after)->energy);
        }
        band.push_back({at.position, spreadOf(std::move(energies))});
    }
    return band;
}

const StudyEntry* bestEntry(const Study& study)
{
    const std::vector<MeanRank> ranks = meanRanks(study);
    if (ranks.empty())
        return study.entries.empty() ? nullptr : &study.entries[rankEntries(study).front().entry];
    return &*std::ranges::find(study.entries, ranks.front().name, &StudyEntry::name);
}

} // namespace lehr
