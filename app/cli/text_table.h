#pragma once

#include <string>
#include <vector>

namespace lehr::cli {

/// Rows of cells, printed in aligned columns. Rows may differ in length.
using TextTable = std::vector<std::vector<std::string>>;

[[nodiscard]] std::string aligned(const TextTable& table);

/// Six significant digits, or a dash for a number that was not measured.
[[nodiscard]] std::string numberCell(double value);

} // namespace lehr::cli
