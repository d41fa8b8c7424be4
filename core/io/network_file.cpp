#include <lehr/io.h>

#include "core/io/file_bytes.h"
#include "core/io/project_saving.h"
#include "core/io/table_reader.h"
#include "core/settings/setting_text.h"

namespace lehr {

namespace {

Data loadDataFor(const std::filesystem::path& path, const Encoding* model, const NamedSettings& reading)
{
    RunSettings settings;
    applySettings(settings, givenSettings(reading));
    if (settings.data != DataOptions() || settings.design != NetworkDesign() || settings.options != TrainingOptions())
        throw InputError("Only the settings for reading a file go to loadData(). Give the others to train().");
    return Data(readTable(path, settings.reading, {model}).table);
}

} // namespace

Data loadData(const std::filesystem::path& path, const NamedSettings& reading)
{
    return loadDataFor(path, nullptr, reading);
}

Data loadData(const std::filesystem::path& path, const Network& network, const NamedSettings& reading)
{
    return loadDataFor(path, &network.internal()->model.encoding, reading);
}

Network load(const std::filesystem::path& path)
{
    const Project project = loadProject(path);
    if (project.currentRun < 0)
        throw InputError(pathText(path) + " holds no trained model yet. Train it first.");
    return Network(project.runs[project.currentRun]);
}

void save(const Network& network, const std::filesystem::path& path)
{
    replaceProject(modelAlone(*network.internal()), {path, Destination::Relation::Unrelated}, SavedData::None);
}

} // namespace lehr
