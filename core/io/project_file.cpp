#include "core/io/project_file.h"

#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/io/zip_reader.h"
#include "core/io/zip_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lehr {
namespace {

/// Between absolute paths and those from the project file's folder.
template <typename Change>
void changeLinkPaths(Project& project, Change change)
{
    for (std::optional<TableLink>* link : {&project.tableLink, &project.testTableLink}) {
        if (*link)
            (*link)->path = change((*link)->path);
        if (*link && (*link)->reading.labels)
            (*link)->reading.labels = change(*(*link)->reading.labels);
        for (const auto list : {&ReadingOptions::appended, &ReadingOptions::beside}) {
            for (std::string& file : *link ? std::span((*link)->reading.*list) : std::span<std::string>())
                file = change(file).generic_string();
        }
    }
}

std::filesystem::path folderOfProject(const std::filesystem::path& path)
{
    std::error_code unreachable; // Then reading or writing it fails, with the cause.
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unreachable), unreachable).parent_path();
}

/// With only the tables that are to be stored, and links from `folder`.
Project asStored(Project project, const std::filesystem::path& folder, SavedData data)
{
    for (const auto& [table, link] :
         {std::pair{&project.table, &project.tableLink}, {&project.testTable, &project.testTableLink}}) {
        if (*table || data == SavedData::None)
            *link = data == SavedData::None ? std::nullopt : (*table)->link;
        if (*table && !isStored(**table, data))
            table->reset();
    }
    changeLinkPaths(project, [&](const std::filesystem::path& path) {
        return (folderOfProject(path.parent_path() / "table") / path.filename()).lexically_proximate(folder);
    });
    return project;
}

/// `failure` starts the message of any fault.
Project parseProject(std::string_view bytes, const std::filesystem::path& path, const std::string& failure)
{
    try {
        if (!isZip(bytes))
            throw InputError(bytes.empty() ? "it is empty" : "it is not a .lehr file");
        ZipReader zip(bytes, maximumFileBytes);
        Project project = readProject(zip, accessOfFile(path));
        const auto anchor = [&](const std::filesystem::path& link) {
            return (folderOfProject(path) / link).lexically_normal();
        };
        changeLinkPaths(project, anchor);
        for (const auto& [table, link] :
             {std::pair{&project.table, &project.tableLink}, {&project.testTable, &project.testTableLink}}) {
            // It was made just now, and nothing else has it yet.
            if (*table)
                std::const_pointer_cast<Table>(*table)->link = std::exchange(*link, std::nullopt);
        }
        return project;
    } catch (const InputError& error) {
        const std::string_view cause = error.what();
        throw InputError(fmt::format("{}: {}{}", failure, cause, cause.ends_with('.') ? "" : "."));
    }
}

} // namespace

bool isStored(const Table& table, SavedData data)
{
    if (data == SavedData::None || (data == SavedData::Own && table.isFromOutside))
        return false;
    return !table.link || fitsInProjectFile(table);
}

void saveProject(const Project& project, const std::filesystem::path& path, SavedData data, const FileAccess& access)
{
    const Project stored = asStored(project, folderOfProject(path), data);
    ZipWriter zip;
    writeProject(zip, stored);
    const std::string_view bytes = zip.finish();
    parseProject(bytes, path, fmt::format("Cannot write {}, which could not be opened again", pathText(path)));
    FileAccess allowed = access;
    for (const auto& table : {stored.table, stored.testTable})
        allowed = table ? narrowerAccess(allowed, table->access) : allowed;
    saveFile(path, bytes, allowed, FileKind::Project);
}

Project loadProject(const std::filesystem::path& path)
{
    return parseProject(readFileBytes(path), path, "Cannot open " + pathText(path));
}

} // namespace lehr
