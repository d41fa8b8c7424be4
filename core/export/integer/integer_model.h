#pragma once

#include "core/export/export_plan.h"
#include "core/export/integer/program.h"

namespace lehr {

/// The share of a prediction's range within which the integers should match the float model.
constexpr double promisedIntegerError = 0.003;

/// A model in integers, and how far it is from the float one.
struct IntegerModel {
    IntegerProgram program;
    std::vector<double> maxErrors; // For each prediction, in its units.
    double maxErrorShare = 0;      // The largest of them, as a share of that prediction's range.
    std::size_t checkedRows = 0;
    bool wasCheckedOnTable = false; // Otherwise on made-up rows within the trained ranges.

    std::optional<Metrics> heldOut = {}; // Its own score.

    /// The integers for [row][input] in the table's units.
    [[nodiscard]] Words encode(std::span<const double> rows) const;
};

/// With the smallest tables that keep the promised error, if any do. It may add to the plan's warnings.
/// Throws InputError for a part of the model that has no integer form.
[[nodiscard]] IntegerModel makeIntegerModel(ExportPlan& plan);

/// Also adds to the plan's description how the integers are read.
[[nodiscard]] IntegerReport describeIntegers(ExportPlan& plan, const IntegerModel& model);

[[nodiscard]] std::string writeIntegerHeader(const ExportPlan& plan, const IntegerModel& model);

} // namespace lehr
