#include "core/data/level_binder.h"

#include "core/data/encode_table.h"
#include "core/data/random_sequence.h"

#include <gmock/gmock.h>

#include <numeric>

namespace lehr {
namespace {

constexpr int boundLevels = 600;

class Binder : public testing::TestWithParam<BindKind> {
protected:
    Binder()
    {
        const Feature category{.levels = std::vector<std::string>(boundLevels, "level"), .isEmbedded = true};
        encoding = {.inputs = std::vector(4, category), .bound = {GetParam(), 256, {0, 3}}};
    }

    /// -1 is none of a column's levels.
    [[nodiscard]] std::vector<float> vectorOf(const std::vector<double>& levels) const
    {
        const std::vector<float> neurons = encodeValues(encoding, levels).inputs;
        return {neurons.begin() + 4, neurons.end()};
    }

    static float likeness(const std::vector<float>& first, const std::vector<float>& second)
    {
        return std::inner_product(first.begin(), first.end(), second.begin(), 0.0F);
    }

    Encoding encoding;
};

// Binding keeps lengths and angles. So to unbind the sum and compare it with a level's vector is to compare the sum
// with that vector, bound.
TEST_P(Binder, UnbindingRecoversEveryLevel)
{
    RandomSequence random(4);
    for (std::size_t column = 0; column < 4; ++column) {
        std::vector<std::vector<float>> candidates;
        for (int level = 0; level < boundLevels; ++level) {
            std::vector<double> alone(4, -1);
            alone[column] = level;
            candidates.push_back(vectorOf(alone));
        }
        EXPECT_NEAR(likeness(candidates[0], candidates[0]), 1, 1e-4);
        for (int row = 0; row < 10; ++row) {
            std::vector<double> levels(4);
            std::ranges::generate(levels, [&] { return random.below(boundLevels); });
            const std::vector<float> sum = vectorOf(levels);
            const auto best =
                std::ranges::max_element(candidates, {}, [&](const auto& each) { return likeness(sum, each); });
            EXPECT_EQ(best - candidates.begin(), levels[column]);
        }
    }
}

TEST_P(Binder, EachCombinationOfACrossedPairHasAVectorOfItsOwn)
{
    const auto combinationOf = [&](double first, double second) {
        std::vector<float> rest = vectorOf({first, -1, -1, second});
        for (const std::vector<float>& part : {vectorOf({first, -1, -1, -1}), vectorOf({-1, -1, -1, second})})
            std::ranges::transform(rest, part, rest.begin(), std::minus());
        return rest;
    };
    EXPECT_NEAR(likeness(combinationOf(1, 2), combinationOf(1, 2)), 1, 1e-4);
    for (const auto& other : {combinationOf(2, 1), combinationOf(1, 3), combinationOf(1, 258)})
        EXPECT_LT(std::abs(likeness(combinationOf(1, 2), other)), 0.25);
}

TEST_P(Binder, GivesTheVectorsThatSavedModelsWereTrainedOn)
{
    const std::vector<float> vector = vectorOf({0, 300, 599, 7});
    std::vector<float> places(vector.size());
    std::iota(places.begin(), places.end(), 0.0F);
    EXPECT_NEAR(likeness(vector, places), GetParam() == BindKind::Fourier ? -105.05 : -210.375, 0.01);
}

INSTANTIATE_TEST_SUITE_P(Kinds, Binder, testing::Values(BindKind::Fourier, BindKind::Permutation));

} // namespace
} // namespace lehr
