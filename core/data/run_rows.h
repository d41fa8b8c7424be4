#pragma once

#include "core/data/dataset.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace lehr {

/// Which rows of its table a run has seen. It holds none of their values.
struct RunRows {
    static constexpr std::int8_t heldOut = -1;
    static constexpr std::int8_t unused = -2;
    static constexpr std::int8_t excluded = -3; // By the user.

    std::vector<std::int8_t> places; // For each row: its fold, or one of the above. Empty if they are not known.
    std::uint64_t fingerprint = 0;   // Of those rows, in the model's columns.
    SplitKind split = SplitKind::Random;
    bool isInherited = false;   // The first rows kept the places that an earlier run gave them.
    std::string condition = {}; // That later rows have to meet too.

    bool operator==(const RunRows&) const = default;
};

/// Of the first rows of a table, in the columns that an encoding uses. Throws InputError if one is missing.
[[nodiscard]] std::uint64_t fingerprintOfRows(const Table& table, const Encoding& encoding, std::size_t rowCount);

/// Whether the table still begins with the rows that a run saw.
[[nodiscard]] bool startsWithRows(const Table& table, const RunRows& rows, const Encoding& encoding);

[[nodiscard]] RunRows rowsOf(const Dataset& dataset);

/// The rows of a table as a run knows them, in its own encoding. Rows that were added since are held out, unless a test
/// table supplies those. If the earlier rows have changed, any might have been trained on, so none is held out.
/// Throws InputError if the model cannot read the table.
[[nodiscard]] Dataset restoreDataset(const RunRows& rows, const Encoding& encoding, std::shared_ptr<const Table> table,
                                     std::shared_ptr<const Table> testTable);

} // namespace lehr
