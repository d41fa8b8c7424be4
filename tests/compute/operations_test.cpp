#include "tests/compute/engine_cases.h"
#include "tests/support/random_problem.h"

#include <gtest/gtest.h>

namespace lehr::test {
namespace {

class Operations : public testing::TestWithParam<EngineCase> {};

/// One neuron with a weight of 0 sees its bias. Against a target far below, the absolute error's gradient for that bias
/// is the slope; against a target of 0 its loss is the value's size.
TEST_P(Operations, GiveTheExpressionsValueAndSlope)
{
    const Expression expression = Expression::parse(GetParam().activations.front());
    const Topology topology{.inputCount = 1, .layers = {{1, expression}}};
    const Samples samples{1, 1, {0, 0}, {0, -1e30F}, {0, 1}, {0, 1}};
    Problem problem = problemOf(topology, samples, Loss::Mae, MoveKind::Guided);
    problem.kernels = GetParam().kernels;
    const auto engine = makeTestEngine(GetParam().backend, problem);
    engine->reserve(1);

    for (const float x : {-100.0F, -85.0F, -7.3F, -2.0F, -0.5F, 0.01F, 0.5F, 1.5F, 2.5F, 11.2F, 100.0F}) {
        if (std::abs(expression.value(x)) > 1e29)
            continue;
        const ChainControl control{.fold = 0};
        engine->store(0, std::vector{0.0F, x});
        EXPECT_PRED4(agrees, engine->score({&control, 1}).front().foldLoss, std::abs(expression.value(x)), 1e-5, 2e-6)
            << x;
        engine->advance({&control, 1}, {.count = 1});
        EXPECT_PRED4(agrees, 2 * engine->load(0)[3] / (1 - gradientMeanMemory), expression.slope(x), 1e-4, 1e-5) << x;
    }
}

std::vector<EngineCase> operationCases()
{
    const std::vector<std::pair<std::string, std::string>> expressions{
        {"Saturating", "x/(1+exp(-x)) + 2*tanh(x) + 3*softplus(x) + 5*sigmoid(x) + exp(-x^2) + erf(x) + atan(x)"},
        {"Growing", "x*exp(x) + sinh(x/20) + 2*cosh(x/30)"},
        {"Others", "sin(x) + 2*cos(x) + tan(x/99) + log(abs(x)) + log1p(sqrt(x^2 + 1)) + asinh(x) + pow(abs(x), 0.7)"},
        {"Stepped",
         "floor(x) + 2*ceil(x) + 4*round(x) + sign(x) + clamp(x, -1, 2) + (x <= 1.5 ? 3 : x) + (x == 0.5) + (x < 0)"},
    };
    std::vector<EngineCase> cases;
    for (const auto& [name, text] : expressions) {
        cases.push_back({"Host" + name, Backend::Host, {}, {text}, 0});
        cases.push_back({"Native" + name, Backend::Native, {}, {text}, 0});
    }
    cases.push_back({"GpuSaturating", Backend::Gpu, {}, {expressions.front().second}, 0});
    return cases;
}

INSTANTIATE_TEST_SUITE_P(Engines, Operations, testing::ValuesIn(onBothPrograms(operationCases())),
                         testing::PrintToStringParamName());

} // namespace
} // namespace lehr::test
