#include "app/cli/arguments.h"

#include <fmt/core.h>

#include <algorithm>

namespace lehr::cli {

void Argument::reject(std::string_view expected) const
{
    throw InputError(fmt::format("{} is \"{}\"; it must be {}.", name, text(), expected));
}

const Argument* Arguments::find(std::string_view name) const
{
    const auto found = std::ranges::find(given, name, &Argument::name);
    return found == given.end() ? nullptr : &*found;
}

const Argument& Arguments::at(std::string_view name) const
{
    if (const Argument* argument = find(name))
        return *argument;
    throw InputError(fmt::format("{} is required.", name));
}

std::vector<std::string_view> splitAtCommas(std::string_view text)
{
    std::vector<std::string_view> parts;
    for (std::size_t comma = text.find(','); comma != std::string_view::npos; comma = text.find(',')) {
        parts.push_back(text.substr(0, comma));
        text.remove_prefix(comma + 1);
    }
    parts.push_back(text);
    return parts;
}

} // namespace lehr::cli
