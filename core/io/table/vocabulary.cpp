#include "core/io/table/vocabulary.h"

#include "core/data/text.h"

#include <QRegularExpression>
#include <QString>

#include <algorithm>

namespace lehr {
namespace {

bool isSpreadsheetError(std::string_view word)
{
    const bool isShouted = std::ranges::none_of(word, [](char c) { return c == ' ' || (c >= 'a' && c <= 'z'); });
    return (word.size() > 3 && word.front() == '#' && isShouted && (word.back() == '!' || word.back() == '?'))
           || isAmong(word, {"#N/A", "#NA", "#NV", "#N/D"}) || word.starts_with("Err:5");
}

} // namespace

bool equalsIgnoringCase(std::string_view text, std::string_view lowerCase)
{
    return std::ranges::equal(text, lowerCase, {},
                              [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
}

bool isAmongInAnyCase(std::string_view word, std::initializer_list<std::string_view> lowerCase)
{
    return std::ranges::any_of(lowerCase, [&](std::string_view entry) { return equalsIgnoringCase(word, entry); });
}

bool meansMissing(std::string_view word)
{
    return isAmong(word, {"", "NA", "?", "<NA>", "NaT", "\\N", "NaN", "nan", "NAN", "-nan"})
           || isAmongInAnyCase(word, {"n/a", "null", "(null)"}) || isSpreadsheetError(word);
}

bool meansNoNumber(std::string_view word)
{
    return meansMissing(word) || word.find_first_not_of("-.#*? ") == std::string_view::npos
           || isAmongInAnyCase(word, {"na", "nan", "n.a.", "n.a", "none", "nil", "missing", "undefined", "\u2013",
                                      "\u2014", "\u00A0", "-nan(ind)", "1.#qnan", "-1.#ind"});
}

bool isRuler(std::string_view word)
{
    return word.size() >= 3 && word.find_first_not_of("-=_+:| ") == std::string_view::npos;
}

bool isSummaryLabel(std::string_view word)
{
    if (word.ends_with(':'))
        word.remove_suffix(1);
    return equalsIgnoringCase(word.substr(0, 6), "total ")
           || (word.size() > 6 && equalsIgnoringCase(word.substr(word.size() - 6), " total"))
           || isAmongInAnyCase(
               word, {"total",  "totals",  "grand total", "subtotal", "sum",     "mean",       "average",
                      "avg",    "median",  "min",         "max",      "minimum", "maximum",    "std",
                      "stdev",  "std dev", "count",       "summe",    "gesamt",  "mittelwert", "totale",
                      "totaal", "moyenne", "suma",        "sd",       "stddev",  "variance",   "standard deviation"});
}

std::size_t commentMarkLength(std::string_view firstField)
{
    if (firstField.starts_with("//"))
        return 2;
    if (firstField.starts_with('#') && !isSpreadsheetError(firstField))
        return std::min(firstField.find_first_not_of('#'), firstField.size());
    return firstField.find_first_of("%!;") == 0 || firstField == "@" || firstField.starts_with("@ ") ? 1 : 0;
}

std::string cleanLabel(std::string_view text)
{
    if (text.size() > 1 && text.front() == '\'' && std::string_view("=+-@").find(text[1]) != std::string_view::npos)
        text.remove_prefix(1);
    else if (text.size() > 2 && text.front() == '\'' && text.find('\'', 1) == text.size() - 1)
        text = text.substr(1, text.size() - 2);
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
        return std::string(text);
    QString label = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    // Terminal colours, control characters other than tabs and line ends, and marks without width.
    static const QRegularExpression invisible(QStringLiteral(R"(\x1B\[[0-9;]*m|[^\P{Cc}\t\n\r]|[\x{200B}\x{FEFF}])"));
    return label.remove(invisible).trimmed().normalized(QString::NormalizationForm_C).toStdString();
}

} // namespace lehr
