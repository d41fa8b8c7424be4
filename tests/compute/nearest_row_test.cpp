#include "core/compute/nearest_row.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace lehr {
namespace {

Samples scatteredRows(int count, int width, float centre, std::mt19937& random)
{
    Samples rows{.inputWidth = width};
    rows.tableRows.resize(count);
    std::normal_distribution<float> normal(centre);
    for (int value = 0; value < count * width; ++value)
        rows.inputs.push_back(normal(random));
    return rows;
}

double plainDistance(const Samples& known, const float* row)
{
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t first = 0; first < known.inputs.size(); first += known.inputWidth) {
        double square = 0;
        for (int input = 0; input < known.inputWidth; ++input)
            square += std::pow(known.inputs[first + input] - row[input], 2);
        least = std::min(least, square);
    }
    return std::sqrt(least);
}

// Two inputs are the tree's work and forty that of the products, which lose most digits far from the origin.
TEST(NearestRow, EqualsAPlainSearch)
{
    std::mt19937 random(1);
    for (const auto& [width, centre] : {std::pair{2, 0.0F}, {40, 0.0F}, {40, 3000.0F}}) {
        const Samples known = scatteredRows(1200, width, centre, random);
        Samples rows = scatteredRows(60, width, centre, random);
        rows.inputs.insert(rows.inputs.end(), known.inputs.end() - width, known.inputs.end());
        rows.tableRows.push_back(0);

        const std::vector<double> distances = distancesToNearest(known, rows);
        ASSERT_EQ(distances.size(), 61U);
        for (std::size_t row = 0; row < distances.size(); ++row)
            EXPECT_NEAR(distances[row], plainDistance(known, &rows.inputs[row * width]), 1e-5) << width << " " << row;
        EXPECT_EQ(distances.back(), 0);
    }
}

} // namespace
} // namespace lehr
