#include "core/io/table/text_table.h"

#include "core/data/text.h"
#include "core/io/columns/column_typing.h"
#include "core/io/columns/quantities.h"
#include "core/io/table/header_names.h"
#include "core/io/table/joined_logs.h"
#include "core/io/table/lost_lines.h"
#include "core/io/table/raw_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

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

/// Whether the last cell is only the start of what its column holds: "bro" among "broken", or 10 among 1010 and 1075.
bool endsHalfWritten(const ColumnCells& cells)
{
    constexpr std::size_t fewestRows = 10;
    const double last = cells.values.back();
    if (cells.values.size() < fewestRows)
        return false;
    if (cells.kinds.back() == CellKind::Word) {
        const std::vector<ColumnCells::WordUse> words = cells.wordUses();
        const ColumnCells::WordUse& own = words[static_cast<std::size_t>(last)];
        return own.rows == 1 && std::ranges::any_of(words, [&](const ColumnCells::WordUse& word) {
                   return word.rows > 2 && word.text.starts_with(own.text);
               });
    }
    const auto isFarLarger = [&](double value) { return std::abs(value) > 5 * std::abs(last); };
    return cells.kinds.back() == CellKind::Unmarked && last != 0 && cells.numberCount() == cells.values.size()
           && std::all_of(cells.values.begin(), cells.values.end() - 1, isFarLarger);
}

/// Programs that write workbooks without computing them leave a formula's value empty, or 0.
void checkFormulas(const TableText::Formulas& formulas, const ColumnReading& reading)
{
    const std::size_t unsaved = std::ranges::count_if(
        formulas.linesWithoutValue, [&](std::size_t line) { return std::ranges::binary_search(reading.lines, line); });
    if (unsaved > 0
        || (formulas.zeros == formulas.count && formulas.count >= std::max<std::size_t>(reading.lines.size(), 3))) {
        reading.doubt(
            fmt::format("The formulas in {} have no saved values{}. Open the workbook in a spreadsheet program "
                        "and save it, which adds them.",
                        reading.name(), unsaved > 0 ? "" : " other than 0"));
    }
}

class TextTableReader {
public:
    TextTableReader(Reading& reading, const TableText& source, const ReadingOptions& options, const ModelNeeds* model)
        : m_reading(reading)
        , m_table(reading.table)
        , m_source(source)
        , m_options(options)
        , m_layout(findLayout(source, m_table.name, options, model))
        , m_filter(source.text, m_layout)
        , m_carried(model ? model->carried : std::vector<std::string>())
    {
    }

    void readLines(const ReadingProgress& progress)
    {
        std::set<std::size_t> textColumns = m_layout.features.empty() ? m_source.labelColumns : std::set<std::size_t>();
        for (std::size_t index = 0; index < m_layout.features.size(); ++index) {
            if (m_layout.features[index] && m_layout.features[index]->isCategory())
                textColumns.insert(index);
        }
        m_rows = readRows({m_source, m_layout, m_table.name, m_options.decimal, textColumns}, m_filter, progress);
    }

    [[nodiscard]] std::optional<TableText> joinedLogs() const
    {
        return joinLogsByName(m_source, m_layout, m_filter.skipped());
    }

    void finish(const ReadingProgress& progress)
    {
        accountForLines();
        const std::vector<std::size_t> places = nameColumns();
        keepCarriedCells(places, progress.stage(0, 0));
        typeColumns(places, progress);
        std::ranges::sort(m_table.unusableRows);
        m_table.hasHeader = m_layout.headerLine > 0 || !m_source.names.empty();
        m_table.declaredTargets = m_layout.declaredTargets;
        m_reading.used.separator = m_layout.shape.separator;
        m_reading.used.headerLine = static_cast<int>(m_layout.headerLine);
    }

private:
    void accountForLines()
    {
        if (m_rows.lines.empty()) {
            throw InputError(fmt::format(
                "{} has no rows{}.", m_table.name,
                m_layout.headerLine > 0 ? fmt::format(" under its header on line {}", m_layout.headerLine) : ""));
        }
        const bool isCut = m_filter.lastRowLacksLineEnd() && endsHalfWritten(m_rows.columns.back());
        if (!m_layout.keepsEveryRow && (isCut || endsInSums(m_rows))) {
            m_filter.retractLastRow(isCut ? LineKind::Cut : LineKind::Summary);
            m_rows.lines.pop_back();
            std::ranges::for_each(m_rows.columns, &ColumnCells::removeLast);
        }
        for (const auto& [code, sentences] : {std::pair{"file-format", m_source.warnings},
                                              {"layout", m_layout.warnings},
                                              {"skipped-lines", m_filter.skipped().warnings(m_layout)}}) {
            for (const std::string& sentence : sentences)
                m_table.warnings.push_back({code, sentence});
        }
        m_table.doubts = doubtSkippedLines(m_filter.skipped(), m_layout, m_rows, m_options);
        std::ranges::copy(m_layout.doubts, std::back_inserter(m_table.doubts));
        m_table.unusableRows = m_rows.unusable;
    }

