#include "core/io/table/raw_rows.h"

#include "core/io/large_buffer.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>

namespace lehr {
namespace {

constexpr std::size_t maximumCells = 250'000'000;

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

/// It spares the copying as columns grow.
void reserveRows(RawRows& rows, std::size_t expected)
{
    expected = std::min(expected, maximumCells / rows.columns.size());
    rows.lines.reserve(expected);
    for (ColumnCells& cells : rows.columns) {
        reserveLarge(cells.values, expected);
        cells.kinds.reserve(expected);
    }
}

/// What a line is may depend on those before it, so only the filter, going in order, can judge every line. But nearly
/// all are plain rows. Threads read those ahead, a piece of the text each, and stop at the first line that is not one.
class RowReader {
public:
    RowReader(const RowSource& from, RowFilter& filter)
        : m_from(from)
        , m_text(from.source.text)
        , m_layout(from.layout)
        , m_filter(filter)
    {
    }

    RawRows read(const ReadingProgress& progress)
    {
        RawRows rows{std::vector<ColumnCells>(m_layout.names.size())};
        for (const std::size_t column : m_from.textColumns)
            rows.columns[column].keepsText = true;
        std::deque<Piece> pieces;
        std::size_t handedOut = m_layout.firstRow.offset;
        for (TextPosition at = m_layout.firstRow; at.offset < m_text.size(); pieces.pop_front()) {
            while (pieces.size() <= 2 * std::size_t{std::thread::hardware_concurrency()} && handedOut < m_text.size()) {
                pieces.push_back(startPiece(handedOut, rows));
                handedOut = pieces.back().end;
            }
            Piece& piece = pieces.front();
            PlainRows plain = piece.plainRows.get();
            if (piece.start == m_layout.firstRow.offset)
                reserveRows(rows, plain.rows.lines.size() * m_text.size() / piece.end * 11 / 10);
            // A piece that starts inside a quoted field of several lines was read wrongly.
            if (piece.start == at.offset && !m_filter.isPastTheTable())
                at = append(rows, std::move(plain), at.line);
            at = readLines(rows, at, piece.end, Lines::Any);
            progress.report(at.offset, m_text.size());
        }
        return rows;
    }

private:
    enum class Lines { Any, PlainRows };

    /// Their lines count from 0.
    struct PlainRows {
        RawRows rows;
        TextPosition next;
    };

    struct Piece {
        std::size_t start;
        std::size_t end;
        std::future<PlainRows> plainRows;
    };

    Piece startPiece(std::size_t start, const RawRows& soFar)
    {
        const std::size_t size = std::max<std::size_t>(1 << 20, m_layout.names.size() << 14);
        const std::size_t end = std::min(m_text.find('\n', start + size), m_text.size() - 1) + 1;
        RawRows empty;
        for (const ColumnCells& column : soFar.columns)
            empty.columns.push_back({.wantsSpellings = column.wantsSpellings, .keepsText = column.keepsText});
        auto read = [this, start, end, rows = std::move(empty)]() mutable {
            // Typed cells are found by their line, which is not yet known here.
            const TextPosition next =
                readLines(rows, {start, 0}, m_from.source.typedCells.empty() ? end : start, Lines::PlainRows);
            return PlainRows{std::move(rows), next};
        };
        return {start, end, std::async(std::launch::async, std::move(read))};
    }

    TextPosition append(RawRows& rows, PlainRows plain, std::size_t firstLine)
    {
        for (const std::uint32_t line : plain.rows.lines)
            rows.lines.push_back(static_cast<std::uint32_t>(firstLine + line));
        for (std::size_t index = 0; index < rows.columns.size(); ++index)
            rows.columns[index].append(std::move(plain.rows.columns[index]));
        if (!plain.rows.lines.empty())
            m_filter.notePlainRow(rows.lines.back());
        checkCellCount(rows);
        return {plain.next.offset, firstLine + plain.next.line};
    }

    /// Reads the records that start before `end`, and returns where it stopped. For plain rows alone it changes nothing
    /// but `rows`.
    TextPosition readLines(RawRows& rows, TextPosition at, std::size_t end, Lines lines)
    {
        const RowShape& shape = m_layout.shape;
        RecordCursor record(m_text, shape.separator);
        std::vector<Cell> cells;
        std::vector<Cell> numbers(shape.width);
        std::vector<std::string_view> numberFields(shape.width);
        std::size_t numberLineSize = 0;
        while (at.offset < end) {
            // The quick way is tried for as long as it works, and otherwise now and then.
            if ((numberLineSize > 0 || at.line % 16 == 0) && m_from.source.typedCells.empty()
                && (lines == Lines::PlainRows || !m_filter.isPastTheTable()))
                numberLineSize =
                    parseNumberLine(m_text.substr(at.offset), shape.separator, m_from.decimal, numberFields, numbers);
            if (numberLineSize > 0) {
                if (lines == Lines::Any)
                    m_filter.notePlainRow(at.line);
                addRow(rows, at.line, numberFields, numbers);
                at = {at.offset + numberLineSize, at.line + 1};
            } else {
                record.moveTo(at);
                record.next();
                if (record.raw().size() > maximumFieldBytes) {
                    if (lines == Lines::PlainRows)
                        break;
                    checkFieldSizes(record);
                }
                m_from.source.parse(record, m_from.decimal, cells);
                if (lines == Lines::PlainRows && !m_filter.isPlainRow(record, cells))
                    break;
                const LineKind kind = lines == Lines::PlainRows ? LineKind::Row : m_filter.take(record, cells);
                if (kind == LineKind::Unusable)
                    rows.unusable.push_back(static_cast<std::uint32_t>(rows.lines.size()));
                if (kind >= LineKind::Unusable)
                    addRow(rows, at.line, std::span(record.fields()).first(kind == LineKind::Row ? cells.size() : 0),
                           cells);
                at = record.nextPosition();
            }
            checkCellCount(rows);
        }
        return at;
    }

    void checkFieldSizes(const RecordCursor& record) const
    {
        if (std::ranges::any_of(record.fields(),
                                [](std::string_view field) { return field.size() > maximumFieldBytes; })) {
            throw InputError(fmt::format("Line {} of {} has a field of more than {} MB, which is the limit.",
                                         record.position().line, m_from.name, maximumFieldBytes >> 20));
        }
    }

    void checkCellCount(const RawRows& rows) const
    {
        if (rows.lines.size() * m_layout.names.size() > maximumCells)
            throw InputError(fmt::format("{} has more than {} million cells, which is the limit.", m_from.name,
                                         maximumCells / 1'000'000));
    }

    const RowSource& m_from;
    std::string_view m_text;
    const Layout& m_layout;
    RowFilter& m_filter;
};

} // namespace

RawRows readRows(const RowSource& from, RowFilter& filter, const ReadingProgress& progress)
{
    return RowReader(from, filter).read(progress);
}

} // namespace lehr
