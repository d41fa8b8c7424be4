#include "core/data/column_summary.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace lehr {

ColumnSummary summarise(const Column& column, std::size_t binCount)
{
    ColumnSummary summary;
    double minimum = std::numeric_limits<double>::infinity();
    double maximum = -minimum;
    double sum = 0;
    std::size_t count = 0;
    auto present = column.values | std::views::filter([](double value) { return !std::isnan(value); });
    for (const double value : present) {
        minimum = std::min(minimum, value);
        maximum = std::max(maximum, value);
        sum += value;
        ++count;
    }
    summary.missing = column.values.size() - count;
    if (count == 0)
        return summary;

    if (column.hasLabels()) {
        summary.histogram.resize(column.labels.size());
        for (const double value : present)
            ++summary.histogram[static_cast<std::size_t>(value)];
        return summary;
    }

    summary.minimum = minimum;
    summary.maximum = maximum;
    summary.mean = std::clamp(sum / static_cast<double>(count), minimum, maximum);
    summary.histogram.resize(binCount);
    if (binCount == 0)
        return summary;
    const double halfRange = maximum / 2 - minimum / 2; // Halves cannot overflow.
    const auto bins = static_cast<double>(binCount);
    for (const double value : present) {
        const double position = halfRange > 0 ? (value / 2 - minimum / 2) / halfRange : 0;
        ++summary.histogram[static_cast<std::size_t>(std::min(position * bins, bins - 1))];
    }
    return summary;
}

} // namespace lehr
