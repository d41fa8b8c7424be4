#include "core/study/ranking.h"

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

std::optional<Interval> pairedInterval(const Study& study, const StudyEntry& first, const StudyEntry& second)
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
        return std::nullopt;
    if (study.task == Task::Regression && std::ranges::all_of(logRatios, [](double x) { return std::isfinite(x); }))
        differences = logRatios;

    const auto count = static_cast<double>(differences.size());
    const double mean = std::accumulate(differences.begin(), differences.end(), 0.0) / count;
    double variance = 0;
    for (const double difference : differences)
        variance += std::pow(difference - mean, 2) / (count - 1);
    if (study.task == Task::Classification) // Counts of rows can agree exactly by luck.
        variance = std::max(variance, std::pow(static_cast<double>(study.validationRows), -2));
    // The seeds' splits share rows, so their results vary less than independent ones would.
    const double overlap = static_cast<double>(study.validationRows) / static_cast<double>(study.trainingRows);
    const double margin =
        quantile(boost::math::students_t(count - 1), 0.975) * std::sqrt((1 / count + overlap) * variance);
    return Interval{mean - margin, mean + margin};
}

std::vector<EntryStanding> rankEntries(const Study& study)
{
    std::vector<EntryStanding> ranking;
    ranking.reserve(study.entries.size());
    for (const StudyEntry& entry : study.entries)
        ranking.push_back(standingOf(entry, static_cast<int>(ranking.size())));
    std::ranges::stable_sort(ranking, {}, [](const EntryStanding& standing) {
        const bool isMeasured = std::isfinite(standing.validation.median);
        return std::tuple(!isMeasured, standing.failed > standing.succeeded,
                          isMeasured ? standing.validation.median : 0);
    });
    for (int first = 0; first < std::ssize(ranking); ++first) {
        for (int second = first + 1; second < std::ssize(ranking) && ranking[second].succeeded > 0; ++second) {
            const auto interval =
                pairedInterval(study, study.entries[ranking[first].entry], study.entries[ranking[second].entry]);
            if (!interval || (interval->low <= 0 && interval->high >= 0)) {
                ranking[first].tiedWith.push_back(second);
                ranking[second].tiedWith.push_back(first);
            }
        }
    }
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

} // namespace lehr
