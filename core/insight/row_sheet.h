#pragma once

#include "core/model/run.h"

namespace lehr {

/// In the order of the labels in RowSheet::role.
enum class RowRole { Training, HeldOut, New, Excluded, Unused };

/// A table, and what a run makes of each of its rows, as further columns.
struct RowSheet {
    /// The dataset's table, or its test table. `run` is the run that the dataset belongs to, and may be null.
    RowSheet(const Dataset& dataset, bool ofTestTable, const Run* run, int target);

    /// Shows these rows as excluded, and no others.
    void showExcluded(const std::vector<bool>& isExcluded);
    [[nodiscard]] RowRole roleOf(std::size_t row) const { return static_cast<RowRole>(role.values[row]); }
    /// The row's number and role, the prediction and the residual if there is a run, and then the table's own.
    [[nodiscard]] std::vector<const Column*> columns() const;
    /// The rows that meet a condition, in the order of one of those columns, with missing values last. Throws
    /// InputError.
    [[nodiscard]] RowList arrange(std::string_view condition, std::size_t column, bool isDescending) const;

    std::shared_ptr<const Table> table;
    Column number;
    Column role;
    Column predicted; // These two have no values without a run.
    Column residual;  // Measured less predicted. For classes, the probability of the true class.
};

} // namespace lehr
