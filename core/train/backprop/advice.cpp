#include "core/train/backprop/advice.h"

#include "core/expr/analysis.h"

#include <fmt/format.h>

#include <algorithm>

namespace lehr {

std::string adviseAdam(const Topology& topology, const TrainingOptions& options)
{
    // About where a chain stops fitting in a GPU's local memory.
    constexpr std::size_t mostToAnneal = 12'000;
    const bool anneals = options.trainer == Trainer::Anneal || options.trainer == Trainer::Classic;
    if (!anneals || topology.weightCount() <= mostToAnneal || options.weights != WeightFormat::Float
        || !topology.stage.isEmpty() || options.average > 1 || options.loss == Loss::Max
        || options.loss == Loss::ErrorRate
        || !std::ranges::all_of(topology.layers, [](const Layer& layer) { return analyse(layer.activation).hasSlope; }))
        return {};
    return fmt::format("With {} weights the network is too large to anneal well: the time is divided among many "
                       "networks. The adam trainer gives all of it to one.",
                       topology.weightCount());
}

} // namespace lehr
