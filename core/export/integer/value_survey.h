#pragma once

#include "core/export/export_plan.h"
#include "core/export/integer/value_range.h"

namespace lehr {

/// Which values occur in a model, and so which its integers must hold. It tries the table's rows, or made-up rows like
/// them, and also rows from all over the inputs' ranges.
struct ValueSurvey {
    /// At each end, a range passes that of the usual rows by at most `headroom` times its width.
    /// Throws InputError for a column that 16 bits cannot hold.
    ValueSurvey(const ExportPlan& plan, double headroom);

    std::vector<ValueRange> inputs; // Beyond these, an input saturates.
    std::vector<bool> areWhole;
    std::vector<std::vector<ValueRange>> sums; // [group][layer]
    ValueRange outputNeurons;                  // Of all networks, before any softmax.
    std::vector<ValueRange> predictions;

    /// [row][input], within the ranges. First the usual rows, and then those of the others that nothing saturates for.
    std::vector<double> rows;
    std::vector<double> expected; // The float model's [row][prediction].
    std::size_t usualRows = 0;
    std::vector<double> spans; // Of each prediction over the usual rows.
};

/// At most so many of the context's rows, as integers can give them: within the ranges, and with the mean for a gap.
[[nodiscard]] std::vector<double> contextRows(const ExportPlan& plan, std::span<const ValueRange> ranges,
                                              std::size_t most);

/// Made-up rows that lie about as the training rows do.
[[nodiscard]] std::vector<double> likelyRows(const Encoding& encoding, std::size_t count);

} // namespace lehr
