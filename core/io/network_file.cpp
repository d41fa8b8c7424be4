#include <lehr/io.h>

#include "core/io/file_bytes.h"
#include "core/io/project_file.h"

namespace lehr {

Network load(const std::filesystem::path& path)
{
    const Project project = loadProject(path);
    if (project.currentRun < 0)
        throw InputError(pathText(path) + " holds no trained model yet. Train it first.");
    return Network(project.runs[project.currentRun]);
}

void save(const Network& network, const std::filesystem::path& path)
{
    const std::shared_ptr<const Run>& run = network.internal();
    saveProject({.data = run->data, .design = run->design, .options = run->options, .runs = {run}, .currentRun = 0},
                path);
}

} // namespace lehr
