#include "core/expr/parser.h"

#include "core/expr/expression.h"

#include <gmock/gmock.h>

#include <optional>

namespace lehr {
namespace {

std::optional<ExpressionError> errorIn(std::string_view text)
{
    try {
        static_cast<void>(Expression::parse(text));
    } catch (const ExpressionError& error) {
        return error;
    }
    return std::nullopt;
}

TEST(Parser, PointsAtAFaultAndSuggestsAFix)
{
    struct Fault {
        std::string_view text;
        std::size_t position;
        std::size_t length;
        const char* reason;
    };
    const Fault faults[] = {
        {"tan h(x)", 0, 3, "Did you mean tanh?"},
        {"2x", 1, 1, "Did you mean 2*x?"},
        {"1 + sigmod(x)", 4, 6, "Did you mean sigmoid?"},
        {"tnah(x)", 0, 4, "Did you mean tanh?"},
        {"sinx", 0, 4, "Did you mean sin(x)?"},
        {"x*sin", 2, 3, "Did you mean sin(x)?"},
        {"X", 0, 1, "Did you mean x?"},
        {"x²", 1, 2, "Did you mean ^2?"},
        {"k*x", 0, 1, "'k' is unknown"},
        {"bessel(x)", 0, 6, "no function called 'bessel'"},
        {"", 0, 0, "A value is missing"},
        {"a*x learn a", 9, 2, "a name and a starting value"},
        {"a*x learn a=x", 9, 4, "a name and a starting value"},
        {"a*x learn a=1, a=2", 14, 4, "a is given twice"},
        {"a*x learn a=1, b=2", 14, 4, "The expression has no b"},
        {"e*x learn e=1", 9, 4, "The name e is taken"},
        {"a*b*x learn a=1", 2, 1, "'b' is unknown"},
        {"x + * 2", 4, 1, "A value is missing before '*'"},
        {"tanh(x", 6, 0, "')' is missing"},
        {"tanh(x))", 7, 1, "has no '('"},
        {"x > 0 ? x", 9, 0, "':' is missing"},
        {"0,5*x", 1, 1, "with a point"},
        {"max(x)", 0, 3, "takes 2 arguments, not 1"},
        {"0 < x < 1", 6, 1, "cannot be chained"},
        {"x; y", 1, 1, "';' has no meaning"},
        {"1e39*x", 0, 4, "range of a float"},
        {"1 + x/0", 4, 3, "x/0 has no finite value"},
        {"x + log2(-1)", 4, 8, "log2(-1) has no finite value"},
    };
    for (const Fault& fault : faults) {
        SCOPED_TRACE(fault.text);
        const auto error = errorIn(fault.text);
        ASSERT_TRUE(error);
        EXPECT_EQ(error->position(), fault.position);
        EXPECT_EQ(error->length(), fault.length);
        EXPECT_THAT(error->reason(), testing::HasSubstr(fault.reason));
        EXPECT_THAT(error->what(), testing::HasSubstr("at character " + std::to_string(fault.position + 1)));
    }
}

TEST(Parser, AcceptsUpToItsLimitsAndNoMore)
{
    const auto nestedText = [](int depth) { return std::string(depth, '(') + 'x' + std::string(depth, ')'); };
    EXPECT_FALSE(errorIn(nestedText(maximumExpressionDepth)));
    EXPECT_THAT(errorIn(nestedText(maximumExpressionDepth + 1)).value().reason(), testing::HasSubstr("50 deep"));
    EXPECT_TRUE(errorIn(std::string(900, '-') + 'x'));

    const std::string longest = 'x' + std::string(maximumExpressionLength - 1, ' ');
    EXPECT_FALSE(errorIn(longest));
    EXPECT_THAT(errorIn(longest + ' ').value().reason(), testing::HasSubstr("1000 characters"));
}

TEST(Parser, TakesNamedParameters)
{
    Graph graph;
    const Tape tape = graph.tape(parseInto(graph, "k^2*t", {{"t", graph.variable()}, {"k", graph.constant(3)}}));
    EXPECT_EQ(evaluateTape(tape, tape.value, 2), 18);
}

} // namespace
} // namespace lehr
