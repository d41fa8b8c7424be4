#pragma once

#include <span>
#include <vector>

namespace lehr {

/// A network's weights as the first coefficients of their orthonormal cosine transform (DCT-II), or as themselves.
class CosineBasis {
public:
    /// More coefficients than weights mean the weights themselves.
    CosineBasis(std::size_t weightCount, std::size_t coefficientCount);

    [[nodiscard]] std::size_t geneCount() const { return m_geneCount; }
    [[nodiscard]] std::vector<float> toWeights(std::span<const float> genes) const;
    /// Of the nearest weights that the basis can give.
    [[nodiscard]] std::vector<float> toGenes(std::span<const float> weights) const;

private:
    std::size_t m_weightCount;
    std::size_t m_geneCount;
    std::vector<float> m_waves; // [coefficient][weight]; empty if the genes are the weights.
};

} // namespace lehr
