#include "core/insight/side_by_side.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

std::string errorCell(double error, bool isRate, int digits)
{
    return std::isnan(error) ? "-"
           : isRate          ? fmt::format("{:.1f}%", 100 * error)
                             : fmt::format("{:.{}g}", error, digits);
}

} // namespace

SideBySide::Cells SideBySide::scoreCells() const
{
    const bool isRate = runs.front().metrics.targets.empty();
    Cells cells{{"Run",
                 isRate                                    ? "Wrong"
                 : runs.front().metrics.targets.size() > 1 ? "Pooled RMSE"
                                                           : "RMSE",
                 isRate ? "Log loss" : "Worst", "Weights", "Multiply-adds", "Trained"}};
    for (const auto& [run, metrics, error] : runs) {
        cells.push_back(
            {fmt::format("{}{}{}", run->number, run->name.empty() ? "" : " ", run->name), errorCell(error, isRate, 4),
             errorCell(isRate ? metrics.logLoss : metrics.overall.maxError, false, 4),
             std::to_string(run->model.weightCount()), std::to_string(run->model.multiplyAddCount()), dayOf(*run)});
    }
    return cells;
}

SideBySide::Cells SideBySide::pairCells() const
{
    const bool isRate = runs.front().metrics.targets.empty();
    Cells cells{{"Pair", "Error is higher by", "95% interval", "Beyond chance"}};
    for (const PairedDifference& pair : pairs) {
        cells.push_back(
            {fmt::format("run {} against run {}", runs[pair.first].run->number, runs[pair.second].run->number),
             errorCell(pair.difference, isRate, 3),
             fmt::format("{} to {}", errorCell(pair.low, isRate, 3), errorCell(pair.high, isRate, 3)),
             pair.isClear() ? "yes" : "no"});
    }
    return cells;
}

SideBySide::Cells SideBySide::differenceCells() const
{
    Cells cells{{"What differs"}};
    for (const RunOnRows& each : runs)
        cells.front().push_back(fmt::format("Run {}", each.run->number));
    for (const auto& [label, values] : differences) {
        cells.push_back(values);
        cells.back().insert(cells.back().begin(), label);
    }
    return cells;
}

} // namespace lehr
