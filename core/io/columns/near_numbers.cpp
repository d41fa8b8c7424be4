#include "core/io/columns/near_numbers.h"

#include "core/io/columns/quantities.h"
#include "core/io/table/units.h"
#include "core/io/table/vocabulary.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace lehr {
namespace {

bool matchesPattern(std::string_view text, const QRegularExpression& pattern)
{
    return QString::fromUtf8(text.substr(0, 200)).contains(pattern);
}

bool isBracketed(std::string_view word)
{
    return word.find_first_of("([{") == 0 || word.find_last_of(")]}") == word.size() - 1;
}

/// Unlike a date, an address, a version or a part number, which start with digits too.
bool seemsMeasured(std::string_view word)
{
    static const QRegularExpression printedObject(R"(^[\w.]+\(\[?-?\d+\.\d)"); // np.float64(1.5)
    if (!startsLikeNumber(word))
        return word.ends_with(')') && matchesPattern(word, printedObject);
    static const QRegularExpression fraction(
        R"(\d[.,]\d|^\d+ \d+/\d+$|\d[eE][-+]\d|\x{B1}|\x{B0}|^[(\[{][-+\d\s,;()\[\]{}]+$(?<![^)\]}]))");
    static const QRegularExpression other(R"(\d\.\d+\.\d|\d:\d\d:|\pL{5})");
    const std::optional<Quantity> quantity = splitQuantity(word, std::nullopt);
    const bool hasUnit = quantity && quantity->isSpaced && isUnit(quantity->suffix);
    return hasUnit || isLimit(word) || (matchesPattern(word, fraction) && !matchesPattern(word, other));
}

std::string causeAndRemedy(std::string_view word)
{
    if (isLimit(word)) {
        return fmt::format("is a limit, not a measurement. Put a number in its place, or set --missing-value '{}'.",
                           word.substr(0, 20));
    }
    if (hasNumbersRunTogether(word))
        return "holds numbers that run together. Save the table with a separator between its columns.";
    if (isBracketed(word) && startsLikeNumber(word))
        return "is in brackets, as in cells that hold several numbers. Give each number its own column.";
    if (const auto quantity = splitQuantity(word, std::nullopt);
        quantity && (isUnit(quantity->suffix) || prefixFactor(quantity->suffix)))
        return "has a unit or prefix that other cells do not share. Write all in one unit.";
    return "is not a plain number. Correct such cells, or leave the column out with --ignore.";
}

} // namespace

bool isLimit(std::string_view word)
{
    const std::size_t mark = word.find_first_of("<>") == 0                              ? 1
                             : word.starts_with("\u2264") || word.starts_with("\u2265") ? 3
                                                                                        : 0;
    const std::size_t start = std::min(word.find_first_not_of("= ", mark), word.size());
    return mark > 0 && splitQuantity(word.substr(start), std::nullopt).has_value();
}

bool startsLikeNumber(std::string_view word)
{
    const std::size_t first = word.find_first_not_of("<>=~+-.([{ \u2264\u2265\u2212\u2248");
    return first != std::string_view::npos && isDigit(word[first]);
}

bool hasNumbersRunTogether(std::string_view text)
{
    static const QRegularExpression pattern(R"(\.\d+([eEdD][-+]?\d+)?-\d*\.\d)");
    return matchesPattern(text, pattern);
}

void doubtNearNumber(const ColumnReading& reading, const ColumnCells::WordUse& word, std::size_t rows)
{
    reading.doubt(fmt::format("In {}, {} cannot be read as a {}: {} {}", reading.name(), counted(rows, "cell"),
                              reading.column.type == ColumnType::Time ? "time" : "number",
                              reading.quote(word.text, word.firstRow), causeAndRemedy(word.text)));
}

void checkLabelsAreNoNumbers(const ColumnReading& reading, std::span<const ColumnCells::WordUse> words)
{
    constexpr std::size_t mostBands = 12; // Such as "0.5-1.0" and "1.0-1.5", which are labels.
    constexpr std::size_t inspectedWords = 2000;
    std::size_t rows = 0;
    std::size_t plainRows = 0;
    std::size_t measuredRows = 0;
    std::size_t limitRows = 0;
    std::size_t digitRows = 0;
    bool hasFractions = false;
    const ColumnCells::WordUse* example = nullptr;
    for (const ColumnCells::WordUse& word : words.first(std::min(words.size(), inspectedWords))) {
        if (word.rows == 0 || meansNoNumber(word.text) || reading.isNamedMissing(word.text))
            continue;
        rows += word.rows;
        if (const Cell number = parseNumber(word.text, reading.options.decimal); number.isValue()) {
            plainRows += word.rows;
            hasFractions |= number.kind != CellKind::Unmarked;
        } else if (seemsMeasured(word.text)) {
            measuredRows += word.rows;
            limitRows += isLimit(word.text) ? word.rows : 0;
            example = example ? example : &word;
        }
        digitRows +=
            startsLikeNumber(word.text) && 2 * std::ranges::count_if(word.text, isDigit) > std::ssize(word.text)
                ? word.rows
                : 0;
    }

    const bool areMany = words.size() > mostBands || reading.column.type == ColumnType::Text;
    const bool areCensored = hasFractions && limitRows > 0 && limitRows == measuredRows;
    if (example && (areMany || areCensored) && 5 * (plainRows + measuredRows) >= 4 * rows && 5 * measuredRows >= rows) {
        doubtNearNumber(reading, *example, words.size() > inspectedWords ? reading.lines.size() : measuredRows);
    } else if (reading.column.type == ColumnType::Text && (5 * digitRows >= 4 * rows || 5 * plainRows >= rows)
               && rows > 0) {
        reading.report.doubts.push_back(
            {fmt::format(
                 "The last column, {}, was read as text, although much of it is digits, such as {}. Correct it, "
                 "or name the column to predict with --target.",
                 reading.name(), reading.quote(words.front().text, words.front().firstRow)),
             reading.column.name, true});
    }
}

} // namespace lehr
