#include "core/io/project_saving.h"

#include "core/data/text.h"
#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/project/lost_work.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

namespace lehr {
namespace {

/// They go before this project's own new runs, so that every run that is in the file keeps its number.
std::size_t takeNewRuns(Project& project, const Project& earlier)
{
    const std::size_t count = runsLacking(project, earlier.runs).size();
    const std::shared_ptr<const Run> current = project.current();
    const RunList own = runsLacking(earlier, project.runs);

    project.runs = earlier.runs;
    project.currentRun = earlier.currentRun;
    project.lastRunNumber = earlier.lastRunNumber;
    for (const auto& added : own) {
        auto run = std::make_shared<Run>(*added);
        run->number = ++project.lastRunNumber;
        project.currentRun = added == current ? static_cast<int>(project.runs.size()) : project.currentRun;
        project.runs.push_back(std::move(run));
    }
    return count;
}

/// A second name takes no room on a disk that may be full.
std::filesystem::path keepBackup(const std::filesystem::path& path)
{
    std::filesystem::path backup = freePathBeside(path, "backup");
    std::error_code error;
    std::filesystem::create_hard_link(std::filesystem::canonical(path, error), backup, error);
    if (error)
        saveFile(backup, readFileBytes(path), accessOfFile(path), FileKind::Project);
    return backup;
}

} // namespace

Destination::Destination(std::filesystem::path file, Relation relationToProject)
    : path(std::move(file))
    , relation(relationToProject)
    , fingerprint(fingerprintOfFile(path))
{
}

std::vector<std::string> replaceProject(Project project, const Destination& destination, SavedData data)
{
    const std::filesystem::path& path = destination.path;
    const FolderLock lock(path);
    std::vector<std::string> notes;
    for (const auto& table : {project.table, project.testTable}) {
        if (table && data == SavedData::All && !isStored(*table, data))
            notes.push_back(
                fmt::format("{} is too large for a project file, which notes where it is instead.", table->name));
    }

    const bool hasChanged = fingerprintOfFile(path) != destination.fingerprint;
    std::vector<std::string> lost;
    if (isProjectFile(path) && (hasChanged || destination.relation != Destination::Relation::Edited)) {
        try {
            const Project earlier = loadProject(path);
            const bool takesRuns = hasChanged && destination.relation == Destination::Relation::Extended;
            if (const std::size_t count = takesRuns ? takeNewRuns(project, earlier) : 0; count > 0) {
                notes.push_back(fmt::format("Meanwhile another program added {} to {}, which it keeps.",
                                            counted(count, "run"), pathText(path)));
            }
            Project stored = project;
            for (std::shared_ptr<const Table>* table : {&stored.table, &stored.testTable})
                *table = *table && isStored(**table, data) ? *table : nullptr;
            lost = whatWouldBeLost(earlier, stored, hasChanged);
        } catch (const InputError&) {
            lost = {"a project that this Lehr cannot open"};
        }
    }

    const std::filesystem::path backup = lost.empty() ? std::filesystem::path() : keepBackup(path);
    try {
        saveProject(project, path, data);
    } catch (const InputError&) {
        std::error_code none;
        std::filesystem::remove(backup, none); // The file itself is still there.
        throw;
    }
    if (!lost.empty()) {
        notes.push_back(fmt::format("The earlier {} held {} that the new one lacks, so it is kept as {}.",
                                    pathText(path), fmt::join(lost, " and "), pathText(backup)));
    }
    return notes;
}

std::string rescueModel(const Run& run, const std::filesystem::path& path)
{
    Run light = run;
    light.history.clear();
    light.rows = {.split = run.rows.split};
    std::error_code error;
    const std::filesystem::path elsewhere = std::filesystem::temp_directory_path(error) / path.filename();
    for (const std::filesystem::path& place :
         {std::filesystem::exists(path, error) ? freePathBeside(path, "rescued") : path,
          freePathBeside(elsewhere, "rescued")}) {
        try {
            saveProject(modelAlone(light), place, SavedData::None, privateAccess);
            return fmt::format("The model alone was saved as {}.", pathText(place));
        } catch (const InputError&) {
            continue;
        }
    }
    return "Nor could the model be saved alone.";
}

} // namespace lehr
