#pragma once

#include "core/data/table.h"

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
    ShortTime, // "29:15", held as hours and minutes.
    Date,      // "01/02/2024". Until the order is known, its value is only the time of day.
    ShortDate, // "01/02/24", likewise.
};
constexpr std::size_t cellKindCount = static_cast<std::size_t>(CellKind::ShortDate) + 1;

/// What a time's value does not hold.
struct TimeParts {
    std::int16_t third = 0; // A Date's or ShortDate's three numbers, as they were written.
    std::uint8_t first = 0;
    std::uint8_t second = 0;
    std::int8_t zoneQuarterHours = 0; // Ahead of UTC. They have been taken off the value.
    bool hasZone = false;
};

/// Small enough to be returned in registers.
struct Cell {
    Cell(CellKind cellKind = CellKind::Word, double cellValue = 0)
        : value(cellValue)
        , kind(cellKind)
    {
    }

    double value;
    CellKind kind;
    TimeParts time;

    [[nodiscard]] bool isValue() const { return kind >= CellKind::Unmarked; }
    [[nodiscard]] bool isTime() const { return kind >= CellKind::Time; }
};

/// A Word unless it is a finite number, perhaps with thousands marks, a currency or a per cent sign.
[[nodiscard]] Cell parseNumber(std::string_view text, std::optional<char> decimal);

/// A Word unless it is a date, a time of day or both. The value is in seconds since 1970, in UTC if a zone is given.
[[nodiscard]] Cell parseTime(std::string_view text);

/// The start of a Date or ShortDate, if it is a date in that order.
[[nodiscard]] std::optional<double> secondsOfDate(const TimeParts& parts, CellKind kind, DateOrder order);

/// Whichever of the two it is.
[[nodiscard]] Cell parseCell(std::string_view text, std::optional<char> decimal = {});
void parseCells(std::span<const std::string_view> fields, std::optional<char> decimal, std::vector<Cell>& cells);

/// Splits and parses the first line of `text` in one pass, if it is one plain number for each of `cells` and no more.
/// Returns its length with the line end; 0 if it is any other line.
[[nodiscard]] std::size_t parseNumberLine(std::string_view text, char separator, std::optional<char> decimal,
                                          std::span<std::string_view> fields, std::span<Cell> cells);

[[nodiscard]] constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

} // namespace lehr
