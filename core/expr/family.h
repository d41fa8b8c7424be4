#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lehr {

/// `sin(k*x) for k in 1, 2` gives `sin(1*x)` and `sin(2*x)`; any other expression or preset gives itself.
/// Every result parses. Throws InputError.
[[nodiscard]] std::vector<std::string> expandFamily(std::string_view whole);

} // namespace lehr
