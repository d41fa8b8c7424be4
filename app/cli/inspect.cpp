#include "app/cli/command.h"
#include "app/cli/files.h"
#include "app/cli/report.h"
#include "core/data/column_summary.h"
#include "core/data/levels.h"
#include "core/data/text.h"
#include "core/io/file_bytes.h"
#include "core/io/linked_tables.h"
#include "core/model/names.h"
#include "core/model/verdict.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lehr::cli {
namespace {

struct Description {
    std::string text;
    Json json = Json::object();
};

Description describeColumns(const Table& table)
{
    TextTable lines{{"", "Column", "Type", "Missing", "Minimum", "Maximum", "Mean"}};
    Json columns = Json::array();
    for (const Column& column : table.columns) {
        const ColumnSummary summary = summarise(column, 0);
        std::vector<std::string> cells{std::to_string(lines.size()), column.name, std::string(nameOf(column.type)),
                                       std::to_string(summary.missing)};
        if (column.hasLabels()) {
            cells.push_back(quotedList(column.labels));
        } else {
            for (const double value : {summary.minimum, summary.maximum, summary.mean})
                cells.push_back(column.type == ColumnType::Time ? column.text(value) : numberCell(value));
        }
        lines.push_back(cells);
        columns.push_back({{"name", column.name},
                           {"type", nameOf(column.type)},
                           {"missing", summary.missing},
                           {"min", summary.minimum},
                           {"max", summary.maximum},
                           {"mean", summary.mean}});
        if (column.type == ColumnType::Category) {
            std::vector<std::string> levels = column.labels;
            sortLevels(levels);
            columns.back()["levels"] = levels;
        }
    }
    return {fmt::format("{}: {}, {}\n\n{}", table.name, counted(table.rowCount(), "row"),
                        counted(table.columns.size(), "column"), aligned(lines)),
            {{"rows", table.rowCount()}, {"columns", columns}}};
}

Description describeReading(const Reading& reading, Console& console)
{
    const std::string separator(1, reading.used.separator.value());
    const std::string decimal(1, reading.used.decimal.value());
    const std::string& encoding = reading.used.encoding.value();
    const int headerLine = reading.used.headerLine.value();

    Description description = describeColumns(reading.table);
    description.json["doubts"] = Json::array();
    for (const Doubt& doubt : reading.table.doubts) {
        console.warn(doubt.text);
        description.json["doubts"].push_back(doubt.text);
    }
    description.text += fmt::format("\nRead with --separator '{}' --decimal '{}' --encoding {} --header-line {}\n",
                                    separator == "\t" ? "tab" : separator, decimal, encoding, headerLine);
    description.json["reading"] = {{"separator", separator},
                                   {"decimal", decimal},
                                   {"encoding", encoding},
                                   {"header_line", headerLine},
                                   {"date_order", nameOf(reading.used.dateOrder.value())}};
    if (reading.used.sheet) {
        description.text += fmt::format("Sheet {}, of {}\n", inQuotes(*reading.used.sheet), quotedList(reading.sheets));
        description.json["reading"]["sheet"] = *reading.used.sheet;
        description.json["sheets"] = reading.sheets;
    }
    return description;
}

std::string runsText(const Project& project)
{
    TextTable table{{"Run", "Name", "Network", "Outcome", "Score", ""}};
    for (const auto& run : project.runs) {
        table.push_back({std::to_string(run->number), run->name, run->model.lead().topology.shape(),
                         std::string(nameOf(run->summary.outcome)), briefScore(*run),
                         run == project.current() ? "the model" : ""});
    }
    return project.runs.size() > 1 ? aligned(table) + '\n' : "";
}

Description describeProject(Project project, Console& console)
{
    const std::optional<TableLink> link = project.tableLink;
    Description description{"Saved without its data.\n", {{"rows", nullptr}, {"columns", Json::array()}}};
    try {
        readLinkedTable(project);
    } catch (const InputError& error) {
        console.warn(error.what());
    }
    if (project.table)
        description = describeColumns(*project.table);
    if (link && project.table)
        description.text += fmt::format("\nThe project holds no rows. These are read from {}.\n", pathText(link->path));
    description.json["holds_rows"] = project.table && !link;
    description.json["runs"] = project.runs.size();
    description.json["model"] = nullptr;
    if (project.currentRun < 0) {
        description.text += "\nNo model has been trained yet.\n";
        return description;
    }
    const Run& run = *project.runs.at(project.currentRun);
    description.text += fmt::format("\nThe model is run {}. The project has {}.\n\n{}{}\n{}", run.number,
                                    counted(project.runs.size(), "run"), runsText(project),
                                    networkText(run.model.encoding, &run.model.lead().topology), runText(run));
    description.json["model"] = runJson(run);
    console.warn(scoreWarnings(run));
    return description;
}

ExitStatus runInspect(const Arguments& arguments, Console& console)
{
    const Argument& file = arguments.at("FILE");
    const auto [text, json] = namesProject(file)
                                  ? describeProject(loadProjectArgument(file, arguments), console)
                                  : describeReading(readTableArgument(file, arguments, console), console);
    console.finish(text, json);
    return ExitStatus::Done;
}

} // namespace

Command inspectCommand()
{
    return {"inspect",
            "Show how a table is read, or what a .lehr file holds.",
            {"inspect measurements.csv", "inspect export.txt --separator ';' --decimal ,", "inspect model.lehr --json"},
            {{"Options", {{"FILE", "", "A table or a .lehr file", Presence::Required}, runOption()}}, readingOptions()},
            runInspect};
}

} // namespace lehr::cli
