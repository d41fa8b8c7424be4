#include "core/project/lost_work.h"

#include "core/data/text.h"

#include <algorithm>

namespace lehr {

RunList runsLacking(const Project& project, RunList runs)
{
    std::erase_if(runs, [&](const auto& run) {
        return std::ranges::any_of(project.runs, [&](const auto& own) { return isSameRun(*own, *run); });
    });
    return runs;
}

std::vector<std::string> whatWouldBeLost(const Project& earlier, const Project& project, bool isFresh)
{
    std::vector<std::string> lost;
    const std::size_t runs = runsLacking(project, earlier.runs).size();
    if (runs > (isFresh || earlier.runs.size() > project.runs.size() ? 0 : 1))
        lost.push_back(counted(runs, "run"));
    const auto losesStudy = [&](std::shared_ptr<const Study> Project::* slot) {
        const auto& [before, after] = std::pair(earlier.*slot, project.*slot);
        return before
               && (!after || after->endedTrials() < before->endedTrials()
                   || (isFresh && after->seconds != before->seconds));
    };
    if (losesStudy(&Project::comparison) || losesStudy(&Project::sizeSearch))
        lost.emplace_back("a study");
    const auto keepsRows = [](const std::shared_ptr<const Table>& table, const Table& before) {
        return table && haveSameCells(*table, before);
    };
    if ((earlier.table && !keepsRows(project.table, *earlier.table))
        || (earlier.testTable && !keepsRows(project.testTable, *earlier.testTable)))
        lost.emplace_back("a table");
    return lost;
}

} // namespace lehr
