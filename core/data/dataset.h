#pragma once

#include "core/data/data_options.h"
#include "core/data/encoding.h"
#include "core/data/table.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace lehr {

/// The number of cross-validation folds that training rows are dealt into.
constexpr int foldCount = 6;

/// Encoded rows, as the network sees them.
struct Samples {
    int inputWidth = 0;
    int outputWidth = 0;
    std::vector<float> inputs;            // [row][inputWidth]
    std::vector<float> targets;           // [row][outputWidth]; one-hot for classes, all 0 for an unknown one.
    std::vector<std::uint32_t> tableRows; // Where each row stands in its table.
    std::vector<std::uint8_t> folds; // Training rows only. Drawn as the held-out rows are: by class, group or time.
    std::vector<float> weights; // Training rows only: how much each counts in the loss, 1 in the mean. May be empty.

    [[nodiscard]] std::size_t rowCount() const { return tableRows.size(); }
};

enum class Role { Input, Target, Ignored };

struct ColumnUse {
    Role role = Role::Input;
    std::string reason;        // Why a column was left out by default.
    bool wouldFlatter = false; // Whether that is since it would make the scores look better than they are.
};

struct Dataset {
    std::shared_ptr<const Table> table;
    std::shared_ptr<const Table> heldOutTable; // The same table, unless a test table was supplied.
    std::vector<ColumnUse> columns;            // One for each of the table's.
    Encoding encoding;
    Samples training; // Shuffled, so that any run of rows is a fair batch.
    Samples heldOut;
    Warnings warnings;                   // Beyond the table's own.
    SplitKind split = SplitKind::Random; // The one that was made, so never Automatic.
    std::string caveat; // For an earlier run: a sentence if these are no longer the rows that it was scored on.

    bool isSplitInherited = false;
    std::string condition = {};        // DataOptions::where, which holds for the test table too.
    std::vector<bool> isExcluded = {}; // For each row of the table.
    std::size_t excludedRows = 0;      // In both tables.

    /// The folds that validate, from 0. Split by time, only the newest rows do: a network must not learn from the
    /// future.
    [[nodiscard]] int validatingFolds() const { return split == SplitKind::Last ? 1 : foldCount; }
};

/// Throws InputError. `testTable`, if given, supplies the held-out rows. `earlierPlaces` are those of
/// RunRows, for the first rows of a table that has grown.
[[nodiscard]] Dataset makeDataset(std::shared_ptr<const Table> table, const DataOptions& options,
                                  EncodingRules rules = {}, std::shared_ptr<const Table> testTable = nullptr,
                                  std::span<const std::int8_t> earlierPlaces = {});

} // namespace lehr
