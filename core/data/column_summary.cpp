#include "core/data/column_summary.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace lehr {

ColumnSummary summarise(const Column& column, std::size_t binCount)
{
    ColumnSummary summary;
    summary.missing = std::ranges::count_if(column.values, [](double value) { return std::isnan(value); });
    const std::size_t count = column.values.size() - summary.missing;
    if (count == 0)
        return summary;

    auto present = column.values | std::views::filter([](double value) { return !std::isnan(value); });
    if (column.hasLabels()) {
        summary.histogram.resize(column.labels.size());
        for (const double value : present)
            ++summary.histogram[static_cast<std::size_t>(value)];
        return summary;
    }

    const auto [minimum, maximum] = std::ranges::minmax(present);
    const double halfRange = maximum / 2 - minimum / 2; // Halves cannot overflow.
    const auto bins = static_cast<double>(std::max<std::size_t>(binCount, 1));
    summary.histogram.resize(static_cast<std::size_t>(bins));
    double sum = 0;
    for (const double value : present) {
        sum += value;
        const double position = halfRange > 0 ? (value / 2 - minimum / 2) / halfRange : 0;
        ++summary.histogram[static_cast<std::size_t>(std::min(position * bins, bins - 1))];
    }
    summary.minimum = minimum;
    summary.maximum = maximum;
    summary.mean = std::clamp(sum / static_cast<double>(count), minimum, maximum);
    return summary;
}

} // namespace lehr
