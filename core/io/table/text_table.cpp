#include "core/io/table/text_table.h"

#include "core/io/table/column_typing.h"
#include "core/io/table/header_names.h"
#include "core/io/table/layout.h"
#include "core/io/table/raw_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

/// Totals without a label: every number in the last row is the sum of its column, and nothing else is there.
bool endsInSums(const RawRows& rows)
{
    constexpr std::size_t fewestRows = 6;
    std::size_t sums = 0;
    bool hasGap = false;
    for (const ColumnCells& cells : rows.columns) {
        const Cell last{cells.kinds.back(), cells.values.back()};
        hasGap |= last.kind == CellKind::Empty && cells.count(CellKind::Empty) == 1;
        if (last.kind == CellKind::Empty)
            continue;
        if (!last.isValue() || last.isTime() || rows.lines.size() < fewestRows)
            return false;
        double sum = 0;
        std::size_t terms = 0;
        for (std::size_t row = 0; row + 1 < cells.values.size(); ++row) {
            const double value = cells.kinds[row] >= CellKind::Unmarked ? cells.values[row] : 0;
            sum += value;
            terms += value != 0 ? 1 : 0;
        }
        if (std::abs(sum - last.value) > 1e-6 * std::abs(sum))
            return false;
        sums += terms > 2 && sum != 0 ? 1 : 0;
    }
    return sums >= (hasGap ? 1 : 2);
}

} // namespace

void readTextTable(Reading& reading, std::string_view text, const ReadingOptions& options,
                   const ReadingProgress& progress)
{
    Table& table = reading.table;
    const Layout layout = findLayout(text, table.name, options);
    RowFilter filter(text, layout);
    RawRows rows = readRows(text, layout, filter, table.name, options, progress.stage(0, 0.9));
    if (rows.lines.empty()) {
        throw InputError(
            fmt::format("{} has no rows{}.", table.name,
                        layout.headerLine > 0 ? fmt::format(" under its header on line {}", layout.headerLine) : ""));
    }
    if (endsInSums(rows)) {
        filter.retractLastRow();
        rows.lines.pop_back();
        std::ranges::for_each(rows.columns, &ColumnCells::removeLast);
    }
    std::ranges::copy(layout.warnings, std::back_inserter(table.warnings));
    std::ranges::move(filter.warnings(), std::back_inserter(table.warnings));

    Conventions conventions(rows.columns, layout.shape.separator, options);
    std::vector<ColumnCells*> kept;
    for (std::size_t index = 0; index < rows.columns.size(); ++index) {
        if (layout.names[index].empty() && rows.columns[index].count(CellKind::Empty) == rows.lines.size())
            continue;
        table.columns.push_back({.name = layout.names[index]});
        kept.push_back(&rows.columns[index]);
    }
    if (std::string warning = makeNamesUnique(table.columns); !warning.empty())
        table.warnings.push_back(std::move(warning));
    for (std::size_t index = 0; index < kept.size(); ++index) {
        typeColumn(table.columns[index], std::move(*kept[index]), {options, conventions, rows.lines, table.warnings});
        progress.stage(0.9, 1).report(index + 1, kept.size());
    }

    table.hasHeader = layout.headerLine > 0;
    table.declaredTargets = layout.declaredTargets;
    reading.used.separator = layout.shape.separator;
    reading.used.decimal = conventions.decimal();
    reading.used.headerLine = static_cast<int>(layout.headerLine);
    reading.used.dateOrder = conventions.dateOrder();
}

} // namespace lehr
