#pragma once

#include <string_view>

namespace lehr {

/// Throws InputError unless a function can have this name in every language that is exported.
void checkSymbolName(std::string_view name);

/// The same for the further names that MATLAB has, which the other exports may use.
void checkMatlabName(std::string_view name);

} // namespace lehr
