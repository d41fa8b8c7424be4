#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lehr {

/// Whether a word could stand in a row of units, or after a number.
[[nodiscard]] bool isUnit(std::string_view word);

/// "kg" for "kg", "(kg)" or "[kg]". Empty for anything that is not a known unit.
[[nodiscard]] std::string_view bareUnit(std::string_view word);

/// The factor of an SI prefix, such as 1000 for "k".
[[nodiscard]] std::optional<double> prefixFactor(std::string_view prefix);

/// "mA" is 0.001 of "A". A unit without a prefix is 1 of itself.
struct UnitSize {
    std::string base;
    double factor = 1;
};
[[nodiscard]] UnitSize sizeOfUnit(std::string_view unit);

/// Of "90s", "1h 30m" or "PT1H30M".
[[nodiscard]] std::optional<double> secondsOfDuration(std::string_view text);

} // namespace lehr
