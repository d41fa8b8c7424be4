#include "core/io/table/cell.h"

#include "core/data/text.h"
#include "core/expr/from_chars.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace lehr {
namespace {

using Signs = std::span<const std::string_view>;
constexpr std::array<std::string_view, 4> spaceSigns{" ", "\u00A0", "\u202F", "\u2009"};
constexpr std::array<std::string_view, 2> apostrophes{"'", "\u2019"};
constexpr std::array<std::string_view, 3> minusSigns{"-", "\u2212", "\u2013"};
constexpr std::array<std::string_view, 5> currencySigns{"$", "\u20AC", "\u00A3", "\u00A5", "\u20B9"};

bool dropPrefix(std::string_view& text, Signs signs)
{
    const auto sign = std::ranges::find_if(signs, [&](std::string_view s) { return text.starts_with(s); });
    text.remove_prefix(sign == signs.end() ? 0 : sign->size());
    return sign != signs.end();
}

bool dropSuffix(std::string_view& text, Signs signs)
{
    const auto sign = std::ranges::find_if(signs, [&](std::string_view s) { return text.ends_with(s); });
    text.remove_suffix(sign == signs.end() ? 0 : sign->size());
    return sign != signs.end();
}

std::optional<double> plainNumber(std::string_view text)
{
    double value = 0;
    const auto [end, error] = fromChars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

using NumberBuffer = std::array<char, 64>;

/// A number without a sign, with the given decimal mark and any thousands marks.
std::optional<double> groupedNumber(std::string_view text, char decimal)
{
    NumberBuffer digits;
    std::size_t size = 0;
    const std::array<std::string_view, 1> otherMark{decimal == '.' ? "," : "."};
    for (bool isFirstGroup = true;; isFirstGroup = false) {
        const std::size_t length = std::ranges::find_if_not(text, isDigit) - text.begin();
        size += text.copy(digits.data() + size, length);
        text.remove_prefix(length);
        if (!dropPrefix(text, otherMark) && !dropPrefix(text, spaceSigns) && !dropPrefix(text, apostrophes)) {
            // No program writes both thousands marks and an exponent.
            if (!isFirstGroup && (length != 3 || text.find_first_of("eE") != std::string_view::npos))
                return std::nullopt;
            break;
        }
        const bool isLakh = length == 2 && decimal == '.'; // 12,34,567
        if (isFirstGroup ? length == 0 || length > 3 || digits[0] == '0' : length != 3 && !isLakh)
            return std::nullopt;
    }
    const bool hasFraction = text.starts_with(decimal);
    for (const char c : text) {
        if (c == otherMark[0][0])
            return std::nullopt;
        const bool isFortranExponent = hasFraction && (c == 'D' || c == 'd');
        digits[size++] = c == decimal ? '.' : isFortranExponent ? 'e' : c;
    }
    return plainNumber({digits.data(), size});
}

/// "0x1F", of at most as many digits as a double holds.
Cell hexadecimalNumber(std::string_view text)
{
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), value, 16);
    const bool isExact = error == std::errc() && end == text.data() + text.size() && value <= std::uint64_t{1} << 53;
    return isExact ? Cell{CellKind::Unmarked, static_cast<double>(value)} : Cell{};
}

/// Fortran leaves the E out of an exponent of three digits: "2.5000-102".
Cell fortranNumber(std::string_view text)
{
    const std::size_t sign = text.size() - 4;
    if (text.size() < 8 || text[1] != '.' || (text[sign] != '-' && text[sign] != '+') || text[sign + 1] == '0')
        return {};
    const auto value = plainNumber(std::string(text).insert(sign, "e"));
    return value ? Cell{CellKind::Point, *value} : Cell{};
}

Cell unsignedNumber(std::string_view text, std::optional<char> decimal)
{
    if (text.empty() || (!isDigit(text.front()) && text.front() != '.' && text.front() != ','))
        return {};
    if (text.starts_with("0x") || text.starts_with("0X"))
        return hexadecimalNumber(text);
    const std::optional<double> byPoint = decimal == ',' ? std::nullopt : groupedNumber(text, '.');
    const std::optional<double> byComma = decimal == '.' ? std::nullopt : groupedNumber(text, ',');
    if (byPoint && byComma && *byPoint == *byComma)
        return {CellKind::Unmarked, *byPoint};
    if (byPoint && byComma)
        return *byPoint < *byComma ? Cell{CellKind::PointOrThousands, *byPoint}
                                   : Cell{CellKind::CommaOrThousands, *byComma};
    if (byPoint)
        return {CellKind::Point, *byPoint};
    return byComma ? Cell{CellKind::Comma, *byComma} : fortranNumber(text);
}

Cell decoratedNumber(std::string_view text, std::optional<char> decimal)
{
    const auto dropSpaces = [&] {
        while (dropPrefix(text, spaceSigns) || dropSuffix(text, spaceSigns)) {}
    };
    dropSpaces();
    if (text.size() > 2 && text.front() == '\'') // Quoted, or marked as text for a spreadsheet.
        text = text.substr(1, text.size() - (text.back() == '\'' ? 2 : 1));
    else if (text.size() > 3 && text.starts_with("=\"") && text.back() == '"')
        text = text.substr(2, text.size() - 3);

    bool hasCurrency = dropPrefix(text, currencySigns) || dropSuffix(text, currencySigns);
    dropSpaces();
    bool isNegative = text.starts_with('(') && text.ends_with(')'); // As accountants write it.
    if (isNegative)
        text = text.substr(1, text.size() - 2);
    else if (text.starts_with('+'))
        text.remove_prefix(1);
    else
        isNegative = dropPrefix(text, minusSigns)
                     || (text.find_first_of(".,") != std::string_view::npos && dropSuffix(text, minusSigns));
    hasCurrency = hasCurrency || dropPrefix(text, currencySigns) || dropSuffix(text, currencySigns);
    const bool isPercent = !hasCurrency && text.ends_with('%');
    text.remove_suffix(isPercent ? 1 : 0);
    dropSpaces();

    Cell cell = unsignedNumber(text, decimal);
    if (isPercent && cell.kind >= CellKind::PointOrThousands)
        cell.kind = CellKind::Unmarked;
    cell.value = (isNegative ? -cell.value : cell.value) / (isPercent ? 100 : 1);
    return cell;
}

} // namespace

Cell parseNumber(std::string_view text, std::optional<char> decimal)
{
    if (text.empty() || text.back() == ',' || (text.front() >= 'A' && text.front() <= 'z'))
        return {};
    // An exponent or many digits, which leave no doubt that a point is a decimal mark.
    if (const auto value = text.size() > 8 && decimal != ',' ? plainNumber(text) : std::nullopt)
        return {text.find('.') == std::string_view::npos ? CellKind::Unmarked : CellKind::Point, *value};
    if (text.size() > NumberBuffer().size())
        return {};
    return text.starts_with("\xEF\xBC")
               ? decoratedNumber(matchKey(text).substr(0, text.size()), decimal) // Full-width digits.
               : decoratedNumber(text, decimal);
}

} // namespace lehr
