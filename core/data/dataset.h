#pragma once

#include "core/data/data_options.h"
#include "core/data/encoding.h"
#include "core/data/table.h"

#include <cstdint>
#include <memory>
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

    [[nodiscard]] std::size_t rowCount() const { return tableRows.size(); }
};

enum class Role { Input, Target, Ignored };

struct ColumnUse {
    Role role = Role::Input;
    std::string reason; // Why a column was left out by default.
};

struct Dataset {
    std::shared_ptr<const Table> table;
    std::shared_ptr<const Table> heldOutTable; // The same table, unless a test table was supplied.
    std::vector<ColumnUse> columns;            // One for each of the table's.
    Encoding encoding;
    Samples training; // Shuffled, so that any run of rows is a fair batch.
    Samples heldOut;
    std::vector<std::string> warnings; // Beyond the table's own.
};

/// A model with an output activation learns the targets as they are.
enum class TargetScaling { Standardise, None };

/// Throws InputError. `testTable`, if given, supplies the held-out rows.
[[nodiscard]] Dataset makeDataset(std::shared_ptr<const Table> table, const DataOptions& options,
                                  TargetScaling scaling = TargetScaling::Standardise,
                                  std::shared_ptr<const Table> testTable = nullptr);

} // namespace lehr
