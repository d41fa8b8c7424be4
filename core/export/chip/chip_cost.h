#pragma once

#include "core/export/chip/tally.h"

namespace lehr {

[[nodiscard]] ChipCost costOn(Chip chip, const Tally& tally);

/// "about 640 bytes of flash, 60 bytes of RAM and 2700 cycles"
[[nodiscard]] std::string costInWords(const ChipCost& cost);

/// What one call takes at the chip's usual clock: "0.17 ms at 16 MHz".
[[nodiscard]] std::string timeInWords(Chip chip, const ChipCost& cost);

/// One if the export is too large for the chip, or nearly so.
[[nodiscard]] Warnings fitWarnings(Chip chip, const ChipCost& cost, ExportFormat format);

} // namespace lehr
