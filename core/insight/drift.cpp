#include "core/insight/drift.h"

#include "core/data/match_columns.h"
#include "core/data/text.h"
#include "core/model/chance.h"
#include "core/model/headline.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace lehr {
namespace {

// How often each test raises a false alarm. Together they stay below one table in twenty.
constexpr double falseAlarmsByRank = 0.015;
constexpr double falseAlarmsByTail = 0.01;
constexpr double falseAlarmsByInputs = 0.01;
// Among very many rows any change is beyond chance, so it must also be large enough to matter.
constexpr double leastGrowth = 1.05;
constexpr double leastShift = 0.25; // In standard deviations.
constexpr double leastRiseOfShare = 0.1;
constexpr std::size_t fewestRowsToTell = 5;

/// The Mann-Whitney test notices that all errors are larger, and a count in the tail that a few are far larger.
bool hasProfileGrown(const ErrorProfile& own, const ErrorProfile& fresh, double freshRows, double targets)
{
    const auto shareAbove = [](const ErrorProfile& profile, float size) {
        return static_cast<double>(profile.sizes.end() - std::ranges::upper_bound(profile.sizes, size))
               / static_cast<double>(profile.sizes.size());
    };
    double larger = 0;
    for (const float size : own.sizes)
        larger += shareAbove(fresh, size) / static_cast<double>(own.sizes.size());
    const double ownRows = own.independentRows;
    const double spread = std::sqrt((ownRows + freshRows + 1) / (12 * ownRows * freshRows));
    const float tail = own.sizes[own.sizes.size() * 95 / 100];
    const double ownTail = shareAbove(own, tail) + 1 / ownRows; // The row at its edge counts as within it.
    return chanceAbove((larger - 0.5) / spread) < falseAlarmsByRank / targets
           || chanceOfRise({ownTail, ownRows}, {shareAbove(fresh, tail), freshRows}) < falseAlarmsByTail / targets;
}

class InputWatch {
public:
    InputWatch(const Run& run, const RowList& rows, std::size_t inputs)
        : m_rows(rows)
        , m_trainingRows(static_cast<double>(run.summary.scores.training.rows))
        , m_falseAlarms(falseAlarmsByInputs / static_cast<double>(inputs))
    {
    }

    /// Empty if it has not moved.
    [[nodiscard]] std::string changeOfNumber(const BoundFeature& input) const
    {
        const Feature& feature = input.feature();
        std::vector<double> places;
        std::vector<double> areOutside;
        for (const std::uint32_t row : m_rows) {
            if (const double value = input.number(row); std::isfinite(feature.toAxis(value))) {
                places.push_back(feature.toAxis(value));
                areOutside.push_back(feature.covers(value) ? 0 : 1);
            }
        }
        if (places.empty())
            return "always missing";
        const auto count = static_cast<double>(places.size());
        const double mean = std::reduce(places.begin(), places.end()) / count;
        const double variance =
            std::inner_product(places.begin(), places.end(), places.begin(), 0.0) / count - mean * mean;
        const double spread =
            std::sqrt((1 / m_trainingRows + std::max(variance, 1.0) / count) / independentShare(places));
        const bool isStandardised = feature.period == 0 && feature.minimum < feature.maximum;
        if (isStandardised && std::abs(mean) > leastShift && chanceAbove(std::abs(mean) / spread) < m_falseAlarms / 3)
            return mean > 0 ? "higher" : "lower";
        return hasRisen(2 / m_trainingRows, areOutside, m_falseAlarms / 3) ? "beyond its trained range" : "";
    }

    /// `shares` are those of the levels in the training rows, if they are known.
    [[nodiscard]] std::string changeOfCategory(const BoundFeature& input, std::span<const double> shares) const
    {
        const Feature& feature = input.feature();
        const auto hasLevelRisen = [&](int level, double share) {
            std::vector<double> hasIt(m_rows.size());
            std::ranges::transform(m_rows, hasIt.begin(), [&](std::uint32_t row) { return input.level(row) == level; });
            return hasRisen(share, hasIt, m_falseAlarms / static_cast<double>(shares.size() + 1));
        };
        // A category with many levels keeps bringing new ones.
        if (hasLevelRisen(-1, feature.levelCount() / m_trainingRows))
            return "new categories";
        for (int level = 0; level < std::min<int>(std::ssize(shares), feature.levelCount()); ++level) {
            if (hasLevelRisen(level, shares[level]))
                return "more often " + (feature.levels[level].empty() ? "missing" : inQuotes(feature.levels[level]));
        }
        return {};
    }

private:
    /// Each of `marks` is 0 or 1.
    [[nodiscard]] bool hasRisen(double before, const std::vector<double>& marks, double falseAlarms) const
    {
        const auto count = static_cast<double>(marks.size());
        const double now = std::reduce(marks.begin(), marks.end()) / count;
        const double independent = independentShare(marks);
        return now > before + leastRiseOfShare
               && chanceOfRise({before, m_trainingRows * independent}, {now, count * independent}) < falseAlarms;
    }

