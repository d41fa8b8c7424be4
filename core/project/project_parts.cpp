#include "core/project/project_parts.h"

#include "core/project/json_values.h"
#include "core/project/stored_arrays.h"
#include "core/project/version_1.h"

#include <fmt/format.h>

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

void writeJson(PartWriter& parts, const std::string& name, const StoredJson& json, int indent = -1)
{
    parts.add(name, json.dump(indent, ' ', false, StoredJson::error_handler_t::replace));
}

StoredJson readJson(PartReader& parts, const std::string& name, std::size_t mostBytes = maximumJsonBytes)
{
    const std::string text = parts.read(name, mostBytes);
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

void writeTable(PartWriter& parts, const std::string& folder, const std::shared_ptr<const Table>& table)
{
    if (!table)
        return;
    if (!fitsInProjectFile(*table))
        throw InputError(fmt::format("{} is too large to be stored in a project file.", table->name));
    writeJson(parts, folder + "table.json", toStoredJson(*table));
    writeValues(parts, folder, *table);
}

std::shared_ptr<const Table> readStoredTable(PartReader& parts, const std::string& folder, const FileAccess& access)
{
    auto table = std::make_shared<Table>();
    fromStoredJson(readJson(parts, folder + "table.json", maximumTableJsonBytes), *table, "table");
    readValues(parts, folder, *table);
    table->access = access;
    return table;
}

/// A model's first group lies in the model itself, as its only one did in version 1.
StoredJson runAsJson(const Run& run)
{
    StoredJson stored = toStoredJson(run);
    StoredJson& model = stored["model"];
    model.update(StoredJson(model["groups"][0]));
    model["groups"].erase(0);
    model["more_groups"] = std::move(model["groups"]);
    model.erase("groups");
    return stored;
}

void writeRunParts(PartWriter& parts, const std::string& folder, const Run& run)
{
    writeJson(parts, folder + "history.json", toStoredJson(run.history));
    writeWeights(parts, folder, run.model);
    writeRunRows(parts, folder, run.rows);
    if (run.model.calibration)
        writeJson(parts, folder + "calibration.json", toStoredJson(run.model.calibration));
    if (run.model.domain)
        writeJson(parts, folder + "domain.json", toStoredJson(run.model.domain));
}

std::shared_ptr<Run> readRun(PartReader& parts, const std::string& folder, const StoredJson& stored)
{
    auto run = std::make_shared<Run>();
    fromStoredJson(stored, *run, "runs");
    const StoredJson& model = stored.at("model");
    fromStoredJson(model.value("more_groups", StoredJson::array()), run->model.groups, "more_groups");
    fromStoredJson(model, *run->model.groups.emplace(run->model.groups.begin()), "model");
    fromStoredJson(readJson(parts, folder + "history.json"), run->history, "history");
    if (parts.contains(folder + "calibration.json"))
        fromStoredJson(readJson(parts, folder + "calibration.json"), run->model.calibration, "calibration");
    if (parts.contains(folder + "domain.json"))
        fromStoredJson(readJson(parts, folder + "domain.json"), run->model.domain, "domain");
    readWeights(parts, folder, run->model);
    readRunRows(parts, folder, run->rows);
    readOutOfFold(parts, folder, *run);
    return run;
}

std::string partFolder(const std::string& folder, std::size_t index)
{
    return index == 0 ? folder : folder + "further/" + std::to_string(index - 1) + '/';
}

void writeStudy(PartWriter& parts, const std::string& folder, const std::shared_ptr<const Study>& study)
{
    for (std::size_t number = 0; study && number < study->partCount(); ++number) {
        const Study& part = study->part(number);
        StoredJson stored = toStoredJson(part);
        for (std::size_t index = 0; index < part.entries.size(); ++index) {
            if (const auto& run = part.entries[index].run) {
                stored["entries"][index]["run"] = runAsJson(*run);
                writeRunParts(parts, partFolder(folder, number) + runFolder(index), *run);
            }
        }
        writeJson(parts, partFolder(folder, number) + "study.json", stored);
    }
}

std::shared_ptr<const Study> readStudy(PartReader& parts, const std::string& folder)
{
    std::shared_ptr<Study> study;
    for (std::size_t number = 0; parts.contains(partFolder(folder, number) + "study.json"); ++number) {
        const StoredJson stored = readJson(parts, partFolder(folder, number) + "study.json");
        Study& part = study ? study->further.emplace_back() : *(study = std::make_shared<Study>());
        fromStoredJson(stored, part, "study");
        for (std::size_t index = 0; index < part.entries.size(); ++index) {
            if (const StoredJson& entry = stored.at("entries").at(index); entry.contains("run"))
                part.entries[index].run = readRun(parts, partFolder(folder, number) + runFolder(index), entry["run"]);
        }
    }
    return study;
}

Project readParts(PartReader& parts, const FileAccess& access)
{
    const StoredJson manifest = parts.contains("manifest.json") ? readJson(parts, "manifest.json") : StoredJson();
    if (!manifest.contains("format") || manifest["format"] != "lehr")
        throw InputError("it is not a .lehr file");
    const auto version = manifest.at("version").get<double>();
    if (version > formatVersion) {
        throw InputError(
            fmt::format("it comes from a newer Lehr (format {}; this one reads up to {})", version, formatVersion));
    }

    Project project;
    fromStoredJson(manifest, project, "manifest");
    for (const StoredJson& stored : manifest.at("runs")) {
        const std::shared_ptr<Run> run = readRun(parts, runFolder(project.runs.size()), stored);
        project.runs.push_back(run);
        if (version == 1) // Its runs were numbered by their places.
            run->number = ++project.lastRunNumber;
    }
    if (project.lastRunNumber < 0 || project.lastRunNumber > 1'000'000'000)
        throw InputError("it has a wrong number for its last run");
    project.comparison = readStudy(parts, "comparison/");
    project.sizeSearch = readStudy(parts, "size_search/");
    if (project.currentRun < -1 || project.currentRun >= std::ssize(project.runs))
        throw InputError("its current run is not among its runs");
    if (manifest.value("has_table", false))
        project.table = readStoredTable(parts, "table/", access);
    if (manifest.value("has_test_table", false))
        project.testTable = readStoredTable(parts, "test_table/", access);
    if (version == 1)
        convertVersion1(project);
    return project;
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

void writeProject(PartWriter& parts, const Project& project)
{
    StoredJson manifest = toStoredJson(project);
    manifest["format"] = "lehr";
    manifest["version"] = formatVersion;
    manifest["has_table"] = project.table != nullptr;
    manifest["has_test_table"] = project.testTable != nullptr;
    manifest["runs"] = StoredJson::array();
    for (const auto& run : project.runs)
        manifest["runs"].push_back(runAsJson(*run));
    writeJson(parts, "manifest.json", manifest, 1);

    for (std::size_t index = 0; index < project.runs.size(); ++index) {
        writeRunParts(parts, runFolder(index), *project.runs[index]);
        if (project.table) // Good predictions give the target's column away, so they go only where the rows go.
            writeOutOfFold(parts, runFolder(index), project.runs[index]->outOfFold);
    }
    writeStudy(parts, "comparison/", project.comparison);
    writeStudy(parts, "size_search/", project.sizeSearch);
    writeTable(parts, "table/", project.table);
    writeTable(parts, "test_table/", project.testTable);
}

Project readProject(PartReader& parts, const FileAccess& access)
{
    try {
        return readParts(parts, access);
    } catch (const StoredJson::exception&) {
        throw InputError("its description is damaged");
    }
}

} // namespace lehr
