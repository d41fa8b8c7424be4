#include "core/compute/blind_moves.h"

#include "core/compute/weight_layout.h"

namespace lehr::blind {

std::vector<VisitSite> visitSites(const Topology& topology)
{
    const WeightLayout layout(topology);
    std::vector<VisitSite> sites;
    VisitSite site;
    for (std::size_t layer = 0; layer < topology.layers.size(); ++layer, site.inputLine += site.fanIn) {
        site.layer = static_cast<std::int32_t>(layer);
        site.fanIn = topology.fanIn(layer);
        for (site.unit = 0; site.unit < static_cast<std::uint32_t>(topology.layers[layer].width); ++site.unit) {
            site.position = layout.positions[topology.weights(layer).at(site.unit)];
            sites.insert(sites.end(), site.fanIn / 4 + 1, site);
        }
    }
    return sites;
}

} // namespace lehr::blind
