#include "core/model/names.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace lehr {

std::size_t findName(std::span<const std::string_view> names, std::string_view name, std::string_view what)
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw InputError(fmt::format("{} is \"{}\"; it must be one of: {}.", what, name, fmt::join(names, ", ")));
    return static_cast<std::size_t>(found - names.begin());
}

} // namespace lehr
