#include "core/expr/expression.h"
#include "core/expr/functions.h"
#include "core/expr/presets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace lehr {
namespace {

struct SlopeCheck {
    int compared = 0;
    int wrong = 0;
};

/// Holds the slope of `claimed` to central differences of `function`, wherever two step sizes agree on one.
SlopeCheck checkSlope(const Expression& function, const Expression& claimed)
{
    SlopeCheck check;
    for (int point = 0; point < 40; ++point) {
        const double x = -2.93 + 0.151 * point;
        const auto difference = [&](double h) { return (function.value(x + h) - function.value(x - h)) / (2 * h); };
        const double expected = difference(1e-6);
        const double scale = 1 + std::abs(expected);
        const bool isReliable =
            std::abs(function.value(x)) < 1e3 && std::abs(difference(1e-5) - expected) < 1e-6 * scale;
        if (!isReliable)
            continue;
        ++check.compared;
        check.wrong += std::abs(claimed.slope(x) - expected) <= 1e-5 * scale ? 0 : 1;
    }
    return check;
}

void expectRightSlope(std::string_view text)
{
    const Expression expression = Expression::parse(text);
    const auto [compared, wrong] = checkSlope(expression, expression);
    EXPECT_GE(compared, 10) << text;
    EXPECT_EQ(wrong, 0) << text;
}

std::string randomSmoothText(std::mt19937& random, int depth)
{
    if (depth == 0)
        return random() % 3 == 0 ? fmt::format("{}.37", random() % 3) : "x";
    const std::string a = randomSmoothText(random, depth - 1);
    const std::string b = randomSmoothText(random, depth - 1);
    const std::array forms{"({} + {})",
                           "({} - {})",
                           "(-{}*{})",
                           "({}/(2 + cos({})))",
                           "(sin({})^2 - tanh({}))",
                           "({}/(1 + exp(atan({}))))",
                           "(1 + sigmoid({}))^erf({})"};
    return fmt::format(fmt::runtime(forms[random() % forms.size()]), a, b);
}

TEST(Derivative, OfEveryFunctionMatchesFiniteDifferences)
{
    const std::array arguments{"0.7*x + 0.2", "0.3*x - 0.1", "1 + x*x/9"};
    for (const std::string_view name : functionNames()) {
        if (name.find(' ') != std::string_view::npos)
            continue;
        const auto used = std::span(arguments).first(findFunction(name)->argumentCount);
        expectRightSlope(fmt::format("{}({})", name, fmt::join(used, ", ")));
    }
}

TEST(Derivative, OfEveryPresetAndOperatorMatchesFiniteDifferences)
{
    for (const Preset& preset : presets())
        expectRightSlope(preset.name);
    for (const char* text : {"sin(x)/(x*x + 1)", "1/x", "x^5", "x^-3", "x^2.5", "x^40/3^40", "2^x", "x^x", "x*(x > 1)",
                             "x < 0.3 ? sin(x) : x*x", "-x", "3"})
        expectRightSlope(text);
}

TEST(Derivative, OfRandomExpressionsMatchesFiniteDifferences)
{
    std::mt19937 random(7);
    for (int i = 0; i < 100; ++i)
        expectRightSlope(randomSmoothText(random, 3));
}

TEST(Derivative, CheckRejectsAWrongSlope)
{
    const Expression tanh = Expression::parse("tanh(x)");
    EXPECT_GT(checkSlope(tanh, Expression::parse("1.001*tanh(x)")).wrong, 20);
    EXPECT_GT(checkSlope(tanh, Expression::parse("erf(x)")).wrong, 20);
}

} // namespace
} // namespace lehr
