#pragma once

#include "core/data/table.h"

#include <limits>
#include <vector>

namespace lehr {

struct ColumnSummary {
    std::size_t missing = 0;
    // For numbers and times; otherwise NaN.
    double minimum = std::numeric_limits<double>::quiet_NaN();
    double maximum = std::numeric_limits<double>::quiet_NaN();
    double mean = std::numeric_limits<double>::quiet_NaN();
    /// Counts in equal bins from the minimum to the maximum; for a category or text, one count a label.
    std::vector<std::size_t> histogram;
};

/// With no bins, numbers get no histogram.
[[nodiscard]] ColumnSummary summarise(const Column& column, std::size_t binCount = 20);

} // namespace lehr
