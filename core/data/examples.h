#pragma once

#include "core/data/data_options.h"
#include "core/data/table.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lehr {

/// A built-in table, with the settings it is meant to be trained with.
struct Example {
    std::string name;        // As on the command line: "sqrt".
    std::string description; // One line, with credit where the table is not generated.
    Table (*makeTable)() = nullptr;
    DataOptions data;
    std::vector<int> hidden;
    std::string activation;
};

[[nodiscard]] std::span<const Example> examples();

/// Throws InputError, listing the names there are.
[[nodiscard]] const Example& findExample(std::string_view name);

} // namespace lehr
