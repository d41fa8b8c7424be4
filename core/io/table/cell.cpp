#include "core/io/table/cell.h"

#include <array>

namespace lehr {
namespace {

/// Takes a few digits around a mark from the front of `text`, or gives a Word. That is nearly every cell of a large
/// table, in half the time of from_chars(), and rounded as correctly: both operands of the one division are exact.
[[gnu::always_inline]] inline Cell takeShortDecimal(std::string_view& text, std::optional<char> decimal, char separator)
{
    static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    static constexpr std::array signs{1.0, -1.0};
    static constexpr std::array kinds{CellKind::Point, CellKind::Comma, CellKind::PointOrThousands,
                                      CellKind::CommaOrThousands};
    std::uint64_t digits = 0;
    const auto takeDigits = [&] {
        std::size_t count = 0;
        for (; count < text.size() && isDigit(text[count]); ++count)
            digits = digits * 10 + (text[count] - '0');
        text.remove_prefix(count);
        return count;
    };
    const std::size_t isNegative = !text.empty() && text.front() == '-';
    text.remove_prefix(isNegative);
    const bool startsWithZero = !text.empty() && text.front() == '0';
    const std::size_t whole = takeDigits();
    const char mark = text.empty() ? separator : text.front();
    const bool hasMark = mark != separator && (mark == '.' || mark == ',') && decimal.value_or(mark) == mark;
    text.remove_prefix(hasMark ? 1 : 0);
    const std::size_t places = hasMark ? takeDigits() : 0;
    if (whole == 0 || whole + places >= powers.size() || (hasMark && places == 0))
        return {};

    const double value = signs[isNegative] * static_cast<double>(static_cast<std::int64_t>(digits));
    if (!hasMark)
        return {CellKind::Unmarked, value};
    const int couldGroup = (places == 3) & (whole <= 3) & !startsWithZero & !decimal; // Without branches.
    return {kinds[2 * couldGroup + (mark == ',' ? 1 : 0)], value / powers[places]};
}

} // namespace

Cell parseCell(std::string_view text, const ReadingOptions& options)
{
    if (text.empty())
        return {CellKind::Empty};
    const bool hasClock = text.size() > 13 && text[13] == ':'; // Spares a timestamp the attempt as a number.
    const Cell number = hasClock ? Cell{} : parseNumber(text, options.decimal);
    return number.isValue() ? number : parseTime(text, options.dateOrder);
}

void parseCells(std::span<const std::string_view> fields, const ReadingOptions& options, std::vector<Cell>& cells)
{
    cells.resize(fields.size());
    for (std::size_t index = 0; index < fields.size(); ++index) {
        std::string_view rest = fields[index];
        const Cell cell = takeShortDecimal(rest, options.decimal, '\n');
        cells[index] = cell.isValue() && rest.empty() ? cell : parseCell(fields[index], options);
    }
}

std::size_t parseNumberLine(std::string_view text, char separator, std::optional<char> decimal,
                            std::span<std::string_view> fields, std::span<Cell> cells)
{
    std::string_view rest = text;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::string_view before = rest;
        const Cell cell = takeShortDecimal(rest, decimal, separator);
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
