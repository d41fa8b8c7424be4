#include "core/expr/analysis.h"

#include "core/expr/presets.h"

#include <gmock/gmock.h>

namespace lehr {
namespace {

ExpressionAnalysis analysisOf(std::string_view text)
{
    return analyse(Expression::parse(text));
}

TEST(Analysis, FindsWhetherThereIsASlopeToFollow)
{
    for (const char* flat : {"step", "sign(x)", "round(4*x)/4", "tanh(floor(x))", "x > 0 ? 1 : -1", "3"})
        EXPECT_FALSE(analysisOf(flat).hasSlope) << flat;
    for (const char* sloped : {"relu", "tanh", "x*step(x)", "clamp(x, 0, 0.1)", "x - floor(x)"})
        EXPECT_TRUE(analysisOf(sloped).hasSlope) << sloped;
}

TEST(Analysis, FindsCornersAndJumps)
{
    for (const char* broken : {"relu", "abs(x - 0.3)", "step", "x + step(x - 1.01)"})
        EXPECT_FALSE(analysisOf(broken).isSmooth) << broken;
    for (const char* smooth : {"tanh", "elu", "x*exp(x)", "sin(30*x)", "x"})
        EXPECT_TRUE(analysisOf(smooth).isSmooth) << smooth;
}

TEST(Analysis, SaysWhereAFunctionIsUndefined)
{
    using testing::HasSubstr;
    EXPECT_THAT(analysisOf("log(x)").domainWarning, HasSubstr("for x below about 0."));
    EXPECT_THAT(analysisOf("sqrt(2 - x)").domainWarning, HasSubstr("for x above about 2."));
    EXPECT_THAT(analysisOf("1/x").domainWarning, HasSubstr("at x = 0."));
    EXPECT_THAT(analysisOf("1/(x - 0.3)").domainWarning, HasSubstr("near x = 0.3."));
    EXPECT_EQ(analysisOf("x > 0 ? log(x) : 0").domainWarning, "");
    for (const Preset& preset : presets())
        EXPECT_EQ(analysisOf(preset.name).domainWarning, "");
}

} // namespace
} // namespace lehr
