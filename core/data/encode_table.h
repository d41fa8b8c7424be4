#pragma once

#include "core/data/dataset.h"
#include "core/data/match_columns.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lehr {

struct EncodedTable {
    /// Without the rows that cannot be predicted or, where targets are required, have none: see `tableRows`.
    Samples samples;
    std::size_t skippedRows = 0;
    std::size_t rowsWithUnseenCategory = 0; // Such a category leaves all of its neurons 0.
    std::size_t rowsOutsideRange = 0;       // With an input beyond those of the training rows.
    Warnings warnings;                      // These, and inputs that were filled in, as sentences.
};

/// Any table as a model reads it. Throws InputError as matchColumns() does, or if the reader doubts the table.
/// `isWanted` has one entry a row, or none for all rows.
[[nodiscard]] EncodedTable encodeTable(const Table& table, const Encoding& encoding, TargetUse targetUse,
                                       const std::vector<bool>& isWanted = {});
/// The rows of a dataset's test table that meet its condition. It adds the others to the dataset's count.
[[nodiscard]] EncodedTable encodeTestTable(Dataset& dataset);

/// Made-up rows, laid end to end: a number in its own units, and a category as the index of its level.
[[nodiscard]] Samples encodeValues(const Encoding& encoding, std::span<const double> values);

/// The same rows with each embedded category as none of its levels, for where a level's number must not count as an
/// amount.
[[nodiscard]] Samples withoutEmbedded(Samples samples, const Encoding& encoding);

/// A few rows of any split lie just outside the range of the others, which is not worth a warning.
enum class RangeCheck { Off, On };

/// The given rows only, in that order.
[[nodiscard]] EncodedTable encodeRows(const ColumnMatch& match, const Encoding& encoding,
                                      std::span<const std::uint32_t> rows, RangeCheck rangeCheck);

/// Brings each row's derived inputs and bound vector up to date, after the neurons of its columns were changed.
void followInputs(Samples& samples, const Encoding& encoding);

} // namespace lehr
