#include "core/study/study_text.h"

#include "core/data/text.h"
#include "core/study/shrink.h"

#include <fmt/format.h>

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

std::string comparisonVerdict(const Study& study, const std::vector<EntryStanding>& ranking)
{
    if (study.endedTrials() == 0)
        return {};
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

std::string shrinkVerdict(const Study& study)
{
    const StudyEntry* chosen = chosenSize(study);
    if (!chosen)
        return study.endedTrials() == 0 ? "" : "No run has succeeded.";
    const std::string network =
        fmt::format("{}, with {} and a validation {} of {:.3g}", chosen->run->model.lead().topology.shape(),
                    counted(chosen->cost.weights, "weight"), errorName(study), validationErrorOf(*chosen));
    if (meetsTolerance(study, *chosen))
        return fmt::format("The smallest network found that meets the tolerance is {}.", network);
    return fmt::format("No network tried meets the tolerance of {:g}. The closest is {}.", toleranceOf(study), network);
}

} // namespace lehr
