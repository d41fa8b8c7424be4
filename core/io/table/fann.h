#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace lehr {

struct FannCounts {
    std::size_t rows = 0;
    std::size_t inputs = 0;
    std::size_t outputs = 0;
};

/// A FANN training file has three counts, then a line of inputs and a line of outputs for each row. If `text` is one,
/// this makes it a plain table of one line a row. Throws InputError, which calls the text `name`.
[[nodiscard]] std::optional<FannCounts> joinFannLines(std::string& text, const std::string& name);

} // namespace lehr
