#pragma once

#include "core/data/dataset.h"

namespace lehr {

/// As many as the table's series and its width can afford. Throws InputError.
[[nodiscard]] int mostLagsToTry(const Table& table, const DataOptions& options);

/// The fewest of a dataset's lags that validate about as well as any number. Its held-out rows have no part in that.
[[nodiscard]] int chooseLags(const Dataset& longest);

} // namespace lehr
