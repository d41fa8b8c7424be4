#include "core/io/table/units.h"

#include "core/data/text.h"
#include "core/expr/from_chars.h"
#include "core/io/table/cell.h"
#include "core/io/table/vocabulary.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace lehr {
namespace {

bool isUnitSymbol(std::string_view word)
{
    return isAmong(word,
                   {"s", "m",  "g",  "l",  "L",  "V",  "A",  "W",   "N",   "K",   "J",   "F",   "H",      "T",
                    "S", "Hz", "Pa", "Wh", "Ah", "Nm", "eV", "mol", "bar", "rad", "Ohm", "ohm", "\u03A9", "\u2126"});
}

std::optional<double> secondsOfUnit(std::string_view unit)
{
    if (unit == "ms")
        return 1e-3;
    if (unit == "s" || isAmongInAnyCase(unit, {"sec", "secs", "second", "seconds"}))
        return 1;
    if (isAmongInAnyCase(unit, {"min", "mins", "minute", "minutes"}))
        return 60;
    if (unit == "h" || isAmongInAnyCase(unit, {"hr", "hrs", "hour", "hours"}))
        return 3600;
    return unit == "d" || isAmongInAnyCase(unit, {"day", "days"}) ? std::optional(secondsPerDay) : std::nullopt;
}

} // namespace

bool isUnit(std::string_view word)
{
    if (word.empty())
        return false;
    if ((word.front() == '[' && word.back() == ']') || (word.front() == '(' && word.back() == ')'))
        return true;
    if (word.starts_with("\u00B0") || word.starts_with('%') || isUnitSymbol(word))
        return true;
    if (isUnitSymbol(sizeOfUnit(word).base) && word != "d")
        return true;
    if (const std::size_t end = word.find_first_of("/^*23"); end != std::string_view::npos && end > 0)
        return word.starts_with("1/") || (word.size() < 12 && isUnit(word.substr(0, end)));
    const std::string_view singular = word.size() > 3 && word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    return isAmong(word, {"-", "C", "h", "in", "$"}) || isAmongInAnyCase(word, {"celsius", "hh:mm:ss", "a.u."})
           || isAmongInAnyCase(singular,
                               {"sec",    "second", "min",    "minute", "hr",         "hour",  "volt",   "amp",
                                "ampere", "watt",   "newton", "kelvin", "fahrenheit", "hertz", "pascal", "meter",
                                "metre",  "gram",   "deg",    "degree", "degc",       "degf",  "deg c",  "deg f",
                                "db",     "dbm",    "rpm",    "psi",    "ppm",        "ppb",   "lb",     "oz",
                                "day",    "ft",     "mph",    "lux",    "percent",    "usd",   "eur",    "unit"});
}

std::string_view bareUnit(std::string_view word)
{
    if (word.size() > 1 && word.find_first_of("([") == 0 && word.find_last_of(")]") == word.size() - 1)
        word = trimmed(word.substr(1, word.size() - 2));
    return isUnit(word) && word != "-" ? word : std::string_view();
}

std::optional<double> prefixFactor(std::string_view prefix)
{
    static constexpr auto factors = std::to_array<std::pair<std::string_view, double>>({{"p", 1e-12},
                                                                                        {"n", 1e-9},
                                                                                        {"u", 1e-6},
                                                                                        {"\u00B5", 1e-6},
                                                                                        {"\u03BC", 1e-6},
                                                                                        {"m", 1e-3},
                                                                                        {"k", 1e3},
                                                                                        {"K", 1e3},
                                                                                        {"M", 1e6},
                                                                                        {"Meg", 1e6},
                                                                                        {"G", 1e9},
                                                                                        {"T", 1e12}});
    const auto entry = std::ranges::find(factors, prefix, &std::pair<std::string_view, double>::first);
    return entry == factors.end() ? std::nullopt : std::optional(entry->second);
}

UnitSize sizeOfUnit(std::string_view unit)
{
    if (const auto seconds = secondsOfUnit(unit))
        return {"s", *seconds};
    for (std::size_t length = 1; length <= 2 && length < unit.size() && !isUnitSymbol(unit); ++length) {
        const std::string_view prefix = unit.substr(0, length);
        const auto factor = prefix == "c" ? 1e-2 : prefix == "h" ? 1e2 : prefixFactor(prefix);
        if (factor && isUnitSymbol(unit.substr(length)))
            return {std::string(unit.substr(length)), *factor};
    }
    return {std::string(unit)};
}

std::optional<double> secondsOfDuration(std::string_view text)
{
    std::string lowered;
    if (text.starts_with("PT") || (text.starts_with('P') && text.find('D') != std::string_view::npos)) { // ISO 8601.
        lowered = matchKey(text.substr(1));
        std::erase(lowered, 't');
        text = lowered;
    }
    double seconds = 0;
    do {
        double number = 0;
        const auto [end, error] = fromChars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
        if (error != std::errc() || !isDigit(text.front()))
            return std::nullopt;
        text = trimmed(text.substr(end - text.data()));
        const std::string_view unit = text.substr(0, text.find_first_of("0123456789 ,"));
        const auto factor = unit == "m" ? 60 : secondsOfUnit(unit);
        if (!factor)
            return std::nullopt;
        seconds += number * *factor;
        text.remove_prefix(std::min(text.find_first_not_of(" ,", unit.size()), text.size()));
    } while (!text.empty());
    return seconds < 1e300 ? std::optional(seconds) : std::nullopt;
}

} // namespace lehr
