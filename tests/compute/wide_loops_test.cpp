#include "core/compute/host/wide_loops.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace lehr::test {
namespace {

constexpr float floatInfinity = std::numeric_limits<float>::infinity();

std::vector<float> appliedWide(Op op, const std::vector<float>& values)
{
    std::vector<float> results(values.size());
    EXPECT_TRUE(applyWide(op, values.data(), values.data(), results));
    return results;
}

TEST(WideLoops, AreAsAccurateAsTheyClaim)
{
    std::vector<float> values(17'571);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = 0.01F * static_cast<float>(i) - 87;
    const std::vector<float> exps = appliedWide(Op::Exp, values);
    const std::vector<float> tanhs = appliedWide(Op::Tanh, values);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double x = values[i];
        ASSERT_NEAR(exps[i], std::exp(x), 2 * (std::nextafter(exps[i], floatInfinity) - exps[i])) << x;
        ASSERT_NEAR(tanhs[i], std::tanh(x), 4e-7) << x;
    }
}

TEST(WideLoops, OverflowAndPassNanOn)
{
    const std::vector<float> far{-floatInfinity, -200, 88.8F, floatInfinity};
    EXPECT_EQ(appliedWide(Op::Exp, far), (std::vector<float>{0, 0, floatInfinity, floatInfinity}));
    EXPECT_EQ(appliedWide(Op::Sigmoid, far), (std::vector<float>{0, 0, 1, 1}));
    for (const Op op : {Op::Exp, Op::Tanh, Op::Sigmoid})
        EXPECT_TRUE(std::isnan(appliedWide(op, {NAN}).front()));
}

} // namespace
} // namespace lehr::test
