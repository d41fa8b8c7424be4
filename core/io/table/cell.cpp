#include "core/io/table/cell.h"

#include <array>

namespace lehr {
namespace {

/// Nearly every cell of a large table is a few digits around a mark, and this takes half the time of from_chars().
/// It rounds as correctly, since both operands of its one division are exact. A Word if the text is anything else.
inline Cell shortDecimal(std::string_view text, std::optional<char> decimal)
{
    static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    static constexpr std::array signs{1.0, -1.0};
    const std::size_t first = text.front() == '-' ? 1 : 0;
    if (text.size() - first > powers.size())
        return {};
    std::int64_t digits = 0;
    std::size_t at = first;
    for (; at < text.size() && isDigit(text[at]); ++at)
        digits = digits * 10 + (text[at] - '0');
    if (at == first)
        return {};
    if (at == text.size())
        return {CellKind::Unmarked, signs[first] * static_cast<double>(digits)};

    const char mark = text[at];
    if ((mark != '.' && mark != ',') || decimal.value_or(mark) != mark)
        return {};
    const std::size_t places = text.size() - at - 1;
    const int couldGroup = (places == 3) & (at - first <= 3) & (text[first] != '0') & !decimal; // Without branches.
    while (++at < text.size() && isDigit(text[at]))
        digits = digits * 10 + (text[at] - '0');
    if (at < text.size())
        return {};
    static constexpr std::array kinds{CellKind::Point, CellKind::Comma, CellKind::PointOrThousands,
                                      CellKind::CommaOrThousands};
    return {kinds[2 * couldGroup + (mark == ',' ? 1 : 0)], signs[first] * static_cast<double>(digits) / powers[places]};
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
        cells[index] = fields[index].empty() ? Cell{} : shortDecimal(fields[index], options.decimal);
        if (!cells[index].isValue())
            cells[index] = parseCell(fields[index], options);
    }
}

} // namespace lehr
