#include "core/io/project_file.h"

#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/io/project/json_values.h"
#include "core/io/project/stored_arrays.h"
#include "core/io/project/version_1.h"

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

constexpr int formatVersion = 2;
constexpr std::size_t maximumJsonBytes = 64 << 20;
constexpr std::size_t maximumJsonValues = 10'000'000;
constexpr std::size_t maximumTableJsonBytes = 512 << 20; // It holds the labels, which may be free text.

std::string runFolder(std::size_t index)
{
    return fmt::format("runs/{}/", index);
}

void writeJson(ZipWriter& zip, const std::string& name, const StoredJson& json, int indent = -1)
{
    zip.add(name, json.dump(indent, ' ', false, StoredJson::error_handler_t::replace));
}

StoredJson readJson(ZipReader& zip, const std::string& name, std::size_t mostBytes = maximumJsonBytes)
{
    const std::string text = zip.read(name, mostBytes);
    std::size_t values = 0;
    for (bool isInString = false, isEscaped = false; const char c : text) {
        isInString ^= c == '"' && !isEscaped;
        isEscaped = c == '\\' && !isEscaped;
        values += !isInString && (c == ',' || c == '[' || c == '{') ? 1 : 0;
    }
    if (values > maximumJsonValues)
        throw InputError(fmt::format("its part {} is too large", inQuotes(name)));
    return StoredJson::parse(text);
}

void writeTable(ZipWriter& zip, const std::string& folder, const std::shared_ptr<const Table>& table)
{
    if (!table)
        return;
    if (!fitsInProjectFile(*table))
        throw InputError(fmt::format("{} is too large to be stored in a project file.", table->name));
    writeJson(zip, folder + "table.json", toStoredJson(*table));
    writeValues(zip, folder, *table);
}

std::shared_ptr<const Table> readStoredTable(ZipReader& zip, const std::string& folder, std::optional<TableLink>& link,
                                             const FileAccess& access)
{
    auto table = std::make_shared<Table>();
    fromStoredJson(readJson(zip, folder + "table.json", maximumTableJsonBytes), *table, "table");
    readValues(zip, folder, *table);
    table->link = std::exchange(link, std::nullopt);
    table->access = access;
    return table;
}

void writeRunParts(ZipWriter& zip, const std::string& folder, const Run& run)
{
    writeJson(zip, folder + "history.json", toStoredJson(run.history));
    writeWeights(zip, folder, run.model);
    writeRunRows(zip, folder, run.rows);
}

std::shared_ptr<const Run> readRun(ZipReader& zip, const std::string& folder, const StoredJson& stored)
{
    auto run = std::make_shared<Run>();
    fromStoredJson(stored, *run, "runs");
    fromStoredJson(readJson(zip, folder + "history.json"), run->history, "history");
    readWeights(zip, folder, run->model);
    readRunRows(zip, folder, run->rows);
    return run;
}

void writeStudy(ZipWriter& zip, const std::string& folder, const std::shared_ptr<const Study>& study)
{
    if (!study)
        return;
    StoredJson stored = toStoredJson(*study);
    for (std::size_t index = 0; index < study->entries.size(); ++index) {
        if (const auto& run = study->entries[index].run) {
            stored["entries"][index]["run"] = toStoredJson(*run);
            writeRunParts(zip, folder + runFolder(index), *run);
        }
    }
    writeJson(zip, folder + "study.json", stored);
}

std::shared_ptr<const Study> readStudy(ZipReader& zip, const std::string& folder)
{
    if (!zip.contains(folder + "study.json"))
        return nullptr;
    const StoredJson stored = readJson(zip, folder + "study.json");
    auto study = std::make_shared<Study>();
    fromStoredJson(stored, *study, "study");
    for (std::size_t index = 0; index < study->entries.size(); ++index) {
        if (const StoredJson& entry = stored.at("entries").at(index); entry.contains("run"))
            study->entries[index].run = readRun(zip, folder + runFolder(index), entry["run"]);
    }
    return study;
}

