#pragma once

#include "core/model/topology.h"

// A network only rises or only falls with an input if its activations do, and its weights have the right signs.
namespace lehr {

/// For each parameter: 1 or -1 if it must keep that sign or be 0, and 0 if it is free. Empty if the topology has no
/// directions. Throws InputError if one of its activations makes them impossible.
[[nodiscard]] std::vector<float> parameterSigns(const Topology& topology);

} // namespace lehr
