#pragma once

#include "core/data/encoding.h"

namespace lehr {

/// Marks the inputs with which the targets only rise or only fall. Throws InputError if one cannot be held to that.
void setDirections(Encoding& encoding, const Table& table, const DataOptions& options);

/// Feature::direction for each input neuron. Empty if no input has one.
[[nodiscard]] std::vector<int> neuronDirections(const Encoding& encoding);

} // namespace lehr
