#pragma once

#include "core/data/dataset.h"

#include <span>

namespace lehr {

/// These of the samples, by their place among them. Folds are not kept.
[[nodiscard]] Samples selectRows(const Samples& samples, std::span<const std::size_t> indices);

/// At most so many rows, evenly spread.
[[nodiscard]] Samples thinned(const Samples& samples, std::size_t mostRows);
/// At most so many of the training rows and as many of the held-out rows.
[[nodiscard]] Dataset thinned(const Dataset& dataset, std::size_t mostRows);

/// The rows that a model is judged on: those held out, if there are any.
[[nodiscard]] inline const Samples& judgedRows(const Dataset& dataset)
{
    return dataset.heldOut.rowCount() > 0 ? dataset.heldOut : dataset.training;
}

} // namespace lehr
