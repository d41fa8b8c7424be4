#include "core/io/table/vocabulary.h"

#include <QRegularExpression>
#include <QString>

#include <algorithm>

namespace lehr {
namespace {

using WordList = std::initializer_list<std::string_view>;

bool isListed(std::string_view word, WordList list)
{
    return std::ranges::find(list, word) != list.end();
}

bool isListedInAnyCase(std::string_view word, WordList list)
{
    return std::ranges::any_of(list, [&](std::string_view entry) { return equalsIgnoringCase(word, entry); });
}

bool isSpreadsheetError(std::string_view word)
{
    const bool isShouted = std::ranges::none_of(word, [](char c) { return c == ' ' || (c >= 'a' && c <= 'z'); });
    return (word.size() > 3 && word.front() == '#' && isShouted && (word.back() == '!' || word.back() == '?'))
           || isListed(word, {"#N/A", "#NA", "#NV", "#N/D"}) || word.starts_with("Err:5");
}

bool isUnitSymbol(std::string_view word)
{
    return isListed(word, {"s", "m",  "g",  "l",  "L",  "V",  "A",  "W",   "N",   "K",   "J",   "F",   "H",     "T",
                           "S", "Hz", "Pa", "Wh", "Ah", "Nm", "eV", "mol", "bar", "rad", "Ohm", "ohm", "\u03A9"});
}

} // namespace

bool equalsIgnoringCase(std::string_view text, std::string_view lowerCase)
{
    return std::ranges::equal(text, lowerCase, {},
                              [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
}

bool meansMissing(std::string_view word)
{
    return isListed(word, {"", "NA", "?", "<NA>", "NaT", "\\N", "NaN", "nan", "NAN", "-nan"})
           || isListedInAnyCase(word, {"n/a", "null", "(null)"}) || isSpreadsheetError(word);
}

bool meansNoNumber(std::string_view word)
{
    return meansMissing(word) || word.find_first_not_of("-.#*? ") == std::string_view::npos
           || isListedInAnyCase(word, {"na", "nan", "n.a.", "n.a", "none", "nil", "missing", "undefined", "\u2013",
                                       "\u2014", "\u00A0", "-nan(ind)", "1.#qnan", "-1.#ind"});
}

bool isUnit(std::string_view word)
{
    if (word.empty())
        return false;
    if ((word.front() == '[' && word.back() == ']') || (word.front() == '(' && word.back() == ')'))
        return true;
    if (word.starts_with("\u00B0") || word.starts_with('%') || isUnitSymbol(word))
        return true;
    for (const std::string_view prefix : {"p", "n", "u", "\u00B5", "\u03BC", "m", "c", "h", "k", "M", "G"}) {
        if (word.starts_with(prefix) && isUnitSymbol(word.substr(prefix.size())))
            return true;
    }
    if (const std::size_t end = word.find_first_of("/^*23"); end != std::string_view::npos && end > 0)
        return word.starts_with("1/") || (word.size() < 12 && isUnit(word.substr(0, end)));
    const std::string_view singular = word.size() > 3 && word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    return isListed(word, {"-", "C", "h", "in", "$"}) || isListedInAnyCase(word, {"celsius", "hh:mm:ss", "a.u."})
           || isListedInAnyCase(singular,
                                {"sec",    "second", "min",     "minute", "hr",         "hour",  "volt",   "amp",
                                 "ampere", "watt",   "newton",  "kelvin", "fahrenheit", "hertz", "pascal", "meter",
                                 "metre",  "gram",   "deg",     "degree", "degc",       "degf",  "deg c",  "deg f",
                                 "db",     "dbm",    "rpm",     "psi",    "ppm",        "ppb",   "lb",     "ft",
                                 "mph",    "lux",    "percent", "usd",    "eur",        "unit"});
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
           || isListedInAnyCase(word, {"total",   "totals",     "grand total", "subtotal", "sum",     "mean",
                                       "average", "avg",        "median",      "min",      "max",     "minimum",
                                       "maximum", "std",        "stdev",       "std dev",  "count",   "summe",
                                       "gesamt",  "mittelwert", "totale",      "totaal",   "moyenne", "suma"});
}

std::size_t commentMarkLength(std::string_view firstField)
{
    if (firstField.starts_with("//"))
        return 2;
    if (firstField.starts_with('#') && !isSpreadsheetError(firstField))
        return std::min(firstField.find_first_not_of('#'), firstField.size());
    return firstField.starts_with('%') ? 1 : 0;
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
