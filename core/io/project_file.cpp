#include "core/io/project_file.h"

#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/io/project/json_values.h"
#include "core/io/project/stored_arrays.h"

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

constexpr int formatVersion = 1;
constexpr std::size_t maximumJsonBytes = 64 << 20;
constexpr std::size_t maximumJsonValues = 10'000'000;
constexpr std::size_t maximumSavedLabelBytes = 8 << 20;

std::string runFolder(std::size_t index)
{
    return fmt::format("runs/{}/", index);
}

void writeJson(ZipWriter& zip, const std::string& name, const StoredJson& json, int indent = -1)
{
    zip.add(name, json.dump(indent, ' ', false, StoredJson::error_handler_t::replace));
}

StoredJson readJson(ZipReader& zip, const std::string& name)
{
    const std::string text = zip.read(name, maximumJsonBytes);
    const auto startsValue = [](char c) { return c == ',' || c == '[' || c == '{'; };
    if (std::cmp_greater(std::ranges::count_if(text, startsValue), maximumJsonValues))
        throw InputError(fmt::format("its part {} is too large", inQuotes(name)));
    return StoredJson::parse(text);
}

void writeTable(ZipWriter& zip, const std::string& folder, const std::shared_ptr<const Table>& table)
{
    if (!table)
        return;
    writeJson(zip, folder + "table.json", toStoredJson(*table));
    writeValues(zip, folder, *table);
}

std::shared_ptr<const Table> readStoredTable(ZipReader& zip, const std::string& folder)
{
    auto table = std::make_shared<Table>();
    fromStoredJson(readJson(zip, folder + "table.json"), *table, "table");
    readValues(zip, folder, *table);
    return table;
}

void writeRunParts(ZipWriter& zip, const std::string& folder, const Run& run)
{
    writeJson(zip, folder + "history.json", toStoredJson(run.history));
    writeWeights(zip, folder, run.model);
}

std::shared_ptr<const Run> readRun(ZipReader& zip, const std::string& folder, const StoredJson& stored)
{
    auto run = std::make_shared<Run>();
    fromStoredJson(stored, *run, "runs");
    fromStoredJson(readJson(zip, folder + "history.json"), run->history, "history");
    readWeights(zip, folder, run->model);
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

void writeProject(ZipWriter& zip, const Project& project, bool withData)
{
    StoredJson manifest = toStoredJson(project);
    manifest["format"] = "lehr";
    manifest["version"] = formatVersion;
    manifest["has_table"] = withData && project.table;
    manifest["has_test_table"] = withData && project.testTable;
    manifest["runs"] = StoredJson::array();
    for (const auto& run : project.runs)
        manifest["runs"].push_back(toStoredJson(*run));
    writeJson(zip, "manifest.json", manifest, 1);

    for (std::size_t index = 0; index < project.runs.size(); ++index)
        writeRunParts(zip, runFolder(index), *project.runs[index]);
    writeStudy(zip, "comparison/", project.comparison);
    writeStudy(zip, "size_search/", project.sizeSearch);
    if (withData) {
        writeTable(zip, "table/", project.table);
        writeTable(zip, "test_table/", project.testTable);
    }
}

Project readProject(std::string_view bytes)
{
    if (!isZip(bytes))
        throw InputError(bytes.empty() ? "it is empty" : "it is not a .lehr file");
    ZipReader zip(bytes, maximumFileBytes);
    const StoredJson manifest = zip.contains("manifest.json") ? readJson(zip, "manifest.json") : StoredJson();
    if (!manifest.contains("format") || manifest["format"] != "lehr")
        throw InputError("it is not a .lehr file");
    if (const auto version = manifest.at("version").get<double>(); version > formatVersion) {
        throw InputError(
            fmt::format("it comes from a newer Lehr (format {}; this one reads up to {})", version, formatVersion));
    }

    Project project;
    fromStoredJson(manifest, project, "manifest");
    for (const StoredJson& stored : manifest.at("runs"))
        project.runs.push_back(readRun(zip, runFolder(project.runs.size()), stored));
    project.comparison = readStudy(zip, "comparison/");
    project.sizeSearch = readStudy(zip, "size_search/");
    if (project.currentRun < -1 || project.currentRun >= std::ssize(project.runs))
        throw InputError("its current run is not among its runs");
    if (manifest.value("has_table", false))
        project.table = readStoredTable(zip, "table/");
    if (manifest.value("has_test_table", false))
        project.testTable = readStoredTable(zip, "test_table/");
    return project;
}

/// `failure` starts the message of any fault.
Project parseProject(std::string_view bytes, const std::string& failure)
{
    try {
        return readProject(bytes);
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
    for (const Column& column : table.columns) {
        for (const std::string& label : column.labels)
            labelBytes += label.size() + 1;
        for (const auto& [value, spelling] : column.spellings)
            labelBytes += spelling.size() + sizeof value;
    }
    return table.rowCount() * table.columns.size() <= maximumSavedCells && labelBytes <= maximumSavedLabelBytes;
}

void saveProject(const Project& project, const std::filesystem::path& path, SavedData data)
{
    const auto fits = [](const std::shared_ptr<const Table>& table) { return !table || fitsInProjectFile(*table); };
    ZipWriter zip;
    writeProject(zip, project, data == SavedData::Include && fits(project.table) && fits(project.testTable));
    const std::string_view bytes = zip.finish();
    parseProject(bytes, fmt::format("Cannot write {}, which could not be opened again", pathText(path)));
    saveFile(path, bytes);
}

Project loadProject(const std::filesystem::path& path)
{
    return parseProject(readFileBytes(path), "Cannot open " + pathText(path));
}

} // namespace lehr
