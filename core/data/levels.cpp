#include "core/data/levels.h"

#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

bool areAllNumbers(const std::vector<std::string>& levels)
{
    return std::ranges::all_of(levels, [](const std::string& level) { return level.empty() || labelNumber(level); });
}

/// "1" or "0" for a word that means true or false; otherwise empty.
std::string truthKey(std::string_view key)
{
    if (key == "true" || key == "yes" || key == "1")
        return "1";
    return key == "false" || key == "no" || key == "0" ? "0" : "";
}

/// The same for "07" and "7". A fraction may be a version, so it counts only where every level is a number.
std::string numberKey(std::string_view label, bool allowsFractions)
{
    constexpr double largestExact = 0x1p53;
    const std::optional<double> number = labelNumber(label);
    const bool isWhole = withoutZeroFraction(label).find_first_of(".,eE") == std::string_view::npos;
    return number && std::abs(*number) < largestExact && (isWhole || allowsFractions) ? fmt::to_string(*number) : "";
}

} // namespace

void sortLevels(std::vector<std::string>& levels)
{
    std::ranges::sort(levels);
    if (areAllNumbers(levels))
        std::ranges::stable_sort(levels, {}, labelNumber);
}

std::string_view withoutZeroFraction(std::string_view label)
{
    const std::size_t point = label.find_first_not_of("-0123456789");
    const bool hasZeroFraction = point > 0 && point != std::string_view::npos && label[point] == '.'
                                 && label.find_first_not_of('0', point + 1) == std::string_view::npos;
    return hasZeroFraction ? label.substr(0, point) : label;
}

std::string looseKey(std::string_view label)
{
    const std::string key = matchKey(label);
    const std::size_t first = key.find_first_not_of(",;:'\"` ");
    const std::size_t last = key.find_last_not_of(".,;:'\"` ");
    return last == std::string::npos ? key : std::string(withoutZeroFraction(key.substr(first, last + 1 - first)));
}

LevelFinder::LevelFinder(const std::vector<std::string>& levels)
    : m_areNumbers(areAllNumbers(levels))
{
    for (int level = 0; level < std::ssize(levels); ++level) {
        const std::vector<std::string> keys = keysOf(levels[level]);
        m_levelsByKey.resize(keys.size());
        for (std::size_t kind = 0; kind < keys.size(); ++kind) {
            if (const auto [entry, isNew] = m_levelsByKey[kind].emplace(keys[kind], level); !isNew)
                entry->second.reset();
        }
    }
    // "yes" is not the first of the gears 0, 1 and 2.
    if (!levels.empty() && std::ssize(levels) - std::ranges::count(levels, "") > 2)
        m_levelsByKey.back().clear();
}

std::optional<int> LevelFinder::find(std::string_view label) const
{
    const std::vector<std::string> keys = keysOf(label);
    for (std::size_t kind = 0; kind < m_levelsByKey.size(); ++kind) {
        const auto entry = m_levelsByKey[kind].find(keys[kind]);
        if (!keys[kind].empty() && entry != m_levelsByKey[kind].end())
            return entry->second;
    }
    return std::nullopt;
}

std::vector<std::string> LevelFinder::keysOf(std::string_view label) const
{
    const std::string loose = looseKey(label);
    return {std::string(label), matchKey(label), loose, numberKey(label, m_areNumbers), truthKey(loose)};
}

} // namespace lehr
