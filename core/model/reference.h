#pragma once

#include "core/data/dataset.h"
#include "core/model/loss.h"
#include "core/model/topology.h"

#include <span>
#include <vector>

namespace lehr {

/// The plain pass, in double, that every faster one is held to. It keeps its buffers between rows.
class ReferencePass {
public:
    explicit ReferencePass(Topology topology);

    /// The output layer's values before any softmax, valid until the next call.
    std::span<const double> run(std::span<const float> weights, std::span<const float> inputs);
    /// A layer's values in the last run, before and after its activation.
    [[nodiscard]] std::span<const double> sums(std::size_t layer) const { return m_sums[layer]; }
    [[nodiscard]] std::span<const double> values(std::size_t layer) const { return m_values[layer]; }

private:
    void runInputStage(std::span<const float> weights, std::span<const float> inputs);

    Topology m_topology;
    std::vector<int> m_directInputs;
    std::vector<double> m_inputs; // As the first layer gets them.
    std::vector<std::vector<double>> m_sums;
    std::vector<std::vector<double>> m_values;
};

void applySoftmax(std::span<double> outputs);

} // namespace lehr
