#include "core/expr/expression.h"

#include "core/expr/presets.h"
#include "tests/expr/tape_in_float.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lehr {
namespace {

struct ValueCase {
    std::string_view text;
    double x;
    double expected;
};

void expectValues(std::initializer_list<ValueCase> cases)
{
    for (const auto& [text, x, expected] : cases)
        EXPECT_NEAR(Expression::parse(text).value(x), expected, 1e-9) << text << " at " << x;
}

auto operationCount(const Tape& tape)
{
    return std::ranges::count_if(tape.instructions, [](const Instruction& step) { return operandCount(step.op) > 0; });
}

TEST(Expression, FollowsTheUsualPrecedence)
{
    expectValues({{"1 + 2*x", 3, 7},
                  {"8 - x - 2", 1, 5},
                  {"8/x/2", 2, 2},
                  {"-x^2", 3, -9},
                  {"2^3^2", 0, 512},
                  {"2**x**2", 3, 512},
                  {"2^-x", 2, 0.25},
                  {"x*-2", 3, -6},
                  {"- -x", 3, 3},
                  {"x + 1 > 2", 2, 1},
                  {"x < 0 ? -1 : x < 2 ? 5 : 7", 1, 5},
                  {"x < 0 ? -1 : x < 2 ? 5 : 7", 2, 7}});
}

TEST(Expression, ComparesAtTheBoundary)
{
    expectValues({{"x < 1", 1, 0},
                  {"x <= 1", 1, 1},
                  {"x > 1", 1, 0},
                  {"x >= 1", 1, 1},
                  {"x >= 1", 0, 0},
                  {"x == 1", 1, 1},
                  {"x != 1", 1, 0},
                  {"x != 1", 2, 1},
                  {"step(x)", 0, 1},
                  {"step(x)", -1e-9, 0}});
}

TEST(Expression, ReadsNumbersAndNamesFromCAndNumPy)
{
    expectValues({{"4.0f*x", 2, 8},
                  {".5e1 + 1.E-1F", 0, 5.1},
                  {"pi*e", 0, std::numbers::pi * std::numbers::e},
                  {"np.maximum(x, 1)", -3, 1},
                  {"fminf(x, 1)", 3, 1},
                  {"std::fabs(x)", -3, 3},
                  {"clip(x, -1, 2)", 5, 2},
                  {"clamp(x, -1, 2)", -5, -1},
                  {"np.where(x > 0, 2, 3)", -1, 3},
                  {"power(x, 1.5)", 4, 8},
                  {"arctan(x)", 1, std::numbers::pi / 4},
                  {"log10(x)", 1000, 3},
                  {"2*leaky_relu(x - 1)", 0, -0.02}});
}

TEST(Expression, GetsRightWhatOtherToolsHaveGotWrong)
{
    expectValues({{"exp(-x^2)", 1, 0.367879441171},
                  {"exp(-x^2)", -1, 0.367879441171},
                  {"tanh(x)", 100, 1},
                  {"x*exp(x)", -100, 0},
                  {"softplus(x)", 100, 100},
                  {"softplus(x)", 1000, 1000},
                  {"x^2", -2, 4},
                  {"x^3", -2, -8},
                  {"x^-2", -2, 0.25},
                  {"(-1)^0", 0, 1},
                  {"x^0", 0, 1},
                  {"round(x)", 0.5, 0},
                  {"round(x)", 1.5, 2},
                  {"round(x)", -2.5, -2},
                  {"floor(x/49)", 49, 1},
                  {"sign(x)", 0, 0}});
}

TEST(Expression, KeepsItsMeaningWhenRewritten)
{
    const double x = 0.7;
    expectValues({{"3/(1 + exp(2*x))", x, 3 / (1 + std::exp(2 * x))},
                  {"exp(x)/(exp(x) + 1)", x, std::exp(x) / (std::exp(x) + 1)},
                  {"log(1 + exp(-x))", x, std::log(1 + std::exp(-x))},
                  {"log1p(exp(x))", x, std::log1p(std::exp(x))},
                  {"-x*-sin(x) - -x", x, x * std::sin(x) + x},
                  {"-x + cos(x)", x, std::cos(x) - x},
                  {"0 - x/-4", x, x / 4},
                  {"e^x", x, std::exp(x)},
                  {"x^-0.5", x, 1 / std::sqrt(x)},
                  {"x^7", x, std::pow(x, 7)},
                  {"x ? 1 : 0", x, 1}});
}

TEST(Expression, PresetsHaveTheirPublishedValues)
{
    expectValues({{"relu", -1, 0},
                  {"Leaky ReLU", -1, -0.01},
                  {"elu", -1, -0.632120558829},
                  {"gelu", 1, 0.841344746069},
                  {"swish", 1, 0.731058578630},
                  {"mish", 1, 0.865098388267},
                  {"softplus", 0, std::numbers::ln2},
                  {"sigmoid", 0, 0.5},
                  {"sine", 1, 0.841470984808},
                  {"snake", 1, 1.708073418274}});
}

TEST(Expression, StaysFiniteInFloat)
{
    std::vector<std::string_view> texts{"x/(1+exp(-x))", "log(1+exp(x))"};
    for (const Preset& preset : presets())
        texts.push_back(preset.name);
    for (const std::string_view text : texts) {
        const Expression typed = Expression::parse(text);
        const Expression expression = typed.fixedAt(std::vector(typed.constants().size(), 0.75F));
        const Tape& tape = expression.slopeTape();
        for (const float x : {-100.0F, -85.0F, 0.0F, 80.0F, 100.0F}) {
            if (std::abs(expression.value(x)) > 1e30)
                continue;
            EXPECT_NEAR(test::evaluateInFloat(tape, tape.value, x), expression.value(x), 1e-4) << text << " at " << x;
            EXPECT_NEAR(test::evaluateInFloat(tape, tape.slope, x), expression.slope(x), 1e-4) << text << " at " << x;
        }
    }
}

TEST(Expression, SlopeIsZeroWhereThereIsNone)
{
    EXPECT_EQ(Expression::parse("sqrt(x)").slope(0), 0);
    EXPECT_EQ(Expression::parse("sqrt(x)").slope(-1), 0);
    EXPECT_NEAR(Expression::parse("x/(2 + exp(-x))").slope(-1000), 0, 1e-12);
}

TEST(Expression, TapesSpendFewOperations)
{
    EXPECT_EQ(operationCount(Expression::parse("sqrt(4)*x^1*0.25 + 0").valueTape()), 2);
    EXPECT_EQ(operationCount(Expression::parse("sin(2*x) + sin(x*2)").valueTape()), 3);
    EXPECT_EQ(operationCount(Expression::parse("1 ? x^2 : exp(x)").valueTape()), 1);
    EXPECT_EQ(operationCount(Expression::parse("tanh").slopeTape()), 3);
    EXPECT_EQ(operationCount(Expression::parse("x*exp(x)").slopeTape()), 3);
    EXPECT_EQ(operationCount(Expression::parse("relu").slopeTape()), 2);
}

TEST(Expression, KnowsTheIdentityAndKeepsItsText)
{
    EXPECT_TRUE(Expression().isIdentity());
    EXPECT_TRUE(Expression::parse("(1*x)").isIdentity());
    EXPECT_FALSE(Expression::parse("-x").isIdentity());
    EXPECT_EQ(Expression::parse(" ReLU").text(), " ReLU");
}

TEST(Presets, AreRecognisedHoweverSpelt)
{
    for (const Preset& preset : presets())
        EXPECT_EQ(displayName(Expression::parse(preset.expression)), preset.name);
    EXPECT_EQ(displayName(Expression::parse("x/(1.0f + exp(-x))")), "swish");
    EXPECT_EQ(displayName(Expression::parse("x > 0 ? x : 0")), "relu");
    EXPECT_EQ(displayName(Expression::parse("clamp(x, 0, 6)")), "clamp(x, 0, 6)");
}

} // namespace
} // namespace lehr
