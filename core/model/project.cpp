#include "core/model/project.h"

#include "core/data/column_units.h"
#include "core/model/verdict.h"

#include <fmt/format.h>

namespace lehr {

EncodingRules encodingRules(const Project& project)
{
    return {project.design.scalesTargets(), isAutomatic(project.design, project.options)};
}

void addRun(Project& project, Run run)
{
    run.number = ++project.lastRunNumber;
    const std::shared_ptr<const Run> current = project.current();
    if (!current || hasFailed(*current) || (hasTrained(run) && !hasFailed(run))) {
        project.currentRun = static_cast<int>(project.runs.size());
    } else if (hasFailed(run)) {
        run.summary.warnings.push_back(
            {"kept-model",
             fmt::format("Run {} failed, so the project keeps run {} as its model.", run.number, current->number),
             {},
             Remedy{"To use the failed run", "run", std::to_string(run.number)}});
    }
    project.runs.push_back(std::make_shared<const Run>(std::move(run)));
}

void removeRun(Project& project, int index)
{
    project.runs.erase(project.runs.begin() + index);
    if (project.currentRun > index || project.currentRun == std::ssize(project.runs))
        --project.currentRun;
}

void relabelRuns(Project& project)
{
    for (std::shared_ptr<const Run>& stored : project.runs) {
        if (stored->data.units == project.data.units)
            continue;
        auto run = std::make_shared<Run>(*stored);
        run->data.units = project.data.units;
        applyUnits(run->model.encoding, project.data.units, project.table.get());
        stored = std::move(run);
    }
}

int indexOfRun(const Project& project, int number)
{
    const auto found = std::ranges::find_if(project.runs, [&](const auto& run) { return run->number == number; });
    return found == project.runs.end() ? -1 : static_cast<int>(found - project.runs.begin());
}

Project modelAlone(Run run)
{
    Project project{.data = run.data, .design = run.design, .options = run.options};
    project.lastRunNumber = std::max(run.number - 1, 0);
    addRun(project, std::move(run));
    return project;
}

Dataset datasetOfRun(const Project& project, const Run& run)
{
    return restoreDataset(run.rows, run.model.encoding, project.table, project.testTable);
}

} // namespace lehr
