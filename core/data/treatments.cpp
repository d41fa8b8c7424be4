#include "core/data/treatments.h"

#include "core/data/roles.h"
#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lehr {
namespace {

/// "The column "a"", or "Each of "a" and "b"".
std::string subjectOf(const std::vector<std::string>& names)
{
    return (names.size() == 1 ? "The column " : "Each of ") + quotedList(names);
}

} // namespace

std::vector<Treatment> namedTreatments(const Table& table, const DataOptions& options)
{
    const std::vector<bool> logs = namedColumns(table, entriesOf(table, options.logScale));
    const std::vector<double> periods = periodsOf(table, options);
    std::vector<Treatment> treatments(logs.size());
    for (std::size_t column = 0; column < treatments.size(); ++column)
        treatments[column] = {logs[column], periods[column]};
    return treatments;
}

TreatmentChooser::TreatmentChooser(const Table& table, const DataOptions& options, const UsedColumns& columns,
                                   Split& split, Warnings& warnings)
    : m_table(table)
    , m_options(options)
    , m_columns(columns)
    , m_split(split)
    , m_warnings(warnings)
    , m_rows(split.training)
{
    std::ranges::sort(m_rows);
}

bool TreatmentChooser::findClassCodes()
{
    const Column& target = m_table.columns[m_columns.targets.front()];
    if (target.type != ColumnType::Number || !hasFewWholeValues(target, m_rows)
        || !hasNoOrder(target, m_rows, neighbours()))
        return false;
    m_warnings.push_back(
        {"class-codes",
         fmt::format("The numbers in {} follow no order, so they are taken as classes.", inQuotes(target.name)),
         {target.name},
         Remedy{"To predict a quantity", "task", "regression"}});
    return true;
}

void TreatmentChooser::complete(std::vector<Treatment>& treatments, bool areTargetsFree)
{
    std::vector<std::string> logs;
    std::vector<std::string> cycles;
    std::vector<std::string> floors;
    for (const std::size_t index : numbers(areTargetsFree)) {
        const Column& column = m_table.columns[index];
        Treatment& treatment = treatments[index];
        if (treatment.isLog || treatment.period > 0)
            continue;
        treatment.period = m_options.cyclic.empty() ? wrappingPeriod(index) : 0;
        if (treatment.period > 0) {
            cycles.push_back(column.name);
        } else if (m_options.logScale.empty() && spansDecades(column, m_rows)) {
            treatment.isLog = true;
            logs.push_back(column.name);
        } else if (m_options.zeroFloor && isTarget(index) && pilesUpAtZero(column, m_rows)) {
            treatment.hasZeroFloor = true;
            floors.push_back(column.name);
        }
    }
    if (!logs.empty()) {
        m_warnings.push_back({"log-scale",
                              subjectOf(logs) + " spans several powers of ten, so it is modelled on a log scale.", logs,
                              Remedy{"To use plain scales", "log", noColumns}});
    }
    if (!cycles.empty()) {
        m_warnings.push_back({"cyclic",
                              subjectOf(cycles) + " looks like an angle that wraps round, so it is modelled as cyclic.",
                              cycles, Remedy{"To use plain numbers", "cyclic", noColumns}});
    }
    if (!floors.empty()) {
        m_warnings.push_back({"zero-floor",
                              subjectOf(floors) + " is often 0 and never below, so it is never predicted below 0.",
                              floors, Remedy{"To allow negative predictions", "zero-floor", "off"}});
    }
}

RowList TreatmentChooser::dropWildRows(const std::vector<Treatment>& treatments, bool areTargetsNumbers)
{
    std::set<std::uint32_t> wildRows;
    for (const std::size_t index : m_options.dropsWildRows ? numbers(areTargetsNumbers) : std::vector<std::size_t>()) {
        if (treatments[index].isLog || treatments[index].period > 0)
            continue; // Neither lets one value outweigh the rest.
        const Column& column = m_table.columns[index];
        const TameRange range = tameRangeOf(column, m_rows);
        RowList wild;
        const auto addWild = [&](const RowList& rows) {
            std::ranges::copy_if(rows, std::back_inserter(wild), [&](std::uint32_t row) {
                return column.values[row] < range.low || column.values[row] > range.high;
            });
        };
        addWild(m_rows);
        const std::size_t inTraining = wild.size();
        addWild(m_split.heldOut);
        // Many such held-out rows mean that the column has moved on, and the score must show that.
        if (wild.size() - inTraining > mostWildValues(m_split.heldOut.size()))
            wild.resize(inTraining);
        if (wild.empty())
            continue;
        const std::uint32_t first = std::ranges::min(wild);
        m_warnings.push_back(
            {"wild-value",
             fmt::format("Left out {} in which {} lies far outside all its other values ({}row {}: {}).",
                         counted(wild.size(), "row"), inQuotes(column.name), wild.size() > 1 ? "first in " : "",
                         first + 1, column.text(column.values[first])),
             {column.name},
             Remedy{"To keep those rows", "drop-wild", "off"}});
        wildRows.insert(wild.begin(), wild.end());
    }
    for (RowList* rows : {&m_split.training, &m_split.heldOut})
        std::erase_if(*rows, [&](std::uint32_t row) { return wildRows.contains(row); });
    return {wildRows.begin(), wildRows.end()};
}

std::vector<std::size_t> TreatmentChooser::numbers(bool withTargets) const
{
    std::vector<std::size_t> list = m_table.image.pixels() > 0 ? std::vector<std::size_t>() : m_columns.inputs;
    if (withTargets)
        list.insert(list.end(), m_columns.targets.begin(), m_columns.targets.end());
    std::erase_if(list, [&](std::size_t index) {
        return m_columns.isCategory[index] || m_table.columns[index].type != ColumnType::Number;
    });
    return list;
}

bool TreatmentChooser::isTarget(std::size_t column) const
{
    return std::ranges::count(m_columns.targets, column) > 0;
}

const Neighbours& TreatmentChooser::neighbours()
{
    if (!m_neighbours)
        m_neighbours = findNeighbours(m_table, m_columns.inputs, m_rows);
    return *m_neighbours;
}

double TreatmentChooser::wrappingPeriod(std::size_t column)
{
    const Column& values = m_table.columns[column];
    const double turn = turnOf(values, m_rows);
    const auto isAlikeAtBothEnds = [&](std::size_t target) {
        return wrapsAsInput(values, turn, m_table.columns[target], m_rows);
    };
    const bool wraps = turn > 0
                       && (isTarget(column) ? wrapsAsTarget(values, turn, neighbours())
                                            : std::ranges::all_of(m_columns.targets, isAlikeAtBothEnds));
    return wraps ? turn : 0;
}

} // namespace lehr
