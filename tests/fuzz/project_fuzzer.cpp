#include "core/compute/apply_model.h"
#include "core/io/project_file.h"
#include "core/model/prediction.h"

#include <QTemporaryFile>

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    QTemporaryFile file;
    if (!file.open() || file.write(reinterpret_cast<const char*>(data), static_cast<qint64>(size)) < 0 || !file.flush())
        qFatal("Cannot write a temporary file.");
    try {
        // What the reader lets through must be safe to use.
        const lehr::Project project = lehr::loadProject(file.fileName().toStdString());
        if (!project.table)
            return 0;
        for (const auto& run : project.runs) {
            static_cast<void>(lehr::applyModel(run->model, *project.table));
            static_cast<void>(lehr::restoreDataset(run->rows, run->model.encoding, project.table, project.testTable));
        }
        static_cast<void>(lehr::makeDataset(project.table, project.data));
    } catch (const lehr::InputError&) {
        return 0; // The only way in which bad input may fail.
    }
    return 0;
}