    /// Returns where each of the table's columns stands in the text.
    std::vector<std::size_t> nameColumns()
    {
        std::vector<std::size_t> places;
        for (std::size_t index = 0; index < m_rows.columns.size(); ++index) {
            const bool isEmpty = m_rows.columns[index].count(CellKind::Empty) == m_rows.lines.size();
            if (isEmpty && m_layout.names[index].empty() && !m_layout.keepsEmptyColumns)
                continue;
            m_table.columns.push_back({.name = m_layout.names[index]});
            places.push_back(index);
        }
        if (std::string warning = makeNamesUnique(m_table.columns); !warning.empty())
            m_table.warnings.push_back({"repeated-names", std::move(warning)});
        return places;
    }

    void typeColumns(const std::vector<std::size_t>& places, const ReadingProgress& progress)
    {
        Table unheard; // What is wrong with a column that a model does not use is no concern.
        std::vector<ColumnReading> readings;
        std::set<std::size_t> textColumns;
        for (const std::size_t place : places) {
            const Feature* feature = m_layout.feature(place);
            const ColumnReading& reading = readings.emplace_back(
                ColumnReading{m_table.columns[readings.size()], m_rows.columns[place], m_options, m_rows.lines,
                              feature || m_layout.features.empty() ? m_table : unheard, feature});
            if (const auto formulas = m_source.formulas.find(place); formulas != m_source.formulas.end())
                checkFormulas(formulas->second, reading);
            if (chooseColumnType(reading))
                textColumns.insert(place);
        }

        const char separator = m_layout.shape.separator;
        DecimalMarks marks(m_rows.columns, separator, m_options);
        DateOrders orders(m_rows.columns, marks.ofFile() == ',' || separator == ';', m_options);
        const std::vector<std::string> units = m_filter.skipped().units(m_layout);
        RawRows text = readAgainAsText(textColumns, progress.stage(0, 0.5));
        for (std::size_t index = 0; index < places.size(); ++index) {
            noteDeclaredUnit(readings[index], units[places[index]]);
            finishColumn(readings[index], textColumns.contains(places[index]) ? &text.columns[places[index]] : nullptr,
                         marks, orders);
            progress.stage(0.5, 1).report(index + 1, places.size());
        }
        m_reading.used.decimal = marks.ofFile();
        m_reading.used.dateOrder = orders.ofFile();
    }

    void keepCarriedCells(const std::vector<std::size_t>& places, const ReadingProgress& progress)
    {
        std::map<std::size_t, Column*> columns;
        std::set<std::size_t> wanted;
        for (std::size_t index = 0; index < places.size(); ++index) {
            const auto isIt = [&](const std::string& name) {
                return matchKey(name) == matchKey(m_table.columns[index].name) || name == std::to_string(index + 1);
            };
            if (std::ranges::any_of(m_carried, isIt))
                columns[*wanted.insert(places[index]).first] = &m_table.columns[index];
        }
        const RawRows rows = readAgainAsText(wanted, progress);
        for (const auto& [place, column] : columns) {
            const ColumnCells& cells = rows.columns[place];
            const std::vector<ColumnCells::WordUse> words = cells.wordUses();
            for (std::size_t row = 0; row < cells.values.size(); ++row)
                column->asTyped.emplace_back(
                    cells.kinds[row] == CellKind::Word ? words[static_cast<std::size_t>(cells.values[row])].text : "");
        }
    }

    /// Keeping every cell's text would slow every table down, for the few that have labels such as 1.10.
    RawRows readAgainAsText(const std::set<std::size_t>& columns, const ReadingProgress& progress) const
    {
        if (columns.empty())
            return {};
        RowFilter filter(m_source.text, m_layout);
        RawRows rows = readRows({m_source, m_layout, m_table.name, m_options.decimal, columns}, filter, progress);
        if (rows.lines.size() > m_rows.lines.size())
            std::ranges::for_each(rows.columns, &ColumnCells::removeLast);
        return rows;
    }

    Reading& m_reading;
    Table& m_table;
    const TableText& m_source;
    const ReadingOptions& m_options;
    Layout m_layout;
    RowFilter m_filter;
    std::vector<std::string> m_carried;
    RawRows m_rows;
};

} // namespace

void readTextTable(Reading& reading, const TableText& source, const ReadingOptions& options, const ModelNeeds* model,
                   const ReadingProgress& progress)
{
    TextTableReader reader(reading, source, options, model);
    reader.readLines(progress.stage(0, 0.85));
    const std::optional<TableText> joined = reader.joinedLogs();
    if (!joined)
        return reader.finish(progress.stage(0.85, 1));
    TextTableReader joinedReader(reading, *joined, options, model);
    joinedReader.readLines(progress.stage(0.85, 0.95));
    joinedReader.finish(progress.stage(0.95, 1));
}

} // namespace lehr
