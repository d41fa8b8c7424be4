#pragma once

#include "core/model/metrics.h"
#include "core/model/prediction.h"

#include <cstdint>
#include <span>
#include <vector>

namespace lehr {

/// What a model says of one row and one target, beside the truth. Numbers are in the target's own units, classes are
/// indices of its levels, and NaN stands for none.
struct Answer {
    std::uint32_t tableRow = 0;
    double measured = notMeasured;
    double predicted = notMeasured;
    /// The size of the residual, or the probability given to wrong classes. Infinite if there is no prediction.
    double miss = 0;
    double residual = notMeasured; // Measured less predicted.
    double low = notMeasured;      // The ends of the usual interval, if the model has one.
    double high = notMeasured;
};

/// A row's number for that target, or its likeliest class.
[[nodiscard]] double predictedValue(const Predictions& predictions, std::size_t row, Task task, int target);

[[nodiscard]] std::vector<Answer> answerRows(const Model& model, const Samples& samples, int target);

/// The largest misses first.
[[nodiscard]] std::vector<Answer> worstAnswers(std::span<const Answer> answers, std::size_t count);

/// Equal bins, symmetric about a residual of 0.
struct ResidualHistogram {
    double reach = 1;           // The bins run from -reach to reach.
    std::vector<double> shares; // Of the rows.
};

/// The largest finite residual's size.
[[nodiscard]] double largestResidual(std::span<const Answer> answers);
[[nodiscard]] ResidualHistogram binResiduals(std::span<const Answer> answers, double reach, int binCount);

} // namespace lehr
