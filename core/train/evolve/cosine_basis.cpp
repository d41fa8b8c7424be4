#include "core/train/evolve/cosine_basis.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace lehr {

CosineBasis::CosineBasis(std::size_t weightCount, std::size_t coefficientCount)
    : m_weightCount(weightCount)
    , m_geneCount(std::min(weightCount, coefficientCount))
{
    if (coefficientCount > weightCount)
        return;
    const auto count = static_cast<double>(weightCount);
    m_waves.reserve(coefficientCount * weightCount);
    for (std::size_t wave = 0; wave < coefficientCount; ++wave) {
        const double height = std::sqrt((wave == 0 ? 1 : 2) / count);
        const double frequency = std::numbers::pi * static_cast<double>(wave) / count;
        for (std::size_t weight = 0; weight < weightCount; ++weight)
            m_waves.push_back(static_cast<float>(height * std::cos(frequency * (static_cast<double>(weight) + 0.5))));
    }
}

std::vector<float> CosineBasis::toWeights(std::span<const float> genes) const
{
    if (m_waves.empty())
        return {genes.begin(), genes.end()};
    std::vector<float> weights(m_weightCount);
    for (std::size_t wave = 0; wave < m_geneCount; ++wave) {
        std::transform(weights.begin(), weights.end(), &m_waves[wave * m_weightCount], weights.begin(),
                       [gene = genes[wave]](float weight, float height) { return weight + gene * height; });
    }
    return weights;
}

std::vector<float> CosineBasis::toGenes(std::span<const float> weights) const
{
    if (m_waves.empty())
        return {weights.begin(), weights.end()};
    std::vector<float> genes(m_geneCount);
    for (std::size_t wave = 0; wave < m_geneCount; ++wave)
        genes[wave] = std::inner_product(weights.begin(), weights.end(), &m_waves[wave * m_weightCount], 0.0F);
    return genes;
}

} // namespace lehr
