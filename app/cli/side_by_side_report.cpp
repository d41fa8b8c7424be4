#include "app/cli/side_by_side_report.h"

#include "app/cli/report.h"
#include "app/cli/text_table.h"
#include "core/insight/drift.h"

#include <fmt/format.h>

namespace lehr::cli {

std::string sideBySideText(const SideBySide& sides)
{
    std::string text = sides.rows + "\n\n" + aligned(sides.scoreCells());
    for (const TextTable& table : {sides.pairCells(), sides.differenceCells()})
        text += table.size() > 1 ? '\n' + aligned(table) : "";
    return fmt::format("{}\n{}\n", text, sides.verdict);
}

Json sideBySideJson(const SideBySide& sides)
{
    const auto numberOf = [&](std::size_t place) { return sides.runs[place].run->number; };
    Json json{{"rows", sides.runs.front().metrics.rows},
              {"best", numberOf(sides.best)},
              {"verdict", sides.verdict},
              {"pairs", Json::array()},
              {"differences", Json::array()}};
    for (const auto& [run, metrics, error] : sides.runs) {
        const Metrics* own = unseenScoresOf(*run);
        const std::optional<bool> hasDrifted = own ? hasErrorGrown(*own, metrics) : std::nullopt;
        Json entry{{"run", run->number},
                   {"name", run->name},
                   {"weights", run->model.weightCount()},
                   {"multiply_adds", run->model.multiplyAddCount()},
                   {"excluded_rows", run->summary.scores.excludedRows},
                   {"drifted", hasDrifted ? Json(*hasDrifted) : Json()}};
        entry.update(metricsJson(metrics, run->model.encoding));
        json["runs"].push_back(std::move(entry));
    }
    for (const PairedDifference& pair : sides.pairs)
        json["pairs"].push_back({{"run", numberOf(pair.first)},
                                 {"against", numberOf(pair.second)},
                                 {"difference", pair.difference},
                                 {"low", pair.low},
                                 {"high", pair.high},
                                 {"clear", pair.isClear()}});
    for (const auto& [label, values] : sides.differences)
        json["differences"].push_back({{"setting", label}, {"values", values}});
    return json;
}

} // namespace lehr::cli
