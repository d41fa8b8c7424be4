#include <lehr/io.h>

#include "core/io/file_bytes.h"
#include "core/io/project_saving.h"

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
    replaceProject(modelAlone(network.internal()), {path, Destination::Relation::Unrelated}, SavedData::None);
}

} // namespace lehr
