#pragma once

#include "core/io/table_reader.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace lehr {

/// What a field's text is, and what it proves about the way its file writes numbers and dates.
enum class CellKind : std::uint8_t {
    Empty,
    Word,
    // Numbers.
    Unmarked,
    Point,
    Comma,
    PointOrThousands, // "1.234", held as 1.234.
    CommaOrThousands, // "1,234", held as 1.234.
    // Times.
    Time,
    DayFirst,
    MonthFirst,
    EitherOrder, // "01/02/2024", held as 1 February.
};
constexpr std::size_t cellKindCount = static_cast<std::size_t>(CellKind::EitherOrder) + 1;

constexpr double secondsPerDay = 86400;

/// Small enough to be returned in registers.
struct Cell {
    Cell(CellKind cellKind = CellKind::Word, double cellValue = 0)
        : value(cellValue)
        , kind(cellKind)
    {
    }

    double value;
    CellKind kind;
    std::int16_t daysToOtherOrder = 0; // For EitherOrder.

    [[nodiscard]] bool isValue() const { return kind >= CellKind::Unmarked; }
    [[nodiscard]] bool isTime() const { return kind >= CellKind::Time; }
};

/// A Word unless it is a finite number, perhaps with thousands marks, a currency or a per cent sign.
[[nodiscard]] Cell parseNumber(std::string_view text, std::optional<char> decimal);

/// A Word unless it is a date, a time of day or both. The value is in seconds since 1970, in UTC if a zone is given.
[[nodiscard]] Cell parseTime(std::string_view text, std::optional<DateOrder> order);

/// Whichever of the two it is.
[[nodiscard]] Cell parseCell(std::string_view text, const ReadingOptions& options);
void parseCells(std::span<const std::string_view> fields, const ReadingOptions& options, std::vector<Cell>& cells);

/// Splits and parses the first line of `text` in one pass, if it is one plain number for each of `cells` and no more.
/// Returns its length with the line end; 0 if it is any other line.
[[nodiscard]] std::size_t parseNumberLine(std::string_view text, char separator, std::optional<char> decimal,
                                          std::span<std::string_view> fields, std::span<Cell> cells);

[[nodiscard]] constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

} // namespace lehr
