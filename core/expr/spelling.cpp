#include "core/expr/spelling.h"

#include <algorithm>
#include <vector>

namespace lehr {
namespace {

/// Letters added, dropped or changed, with a swap of neighbours counting as one.
std::size_t editDistance(std::string_view a, std::string_view b)
{
    const auto same = [&](std::size_t i, std::size_t j) { return lowerCaseLetter(a[i]) == lowerCaseLetter(b[j]); };
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t changed = cost[i - 1][j - 1] + (same(i - 1, j - 1) ? 0 : 1);
            cost[i][j] = std::min({changed, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
            if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1))
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a.size()][b.size()];
}

} // namespace

std::optional<std::string_view> closestSpelling(std::string_view word, std::span<const std::string_view> candidates)
{
    std::optional<std::string_view> closest;
    std::size_t limit = std::min<std::size_t>(word.size() / 3, 2) + 1;
    for (const std::string_view candidate : candidates) {
        if (const std::size_t distance = editDistance(word, candidate); distance < limit) {
            closest = candidate;
            limit = distance;
        }
    }
    return closest;
}

} // namespace lehr
