#pragma once

#include "core/data/dataset.h"

#include <optional>
#include <span>

namespace lehr {

/// The column that a log's rows follow.
struct TimeOrder {
    std::size_t column = 0;
    RowList oldestFirst; // Every row of the table.
};

/// Whether a column of times says when, rather than how long: it holds dates, or the rows follow it.
[[nodiscard]] bool isClock(const Column& column);

/// Whether a column only says when each row of a log was taken, or counts the rows. A few may be out of order.
[[nodiscard]] bool tellsTime(const Column& column);

/// Nothing unless the table is a log. A sweep of one setting is none, even if it carries the time of each reading.
[[nodiscard]] std::optional<TimeOrder> findTimeOrder(const Table& table, std::span<const ColumnUse> uses);

} // namespace lehr
