#pragma once

#include "core/io/columns/column_reading.h"

namespace lehr {

/// Decides whether "29:15" counts hours or minutes.
void settleShortTimes(const ColumnReading& reading);

/// Notes the column's time zones. For a model, a time without one is in the zone of the training table.
void settleZones(const ColumnReading& reading);

} // namespace lehr
