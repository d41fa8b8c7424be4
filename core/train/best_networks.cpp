#include "core/train/best_networks.h"

#include "core/train/integer_weights.h"

namespace lehr {

BestNetworks::BestNetworks(Model start)
    : m_model(std::move(start))
    , m_standings(m_model.lead().members.size())
{
}

double BestNetworks::energy() const
{
    double sum = 0;
    for (const Standing& standing : m_standings)
        sum += standing.energy;
    return sum / count();
}

void BestNetworks::replace(int member, Weights weights, const Standing& standing)
{
    m_model.lead().members[member] = std::move(weights);
    m_standings[member] = standing;
    m_snapshot.reset();
}

void BestNetworks::adopt(std::vector<NetworkGroup> groups, double energy)
{
    m_model.groups = std::move(groups);
    m_standings.assign(m_model.lead().members.size(), {energy, energy});
    m_snapshot.reset();
}

void BestNetworks::useFormat(WeightFormat format)
{
    m_model.format = format;
    for (Weights& weights : m_model.lead().members) {
        if (format != WeightFormat::Float && weights.scales.empty())
            weights = roundToIntegers(m_model.lead().topology, weights.values, largestInteger(format));
    }
    m_snapshot.reset();
}

void BestNetworks::forgetRanks()
{
    for (Standing& standing : m_standings)
        standing.rank = worstEnergy;
}

std::shared_ptr<const Model> BestNetworks::model()
{
    if (!m_snapshot)
        m_snapshot = std::make_shared<const Model>(m_model);
    return m_snapshot;
}

} // namespace lehr
