#pragma once

#include "core/io/table/sample.h"

// The lines near the top of a table that mix words and numbers.
namespace lehr {

/// "Gain:, 2" or "Gain = 2".
[[nodiscard]] bool isSetting(const SampledRecord& record);

/// A name, and then rising numbers: "wavelength, 400, 500".
[[nodiscard]] bool labelsAnAxis(const SampledRecord& record);

/// Consecutive years after a name, or the "0, 1, 2, 3, 4" that pandas writes for want of names.
[[nodiscard]] bool countsUp(const SampledRecord& record);

[[nodiscard]] bool hasOnlyNumbers(const SampledRecord& record);

/// The same "0, 1, 2" in a narrow table, where it takes the rows below to tell: none of them is written like it.
[[nodiscard]] bool numbersFewColumns(const SampledRecord& record, std::span<const SampledRecord> below);

/// Numbers that rise or fall along the line, each far outside those of its column below: a spectrum's wavelengths.
[[nodiscard]] bool headsSpectra(const SampledRecord& record, std::span<const SampledRecord> below);

/// Whether lines so far apart are more alike than neighbours are, as when each row is wrapped over that many.
[[nodiscard]] bool repeatsEvery(std::span<const SampledRecord> records, std::size_t period);

/// A row but for a slip such as "4.2S", rather than a setting or a header.
[[nodiscard]] bool isMistypedRow(const SampledRecord& record, const RowShape& shape);

} // namespace lehr
