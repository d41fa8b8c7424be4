#pragma once

#include "core/data/column_habits.h"
#include "core/data/dataset.h"
#include "core/data/split.h"

namespace lehr {

/// How a number is modelled.
struct Treatment {
    bool isLog = false;
    double period = 0;
    bool hasZeroFloor = false;
};

/// The columns that a model uses, by their places in the table.
struct UsedColumns {
    std::vector<std::size_t> inputs;
    std::vector<std::size_t> targets;
    std::vector<bool> isCategory; // One for each column of the table.
};

/// What the options name, one for each column of the table. Throws InputError.
[[nodiscard]] std::vector<Treatment> namedTreatments(const Table& table, const DataOptions& options);

/// Decides from the training rows what the options leave open, and says so in warnings that tell how to overrule it.
class TreatmentChooser {
public:
    /// All must outlive it.
    TreatmentChooser(const Table& table, const DataOptions& options, const UsedColumns& columns, Split& split,
                     Warnings& warnings);

    /// Whether the one numeric target holds codes in no order.
    [[nodiscard]] bool findClassCodes();

    /// Adds log scales, periods and floors. With `areTargetsFree` false, it leaves the targets alone.
    void complete(std::vector<Treatment>& treatments, bool areTargetsFree);

    /// Takes the rows that have a wild value out of the split, and gives them.
    RowList dropWildRows(const std::vector<Treatment>& treatments, bool areTargetsNumbers);

private:
    [[nodiscard]] std::vector<std::size_t> numbers(bool withTargets) const;
    [[nodiscard]] bool isTarget(std::size_t column) const;
    [[nodiscard]] const Neighbours& neighbours();
    [[nodiscard]] double wrappingPeriod(std::size_t column);

    const Table& m_table;
    const DataOptions& m_options;
    const UsedColumns& m_columns;
    Split& m_split;
    Warnings& m_warnings;
    RowList m_rows; // The training rows, in order.
    std::optional<Neighbours> m_neighbours;
};

} // namespace lehr
