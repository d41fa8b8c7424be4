#include "core/study/single_trials.h"

#include "core/data/warnings.h"
#include "core/study/comparison.h"

#include <algorithm>

namespace lehr {

std::vector<TrialPlace> trialsOf(const Study& planned)
{
    std::vector<TrialPlace> places;
    places.reserve(planned.plannedTrials());
    for (int seed = 0; seed < planned.settings.seeds; ++seed) {
        for (std::size_t index = 0; index < planned.partCount() * planned.entries.size(); ++index)
            places.push_back({index / planned.entries.size(), index % planned.entries.size(), seed});
    }
    return places;
}

Study runSingleTrial(const Project& project, const Study& planned, const TrialPlace& place)
{
    Study study = planned.part(place.part);
    study.further.clear();
    study.entries = {study.entries.at(place.entry)};
    // The runner leaves out the seeds that have ended.
    for (int seed = 0; seed < study.settings.seeds; ++seed) {
        if (seed != place.seed)
            study.entries.front().trials.push_back({seed, "It runs elsewhere."});
    }
    study = runStudy(partsOf(project).at(place.part).project, std::move(study));
    std::erase_if(study.entries.front().trials, [&](const Trial& trial) { return trial.seed != place.seed; });
    return study;
}

void addSingleTrial(Study& study, const TrialPlace& place, const Study& result)
{
    Study& part = place.part == 0 ? study : study.further.at(place.part - 1);
    StudyEntry& entry = part.entries.at(place.entry);
    const StudyEntry& done = result.entries.at(0);
    const auto later = std::ranges::upper_bound(entry.trials, place.seed, {}, &Trial::seed);
    if (done.run && std::none_of(entry.trials.begin(), later, [](const Trial& trial) { return trial.failure.empty(); }))
        entry.run = done.run;
    entry.trials.insert(later, done.trials.at(0));
    entry.moves = done.moves;
    part.trainingRows = result.trainingRows;
    part.validationRows = result.validationRows;
    addWarnings(part.warnings, result.warnings);
}

} // namespace lehr