/// Between absolute paths and those from the project file's folder.
template <typename Change>
void changeLinkPaths(Project& project, Change change)
{
    for (std::optional<TableLink>* link : {&project.tableLink, &project.testTableLink}) {
        if (*link)
            (*link)->path = change((*link)->path);
        if (*link && (*link)->reading.labels)
            (*link)->reading.labels = change(*(*link)->reading.labels);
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

void writeProject(ZipWriter& zip, const Project& project)
{
    StoredJson manifest = toStoredJson(project);
    manifest["format"] = "lehr";
    manifest["version"] = formatVersion;
    manifest["has_table"] = project.table != nullptr;
    manifest["has_test_table"] = project.testTable != nullptr;
    manifest["runs"] = StoredJson::array();
    for (const auto& run : project.runs)
        manifest["runs"].push_back(toStoredJson(*run));
    writeJson(zip, "manifest.json", manifest, 1);

    for (std::size_t index = 0; index < project.runs.size(); ++index)
        writeRunParts(zip, runFolder(index), *project.runs[index]);
    writeStudy(zip, "comparison/", project.comparison);
    writeStudy(zip, "size_search/", project.sizeSearch);
    writeTable(zip, "table/", project.table);
    writeTable(zip, "test_table/", project.testTable);
}

Project readProject(std::string_view bytes, const std::filesystem::path& path)
{
    if (!isZip(bytes))
        throw InputError(bytes.empty() ? "it is empty" : "it is not a .lehr file");
    ZipReader zip(bytes, maximumFileBytes);
    const StoredJson manifest = zip.contains("manifest.json") ? readJson(zip, "manifest.json") : StoredJson();
    if (!manifest.contains("format") || manifest["format"] != "lehr")
        throw InputError("it is not a .lehr file");
    const auto version = manifest.at("version").get<double>();
    if (version > formatVersion) {
        throw InputError(
            fmt::format("it comes from a newer Lehr (format {}; this one reads up to {})", version, formatVersion));
    }

    Project project;
    fromStoredJson(manifest, project, "manifest");
    changeLinkPaths(
        project, [&](const std::filesystem::path& link) { return (folderOfProject(path) / link).lexically_normal(); });
    for (const StoredJson& stored : manifest.at("runs"))
        project.runs.push_back(readRun(zip, runFolder(project.runs.size()), stored));
    project.comparison = readStudy(zip, "comparison/");
    project.sizeSearch = readStudy(zip, "size_search/");
    if (project.currentRun < -1 || project.currentRun >= std::ssize(project.runs))
        throw InputError("its current run is not among its runs");
    if (manifest.value("has_table", false))
        project.table = readStoredTable(zip, "table/", project.tableLink, accessOfFile(path));
    if (manifest.value("has_test_table", false))
        project.testTable = readStoredTable(zip, "test_table/", project.testTableLink, accessOfFile(path));
    if (version == 1)
        convertVersion1(project);
    return project;
}

/// `failure` starts the message of any fault.
Project parseProject(std::string_view bytes, const std::filesystem::path& path, const std::string& failure)
{
    try {
        return readProject(bytes, path);
    } catch (const InputError& error) {
        const std::string_view cause = error.what();
        throw InputError(fmt::format("{}: {}{}", failure, cause, cause.ends_with('.') ? "" : "."));
    } catch (const StoredJson::exception&) {
        throw InputError(failure + ": its description is damaged.");
    }
}

} // namespace

bool fitsInProjectFile(const Table& table)
{
    std::size_t labelBytes = 0;
    std::size_t jsonValues = 0;
    for (const Column& column : table.columns) {
        for (const std::string& label : column.labels)
            labelBytes += label.size() + 3;
        jsonValues += column.labels.size() + 3 * column.spellings.size() + 50;
    }
    return table.rowCount() * table.columns.size() <= maximumSavedCells && 2 * labelBytes <= maximumTableJsonBytes
           && jsonValues < maximumJsonValues;
}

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
