#include "core/model/project.h"

#include "core/model/verdict.h"

namespace lehr {

void addRun(Project& project, std::shared_ptr<const Run> run)
{
    const std::shared_ptr<const Run> current = project.current();
    if (!current || hasFailed(*current) || (hasTrained(*run) && !hasFailed(*run)))
        project.currentRun = static_cast<int>(project.runs.size());
    project.runs.push_back(std::move(run));
}

Project modelAlone(std::shared_ptr<const Run> run)
{
    return {
        .data = run->data, .design = run->design, .options = run->options, .runs = {std::move(run)}, .currentRun = 0};
}

Dataset datasetOfRun(const Project& project, const Run& run)
{
    return restoreDataset(run.rows, run.model.encoding, project.table, project.testTable);
}

} // namespace lehr
