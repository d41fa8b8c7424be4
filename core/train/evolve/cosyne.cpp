#include "core/train/evolve/cosyne.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lehr::cosyne {
namespace {

/// Visits each index below `count` with this probability, drawing only the gaps.
template <class Visit>
void forSome(std::size_t count, double probability, RandomSequence& random, const Visit& visit)
{
    const double gapScale = 1 / std::log1p(-std::min(probability, 0.999));
    const auto gap = [&] { return std::floor(std::min(std::log(1 - random.uniform()) * gapScale, 1e9)); };
    for (auto index = static_cast<std::size_t>(gap()); index < count; index += 1 + static_cast<std::size_t>(gap()))
        visit(index);
}

} // namespace

std::size_t parentCount(std::size_t population)
{
    return std::max<std::size_t>(population / 4, 1);
}

void breed(std::span<Genes> ranked, double mutationSize, RandomSequence& random)
{
    const std::size_t parents = parentCount(ranked.size());
    const auto drawParent = [&]() -> const Genes& {
        const std::size_t first = random.below(parents);
        return ranked[std::min(first, random.below(parents))];
    };
    constexpr double mutated = 4; // Genes of a child, on average.
    for (Genes& child : ranked.last(ranked.size() / 2)) {
        // Anywhere on the line through the parents, also beyond them: the population's own spread then sets the
        // direction and the length of most steps, which is what gets it along a narrow valley.
        const Genes& mother = drawParent();
        const Genes& father = drawParent();
        const auto blend = static_cast<float>(3 * random.uniform() - 1);
        std::ranges::transform(mother, father, child.begin(),
                               [blend](float hers, float his) { return hers + blend * (his - hers); });

        forSome(child.size(), mutated / static_cast<double>(child.size()), random, [&](std::size_t gene) {
            child[gene] +=
                static_cast<float>(mutationSize * std::tan(0.99 * std::numbers::pi * (random.uniform() - 0.5)));
        });
    }
}

void permute(std::span<Genes> ranked, RandomSequence& random)
{
    const std::size_t geneCount = ranked.front().size();
    const std::size_t parents = parentCount(ranked.size());
    std::vector<std::vector<float*>> marked(geneCount);
    for (std::size_t row = parents; row < ranked.size(); ++row) {
        // The paper's rule, with the rank as the fitness: a network stays whole with a probability of its fitness.
        const double fitness = 1 - static_cast<double>(row) / static_cast<double>(ranked.size());
        forSome(geneCount, 1 - std::pow(fitness, 1 / static_cast<double>(geneCount)), random,
                [&](std::size_t gene) { marked[gene].push_back(&ranked[row][gene]); });
    }
    for (const std::vector<float*>& column : marked) {
        for (std::size_t count = column.size(); count > 1; --count)
            std::swap(*column[count - 1], *column[random.below(count - 1)]);
    }
}

} // namespace lehr::cosyne
