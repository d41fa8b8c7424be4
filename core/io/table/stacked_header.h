#pragma once

#include "core/io/table/layout.h"

namespace lehr {

/// Where a header's names repeat or have gaps that the line above or below explains, joins the lines: "Inlet" over
/// "temp" becomes "Inlet temp".
void stackHeader(Layout& layout, std::span<const SampledRecord> records, std::size_t header);

} // namespace lehr
