#pragma once

#include "core/io/table/conventions.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lehr {

struct TypingContext {
    const ReadingOptions& options;
    Conventions& conventions;
    std::span<const std::uint32_t> lines; // Of each row.
    std::vector<std::string>& warnings;
};

/// Decides what a column holds, and gives it its final values.
void typeColumn(Column& column, ColumnCells cells, const TypingContext& context);

} // namespace lehr
