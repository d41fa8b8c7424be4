#pragma once

#include "core/data/encoding.h"
#include "core/model/topology.h"

#include <vector>

namespace lehr {

enum class WeightFormat { Float, Int8, Int4, Ternary };

/// Integer weights lie in ±this; 0 for floats.
constexpr int largestInteger(WeightFormat format)
{
    return format == WeightFormat::Int8      ? 127
           : format == WeightFormat::Int4    ? 7
           : format == WeightFormat::Ternary ? 1
                                             : 0;
}

/// One network's parameters.
struct Weights {
    std::vector<float> values; // In Topology's order.
    /// Integer formats only, one a layer: each of its weights is exactly float(integer) * scale. Biases are free.
    std::vector<float> scales;

    bool operator==(const Weights&) const = default;
};

/// All that prediction needs.
struct Model {
    Encoding encoding;
    Topology topology;
    WeightFormat format = WeightFormat::Float;
    std::vector<Weights> members; // At least one. Their outputs are averaged, after any softmax and before decoding.
};

} // namespace lehr
