#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// When two labels are the same, and in which order labels come.
namespace lehr {

/// By value if all are numbers, otherwise by code point. The empty label, which stands for missing, comes first.
void sortLevels(std::vector<std::string>& levels);

/// "2" for "2.0"; any other label as it is.
[[nodiscard]] std::string_view withoutZeroFraction(std::string_view label);

/// Equal for labels that may be slips for each other: they differ by case, Unicode form, or punctuation at an end.
[[nodiscard]] std::string looseKey(std::string_view label);

/// Finds the level that a label of another table stands for. The answer depends on that label alone.
class LevelFinder {
public:
    explicit LevelFinder(const std::vector<std::string>& levels);

    /// The level that is spelt so, or else the only one that it can be another spelling of.
    [[nodiscard]] std::optional<int> find(std::string_view label) const;

private:
    [[nodiscard]] std::vector<std::string> keysOf(std::string_view label) const;

    bool m_areNumbers;
    /// From the strictest kind of key to the loosest. A key that two levels share has no level.
    std::vector<std::map<std::string, std::optional<int>>> m_levelsByKey;
};

} // namespace lehr
