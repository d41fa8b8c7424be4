#include "core/io/table/text_table.h"

#include "core/io/large_buffer.h"
#include "core/io/table/column_typing.h"
#include "core/io/table/header_names.h"
#include "core/io/table/layout.h"
#include "core/io/table/row_filter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr std::size_t maximumCells = 250'000'000;

struct RawRows {
    std::vector<ColumnCells> columns;
    std::vector<std::uint32_t> lines;
};

void checkFieldSizes(const RecordCursor& record, const std::string& name)
{
    const auto isTooLong = [](std::string_view field) { return field.size() > maximumFieldBytes; };
    if (isTooLong(record.raw()) && std::ranges::any_of(record.fields(), isTooLong)) {
        throw InputError(fmt::format("Line {} of {} has a field of more than {} MB, which is the limit.",
                                     record.position().line, name, maximumFieldBytes >> 20));
    }
}

/// Judging by the rows so far. It spares the copying as columns grow.
void reserveRows(RawRows& rows, double fractionRead)
{
    const auto expected = static_cast<std::size_t>(1.1 * static_cast<double>(rows.lines.size()) / fractionRead);
    for (ColumnCells& cells : rows.columns) {
        reserveLarge(cells.values, std::min(expected, maximumCells / rows.columns.size()));
        cells.kinds.reserve(cells.values.capacity());
    }
}

void addRow(RawRows& rows, std::size_t line, std::span<const std::string_view> fields, std::span<const Cell> cells)
{
    rows.lines.push_back(static_cast<std::uint32_t>(line));
    std::size_t index = 0;
    for (ColumnCells& column : rows.columns) {
        if (index < fields.size())
            column.add(cells[index], fields[index]);
        else
            column.add({CellKind::Empty}, {});
        ++index;
    }
}

RawRows readRows(std::string_view text, const Layout& layout, RowFilter& filter, const std::string& name,
                 const ReadingOptions& options, const ReadingProgress& progress)
{
    constexpr std::size_t reportBytes = 1 << 19;
    const RowShape& shape = layout.shape;
    RawRows rows{std::vector<ColumnCells>(layout.names.size())};
    RecordCursor record(text, shape.separator);
    std::vector<Cell> cells;
    std::vector<Cell> numbers(shape.width);
    std::vector<std::string_view> numberFields(shape.width);
    std::size_t numberLineSize = 0;
    std::size_t reported = 0;
    for (TextPosition at = layout.firstRow; at.offset < text.size();) {
        // The quick way is tried for as long as it works, and otherwise now and then.
        if (numberLineSize > 0 || at.line % 16 == 0)
            numberLineSize =
                parseNumberLine(text.substr(at.offset), shape.separator, options.decimal, numberFields, numbers);
        if (numberLineSize > 0) {
            if (filter.acceptsNumbers(at.line))
                addRow(rows, at.line, numberFields, numbers);
            at = {at.offset + numberLineSize, at.line + 1};
        } else {
            record.moveTo(at);
            record.next();
            checkFieldSizes(record, name);
            parseCells(record.fields(), options, cells);
            if (filter.accepts(record, cells))
                addRow(rows, at.line, record.fields(), cells);
            at = record.nextPosition();
        }

        if (rows.lines.size() * layout.names.size() > maximumCells)
            throw InputError(
                fmt::format("{} has more than {} million cells, which is the limit.", name, maximumCells / 1'000'000));
        if (at.offset > reported + reportBytes) {
            if (reported == 0)
                reserveRows(rows, static_cast<double>(at.offset) / static_cast<double>(text.size()));
            reported = at.offset;
            progress.report(at.offset, text.size());
        }
    }
    return rows;
}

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
