#include "core/io/table/cell.h"
#include "core/expr/from_chars.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

namespace lehr {
namespace {

/// Takes the digits from the front of `text` onto the end of `digits`, and counts them. Up to seven go at once, as the
/// bytes of one word: numbers of uneven length would keep a loop mispredicting.
[[gnu::always_inline]] inline std::size_t takeDigits(std::string_view& text, std::uint64_t& digits)
{
    static constexpr std::array<std::uint64_t, 8> powers{1, 10, 100, 1000, 10'000, 100'000, 1'000'000, 10'000'000};
    constexpr std::uint64_t eachByte = 0x0101010101010101;
    std::uint64_t word = 0;
    std::size_t count = sizeof word;
    if (std::endian::native == std::endian::little && text.size() >= sizeof word) {
        std::memcpy(&word, text.data(), sizeof word);
        word ^= '0' * eachByte;
        count = std::countr_zero((word | (word + (0x80 - 10) * eachByte)) & 0x80 * eachByte) / 8;
    }
    if (count < sizeof word) {
        word = word << 8 << 8 * (7 - count);
        word = (10 * word + (word >> 8)) & 0x00FF00FF00FF00FF;
        word = (100 * word + (word >> 16)) & 0x0000FFFF0000FFFF;
        digits = digits * powers[count] + ((10'000 * word + (word >> 32)) & 0xFFFFFFFF);
    } else {
        for (count = 0; count < text.size() && isDigit(text[count]); ++count)
            digits = digits * 10 + (text[count] - '0');
    }
    text.remove_prefix(count);
    return count;
}

/// Takes a few digits around a mark from the front of `text`, or gives a Word. That is nearly every cell of a large
/// table, in half the time of from_chars(), and rounded as correctly: both operands of the one division are exact.
[[gnu::always_inline]] inline Cell takeShortDecimal(std::string_view& text, std::optional<char> decimal, char separator)
{
    static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    static constexpr std::array signs{1.0, -1.0};
    static constexpr std::array kinds{CellKind::Point, CellKind::Comma, CellKind::PointOrThousands,
                                      CellKind::CommaOrThousands};
    std::uint64_t digits = 0;
    const std::size_t isNegative = !text.empty() && text.front() == '-';
    text.remove_prefix(isNegative);
    const bool startsWithZero = !text.empty() && text.front() == '0';
    const std::size_t whole = takeDigits(text, digits);
    const char mark = text.empty() ? separator : text.front();
    const bool hasMark = mark != separator && (mark == '.' || mark == ',') && decimal.value_or(mark) == mark;
    text.remove_prefix(hasMark ? 1 : 0);
    const std::size_t places = hasMark ? takeDigits(text, digits) : 0;
    if (whole == 0 || whole + places >= powers.size() || (hasMark && places == 0))
        return {};

    const double value = signs[isNegative] * static_cast<double>(static_cast<std::int64_t>(digits));
    if (!hasMark)
        return {CellKind::Unmarked, value};
    const int couldGroup = (places == 3) & (whole <= 3) & !startsWithZero & !decimal; // Without branches.
    return {kinds[2 * couldGroup + (mark == ',' ? 1 : 0)], value / powers[places]};
}

constexpr bool mayBeInNumber(char c)
{
    return c == '.' || c == '+' || c == '-' || c == 'e' || c == 'E';
}

/// Takes a number with an exponent or many digits, which leave no doubt that a point is a decimal mark.
Cell takeLongDecimal(std::string_view& text, std::optional<char> decimal, char separator)
{
    double value = 0;
    const auto [end, error] = fromChars(text.data(), text.data() + text.size(), value);
    const std::string_view taken = text.substr(0, end - text.data());
    if (error != std::errc() || !std::isfinite(value) || taken.size() <= 8 || decimal == ','
        || mayBeInNumber(separator))
        return {};
    text.remove_prefix(taken.size());
    return {std::ranges::find(taken, '.') == taken.end() ? CellKind::Unmarked : CellKind::Point, value};
}

} // namespace

Cell parseCell(std::string_view text, std::optional<char> decimal)
{
    if (text.empty())
        return {CellKind::Empty};
    const bool hasClock = text.size() > 13 && text[13] == ':'; // Spares a timestamp the attempt as a number.
    const Cell number = hasClock ? Cell{} : parseNumber(text, decimal);
    return number.isValue() ? number : parseTime(text);
}

void parseCells(std::span<const std::string_view> fields, std::optional<char> decimal, std::vector<Cell>& cells)
{
    cells.resize(fields.size());
    for (std::size_t index = 0; index < fields.size(); ++index) {
        std::string_view rest = fields[index];
        const Cell cell = takeShortDecimal(rest, decimal, '\n');
        cells[index] = cell.isValue() && rest.empty() ? cell : parseCell(fields[index], decimal);
    }
}

std::size_t parseNumberLine(std::string_view text, char separator, std::optional<char> decimal,
                            std::span<std::string_view> fields, std::span<Cell> cells)
{
    std::string_view rest = text;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::string_view before = rest;
        // A column's numbers are mostly of one length, so the last line's says which way to try first.
        Cell cell = fields[index].size() > 15 ? Cell{} : takeShortDecimal(rest, decimal, separator);
        if (!cell.isValue() || rest.starts_with('e') || rest.starts_with('E')) {
            rest = before;
            cell = takeLongDecimal(rest, decimal, separator);
            if (!cell.isValue())
                cell = takeShortDecimal(rest, decimal, separator);
        }
        cells[index].value = cell.value;
        cells[index].kind = cell.kind;
        fields[index] = {before.data(), before.size() - rest.size()};
        const bool isLast = index + 1 == cells.size();
        rest.remove_prefix(isLast && rest.starts_with('\r') ? 1 : 0);
        if (!cell.isValue() || rest.empty() || rest.front() != (isLast ? '\n' : separator))
            return 0;
        rest.remove_prefix(1);
    }
    return text.size() - rest.size();
}

} // namespace lehr