    const RowList& m_rows;
    double m_trainingRows;
    double m_falseAlarms; // For one input.
};

std::vector<MovedInput> findMovedInputs(const Run& run, const Table& table, const RowList& rows)
{
    const Encoding encoding = run.model.encoding.inTableColumns();
    const ColumnMatch match = matchColumns(table, encoding, TargetUse::Ignore);
    const InputWatch watch(run, rows, match.inputs.size());
    const int lags = std::max(run.model.encoding.lookback.lags, 1);
    std::vector<MovedInput> moved;
    for (std::size_t index = 0; index < match.inputs.size() && encoding.image.pixels() == 0; ++index) {
        const BoundFeature& input = match.inputs[index];
        const auto shares = run.model.domain ? run.model.domain->inputs[index * lags].shares : std::vector<double>();
        const std::string change = input.feature().isCategory() ? watch.changeOfCategory(input, shares)
                                   : input.feature().isTime     ? ""
                                                                : watch.changeOfNumber(input);
        if (!change.empty())
            moved.push_back({input.feature().name, change});
    }
    return moved;
}

std::string biasInWords(const Metrics& fresh, const Encoding& encoding)
{
    std::string text;
    for (std::size_t index = 0; index < std::min<std::size_t>(fresh.targets.size(), 3); ++index) {
        if (const double bias = fresh.profiles[index].bias; std::abs(bias) > fresh.targets[index].rmse / 2)
            text += fmt::format(" In the mean, {} is {:.3g} {} than predicted.", inQuotes(encoding.targets[index].name),
                                std::abs(bias), bias > 0 ? "higher" : "lower");
    }
    return text;
}

std::string driftInWords(const Drift& drift, const Run& run)
{
    constexpr std::size_t mostNamedInputs = 5;
    const Encoding& encoding = run.model.encoding;
    const auto scoreOf = [&](const Metrics& metrics) {
        return errorsInWords(metrics, encoding, Loss::Mse, metrics.targets.size() > 1);
    };
    std::string text = fmt::format(fmt::runtime(encoding.task == Task::Classification ? "On {}, run {} gets {} right"
                                                                                      : "On {}, run {} is off by {}"),
                                   counted(drift.metrics.rows, "new row"), run.number, scoreOf(drift.metrics));
    if (const Metrics* own = unseenScoresOf(run))
        text += fmt::format(", against {} on its {} rows", scoreOf(*own),
                            run.summary.scores.heldOut ? "held-out" : "validation");
    if (!drift.hasDrifted)
        text += ". The run keeps no errors on unseen rows to hold that against.";
    else if (*drift.hasDrifted)
        text += ". The error has grown beyond chance." + biasInWords(drift.metrics, encoding);
    else
        text += drift.metrics.rows < fewestRowsToTell ? ". These are too few rows to show a drift."
                                                      : ". That is no clear sign of drift.";

    std::vector<std::string> moves;
    for (const auto& [name, change] :
         std::span(drift.movedInputs).first(std::min(drift.movedInputs.size(), mostNamedInputs)))
        moves.push_back(fmt::format("{} ({})", inQuotes(name), change));
    if (drift.movedInputs.size() > moves.size())
        moves.push_back(fmt::format("and {} more", drift.movedInputs.size() - moves.size()));
    if (!moves.empty())
        return fmt::format("{} {} moved: {}.", text, moves.size() == 1 ? "An input has" : "Inputs have",
                           fmt::join(moves, ", "));
    return drift.isAlarming() ? text + " No input has clearly moved." : text;
}

} // namespace

const Metrics* unseenScoresOf(const Run& run)
{
    const std::optional<Metrics>& scores =
        run.summary.scores.heldOut ? run.summary.scores.heldOut : run.summary.validation;
    return scores ? &*scores : nullptr;
}

std::optional<bool> hasErrorGrown(const Metrics& own, const Metrics& fresh)
{
    // New rows are taken to be as alike as the run's own. Their own likeness would hide a step that they all share.
    const auto independentShareOf = [&](std::size_t target) {
        return target < own.profiles.size() ? own.profiles[target].independentRows / static_cast<double>(own.rows) : 1;
    };
    const auto rowsOf = [&](const Metrics& metrics, std::size_t target) {
        return static_cast<double>(metrics.rows) * independentShareOf(target);
    };
    if (fresh.targets.empty()) {
        return 1 - fresh.accuracy > leastGrowth * (1 - own.accuracy)
               && chanceOfRise({1 - own.accuracy, rowsOf(own, 0)}, {1 - fresh.accuracy, rowsOf(fresh, 0)})
                      < falseAlarmsByRank + falseAlarmsByTail;
    }
    const std::size_t targets = fresh.targets.size();
    if (own.targets.size() != targets || own.profiles.size() != targets
        || std::ranges::any_of(own.profiles, [](const ErrorProfile& profile) { return profile.sizes.empty(); }))
        return std::nullopt;
    return std::ranges::any_of(std::views::iota(std::size_t{0}, targets), [&](std::size_t target) {
        return fresh.targets[target].rmse > leastGrowth * own.targets[target].rmse
               && hasProfileGrown(own.profiles[target], fresh.profiles[target], rowsOf(fresh, target),
                                  static_cast<double>(targets));
    });
}

Drift judgeDrift(const Run& run, const Table& table, const Evaluation& fresh)
{
    Drift drift{fresh.metrics};
    if (const Metrics* own = unseenScoresOf(run))
        drift.hasDrifted = hasErrorGrown(*own, fresh.metrics);
    drift.movedInputs = findMovedInputs(run, table, fresh.rows);
    drift.sentences = driftInWords(drift, run);
    return drift;
}

} // namespace lehr
