#include "core/study/discover/formula.h"

#include "core/expr/analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

enum class Tightness { Sum, Product, Power, Atom };

struct FormulaPiece {
    const char* pattern;
    int operands;
    int frequency;
    Tightness own = Tightness::Atom;
    Tightness first = Tightness::Sum; // What each operand must be, to go without brackets.
    Tightness second = Tightness::Sum;
};

using enum Tightness;

// clang-format off
constexpr FormulaPiece formulaPieces[] = {
    {"x", 0, 1},
    {"{}^2", 1, 5, Power, Atom},
    {"-{}", 1, 1, Sum, Product},
    {"1 + {}", 1, 3, Sum, Product},
    {"a + {}", 1, 1, Sum, Product},
    {"a*{}", 1, 2, Product, Product},
    {"b*{}", 1, 1, Product, Product},
    {"1/{}", 1, 1, Product, Power},
    {"abs({})", 1, 2}, {"sqrt({})", 1, 2}, {"exp({})", 1, 1}, {"exp(-{})", 1, 2, Atom, Product}, {"log1p({})", 1, 2},
    {"sin({})", 1, 2}, {"cos({})", 1, 2}, {"tanh({})", 1, 2}, {"atan({})", 1, 1}, {"asinh({})", 1, 1}, {"erf({})", 1, 1},
    {"sigmoid({})", 1, 1}, {"softplus({})", 1, 1}, {"relu({})", 1, 1},
    {"{} + {}", 2, 3, Sum, Sum, Product},
    {"{} - {}", 2, 2, Sum, Sum, Product},
    {"{}*{}", 2, 5, Product, Product, Power},
    {"{}/{}", 2, 3, Product, Product, Power},
    {"max({}, {})", 2, 1}, {"min({}, {})", 2, 1},
};
// clang-format on

/// Of any but x, or of those with so many operands.
std::size_t drawPiece(RandomSequence& random, int operands = 0)
{
    for (;;) {
        const std::size_t piece = 1 + random.below(std::size(formulaPieces) - 1);
        if (std::cmp_less(random.below(5), formulaPieces[piece].frequency)
            && (operands == 0 || formulaPieces[piece].operands == operands))
            return piece;
    }
}

/// With exactly so many operations.
Formula growFormula(RandomSequence& random, std::size_t operations)
{
    if (operations == 0)
        return {};
    Formula formula{drawPiece(random)};
    const std::size_t second = formulaPieces[formula.piece].operands == 2 ? random.below(operations) : 0;
    formula.operands.push_back(growFormula(random, operations - 1 - second));
    if (formulaPieces[formula.piece].operands == 2)
        formula.operands.push_back(growFormula(random, second));
    return formula;
}

template <typename Tree>
Tree& anyNodeOf(Tree& root, RandomSequence& random)
{
    std::vector<Tree*> nodes{&root};
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (Tree& operand : nodes[index]->operands)
            nodes.push_back(&operand);
    }
    return *nodes[random.below(nodes.size())];
}

std::string bodyOf(const Formula& formula, Tightness needed)
{
    const FormulaPiece& piece = formulaPieces[formula.piece];
    const std::string text =
        fmt::format(fmt::runtime(piece.pattern), piece.operands > 0 ? bodyOf(formula.operands[0], piece.first) : "",
                    piece.operands > 1 ? bodyOf(formula.operands[1], piece.second) : "");
    return piece.own < needed ? '(' + text + ')' : text;
}

bool usesConstant(const Formula& formula, char name)
{
    const std::string_view pattern = formulaPieces[formula.piece].pattern;
    return (pattern[0] == name && pattern.find('(') == std::string_view::npos)
           || std::ranges::any_of(formula.operands, [name](const Formula& each) { return usesConstant(each, name); });
}

/// At even steps from -4 to 4, with a mean of 0 and a length of 1.
std::vector<double> normalisedValues(const Expression& activation)
{
    std::vector<double> values;
    for (int step = -16; step <= 16; ++step)
        values.push_back(activation.value(0.247 * step));
    const double mean = std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    for (double& value : values)
        value -= mean;
    const double length = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
    for (double& value : values)
        value /= length;
    return values;
}

} // namespace

Formula Formula::random(RandomSequence& random)
{
    return growFormula(random, 1 + random.below(2) + random.below(3));
}

Formula Formula::mutated(RandomSequence& random) const
{
    Formula result = *this;
    Formula& node = anyNodeOf(result, random);
    const double choice = random.uniform();
    if (choice < 0.3 && !node.operands.empty()) { // Another operation.
        node.piece = drawPiece(random, formulaPieces[node.piece].operands);
    } else if (choice < 0.45 && !node.operands.empty()) { // One fewer.
        node = Formula(node.operands[random.below(node.operands.size())]);
    } else if (choice < 0.6) {
        node = growFormula(random, random.below(4));
    } else { // One more.
        Formula wrapped{drawPiece(random), {node}};
        if (formulaPieces[wrapped.piece].operands == 2)
            wrapped.operands.insert(wrapped.operands.begin() + static_cast<int>(random.below(2)),
                                    growFormula(random, random.below(3)));
        node = std::move(wrapped);
    }
    return result;
}

Formula Formula::crossed(const Formula& other, RandomSequence& random) const
{
    Formula result = *this;
    const Formula& graft = anyNodeOf(other, random);
    anyNodeOf(result, random) = graft;
    return result;
}

std::size_t Formula::size() const
{
    return std::transform_reduce(operands.begin(), operands.end(), std::size_t{1}, std::plus(),
                                 std::mem_fn(&Formula::size));
}

std::string Formula::text() const
{
    const bool hasA = usesConstant(*this, 'a');
    const bool hasB = usesConstant(*this, 'b');
    return bodyOf(*this, Sum)
           + (hasA && hasB ? " learn a=0.7, b=1.5"
              : hasA       ? " learn a=0.7"
              : hasB       ? " learn b=1.5"
                           : "");
}

std::optional<Expression> usableActivation(const std::string& text)
{
    constexpr std::size_t mostInstructions = 45;
    try {
        const Expression activation = Expression::parse(text);
        for (int step = -32; step <= 32; ++step) {
            if (!(std::abs(activation.value(step / 4.0)) < 3e4))
                return std::nullopt;
        }
        const std::vector<double> values = normalisedValues(activation);
        const std::vector<double> line = normalisedValues({});
        if (activation.slopeTape().instructions.size() > mostInstructions
            || !(std::abs(std::inner_product(values.begin(), values.end(), line.begin(), 0.0)) < 0.9999))
            return std::nullopt;
        const ExpressionAnalysis analysis = analyse(activation);
        return analysis.hasSlope && analysis.domainWarning.empty() ? std::optional(activation) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::vector<int> shapeKeyOf(const Expression& activation)
{
    const std::vector<double> values = normalisedValues(activation);
    std::vector<int> least;
    for (const double sign : {1000, -1000}) {
        std::vector<int> key(values.size());
        std::ranges::transform(values, key.begin(),
                               [sign](double value) { return static_cast<int>(std::lround(sign * value)); });
        key = std::min(key, std::vector(key.rbegin(), key.rend()));
        least = least.empty() ? key : std::min(least, key);
    }
    least.push_back(static_cast<int>(activation.constants().size()));
    return least;
}

} // namespace lehr
