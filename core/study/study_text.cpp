#include "core/study/study_text.h"

#include "core/data/text.h"
#include "core/export/chip/chip_cost.h"
#include "core/study/shrink.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lehr {

std::string errorName(const Study& study)
{
    if (study.task == Task::Classification)
        return "error rate";
    const std::string name = study.settings.metric == ErrorMetric::Max ? "worst error" : "RMSE";
    if (!study.settings.targetTolerances.empty())
        return name + " over tolerance";
    return study.targetCount > 1 ? "standardised " + name : name;
}

std::string budgetUnit(const Study& study)
{
    return study.settings.seconds ? "seconds" : study.settings.rounds ? "rounds" : "steps";
}

double budgetAmount(const Study& study)
{
    const StudySettings& settings = study.settings;
    return settings.seconds.value_or(static_cast<double>(settings.rounds.value_or(settings.steps.value_or(1))));
}

std::string rulesText(const Study& study)
{
    return fmt::format("{}, {:.10g} {} a run", counted(study.settings.seeds, "seed"), budgetAmount(study),
                       study.settings.seconds ? "s" : budgetUnit(study));
}

std::string placesText(const std::vector<int>& places)
{
    std::vector<std::string> parts;
    for (std::size_t first = 0; first < places.size();) {
        std::size_t last = first;
        while (last + 1 < places.size() && places[last + 1] == places[last] + 1)
            ++last;
        last = last > first + 1 ? last : first;
        parts.push_back(last == first ? std::to_string(places[first] + 1)
                                      : fmt::format("{}-{}", places[first] + 1, places[last] + 1));
        first = last + 1;
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

namespace {

std::string leaderVerdict(const Study& study, const std::vector<EntryStanding>& ranking)
{
    const EntryStanding& best = ranking.front();
    const std::string& name = study.entries[best.entry].name;
    if (best.succeeded == 0)
        return "No run has succeeded.";
    if (ranking.size() == 1 || ranking[1].succeeded == 0)
        return fmt::format("Only {} has a result.", name);
    if (best.succeeded == 1)
        return fmt::format("{} leads, but one run of each is too few to rule out chance.", name);
    if (best.tiedWith.empty())
        return fmt::format("{} is ahead of all the others by more than chance.", name);
    std::vector<std::string> others;
    others.reserve(best.tiedWith.size());
    for (const int place : best.tiedWith)
        others.push_back(study.entries[ranking[place].entry].name);
    if (others.size() > 3)
        others = {others[0], others[1], fmt::format("{} more", others.size() - 2)};
    const std::string first = fmt::format("{}", fmt::join(others.begin(), others.end() - 1, ", "));
    return fmt::format("{} leads, but cannot be told apart from {}{}{}.", name, first, first.empty() ? "" : " or ",
                       others.back());
}

/// Empty unless both a discovered entry and another have a result.
std::string discoveryVerdict(const Study& study, const std::vector<EntryStanding>& ranking)
{
    const auto bestThat = [&](bool isDiscovered) {
        return std::ranges::find_if(ranking, [&](const EntryStanding& each) {
            return each.succeeded > 0 && study.discovery->hasFound(study.entries[each.entry].name) == isDiscovered;
        });
    };
    const auto found = bestThat(true);
    const auto preset = bestThat(false);
    if (found == ranking.end() || preset == ranking.end())
        return {};
    const std::string& rival = study.entries[preset->entry].name;
    if (preset < found)
        return fmt::format("Nothing that the search found beat the presets: {} leads.", rival);
    const bool isTied = std::ranges::count(found->tiedWith, preset - ranking.begin()) > 0;
    return fmt::format("The search found {}. Its error is {:.0f}% below that of {}, the best preset, {}.",
                       study.entries[found->entry].name,
                       100 * (1 - found->validation.median / std::max(preset->validation.median, 1e-300)), rival,
                       isTied ? "but with so few seeds that could be chance" : "which is more than chance");
}

} // namespace

std::string comparisonVerdict(const Study& study, const std::vector<EntryStanding>& ranking)
{
    if (std::ranges::all_of(study.entries, [](const StudyEntry& entry) { return entry.trials.empty(); }))
        return {};
    const std::string onSearch = study.discovery ? discoveryVerdict(study, ranking) : "";
    return onSearch.empty() ? leaderVerdict(study, ranking) : onSearch;
}

std::string meanRankVerdict(const Study& study)
{
    const std::vector<MeanRank> ranks = meanRanks(study);
    if (ranks.empty())
        return {};
    return fmt::format("Over all networks and tables, {} has the best mean rank: {:.3g} of {}.", ranks.front().name,
                       ranks.front().rank, ranks.size());
}

std::string threeDigits(double value)
{
    return !std::isfinite(value)           ? "-"
           : value >= 999.5 && value < 1e7 ? fmt::format("{:.0f}", value)
                                           : fmt::format("{:.3g}", value);
}

std::string intervalText(const Interval& interval)
{
    if (interval.low > 0 && interval.high > 1000 * interval.low)
        return "too few runs";
    return std::isnan(interval.low) ? "" : threeDigits(interval.low) + " to " + threeDigits(interval.high);
}

namespace {

std::vector<std::string> prunedInputs(const Study& study, const StudyEntry& entry)
{
    std::vector<std::string> names = entry.run->data.ignored;
    std::erase_if(names, [&](const std::string& name) { return std::ranges::count(study.data.ignored, name) > 0; });
    return names;
}

std::string choiceOfSize(const Study& study, const StudyEntry& chosen)
{
    const double tolerance = toleranceOf(study);
    const std::string_view within = hasChipBudget(study.settings) ? " within the budget" : "";
    if (!keepsToBudget(study, chosen))
        return "No network tried keeps to the budget. The smallest";
    if (std::isnan(tolerance))
        return "The most accurate network found within the budget";
    if (meetsTolerance(study, chosen))
        return fmt::format("The smallest network found that meets the tolerance{}", within);
    return fmt::format("No network tried meets the tolerance of {:g}{}{}. The closest", tolerance, within,
                       validationErrorOf(chosen) <= tolerance ? " with a safe margin" : "");
}

} // namespace

std::string sizeLabel(const Study& study, const StudyEntry& entry)
{
    std::string label = entry.name;
    if (entry.run && entry.run->design.hidden != entry.design.hidden)
        label += fmt::format(" → {}", fmt::join(entry.run->model.lead().topology.hiddenWidths(), ","));
    if (const std::size_t fewer = entry.run ? prunedInputs(study, entry).size() : 0; fewer > 0)
        label += fmt::format(" ({} fewer)", counted(fewer, "input"));
    return label;
}

std::string shrinkVerdict(const Study& study)
{
    const StudyEntry* chosen = chosenSize(study);
    if (!chosen)
        return study.endedTrials() == 0 ? "" : "No run has succeeded.";
    const Model& model = chosen->run->model;
    std::string text = fmt::format("{} is {}, with {}. Its validation {} is {:.3g}, {}", choiceOfSize(study, *chosen),
                                   model.lead().topology.shape(),
                                   counted(chosen->cost.weights, model.format == WeightFormat::Float
                                                                     ? "weight"
                                                                     : fmt::format("{} weight", nameOf(model.format))),
                                   errorName(study), validationErrorOf(*chosen),
                                   errorBoundOf(*chosen) > validationErrorOf(*chosen)
                                       ? fmt::format("or {:.3g} with the margin for chance", errorBoundOf(*chosen))
                                       : "with no margin for chance");
    const double heldOut = heldOutErrorOf(*chosen);
    text += std::isnan(heldOut) ? "."
                                : fmt::format("; on the held-out rows it is {:.3g}{}.", heldOut,
                                              meetsTolerance(study, *chosen) && heldOut > toleranceOf(study)
                                                  ? ", which is over the tolerance"
                                                  : "");
    if (const std::vector<std::string> unused = prunedInputs(study, *chosen); !unused.empty())
        text += fmt::format(" It does without {}.", quotedList(unused));
    if (chosen->cost.chip)
        text += fmt::format(" On the {} it takes {}.", labelOf(*study.settings.chip), costInWords(*chosen->cost.chip));
    return text;
}

} // namespace lehr
