#include "core/expr/presets.h"

#include "core/expr/spelling.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace lehr {
namespace {

constexpr Preset presetTable[] = {
    {"relu", "max(x, 0)"},
    {"leaky relu", "max(x, 0.01*x)"},
    {"elu", "x > 0 ? x : exp(x) - 1"},
    {"gelu", "x*(0.5 + 0.5*erf(x*sqrt(0.5)))"},
    {"swish", "x*sigmoid(x)"},
    {"mish", "x*tanh(softplus(x))"},
    {"softplus", "softplus(x)"},
    {"sigmoid", "sigmoid(x)"},
    {"tanh", "tanh(x)"},
    {"sine", "sin(x)"},
    {"gaussian", "exp(-x^2)"},
    {"snake", "x + sin(x)^2"},
    {"step", "step(x)"},
    {"x*exp(x)", "x*exp(x)"},
    {"prelu", "x > 0 ? x : a*x learn a=0.25"},
    {"learned swish", "x*sigmoid(b*x) learn b=1"},
    {"learned snake", "x + sin(a*x)^2/a learn a=1"},
    {"rational", "(x + a*x^2)/(1 + abs(b*x)) learn a=0.3, b=0.6"},
};

std::string presetKey(std::string_view name)
{
    std::string key;
    for (const char character : name) {
        if (character != ' ' && character != '_')
            key += lowerCaseLetter(character);
    }
    return key;
}

bool agreeEverywhereTried(const Expression& a, const Expression& b)
{
    const auto agreeAt = [&](double x) {
        return a.value(x) == b.value(x) || std::abs(a.value(x) / b.value(x) - 1) < 1e-9
               || std::abs(a.value(x) - b.value(x)) < 1e-12;
    };
    for (int step = -30; step <= 30; ++step) { // From 0.001 to 500, on both sides.
        const double x = std::pow(1.25, step) * 0.7;
        if (!agreeAt(x) || !agreeAt(-x))
            return false;
    }
    return agreeAt(0);
}

} // namespace

std::span<const Preset> presets()
{
    return presetTable;
}

const Preset* findPreset(std::string_view name)
{
    const auto* found =
        std::ranges::find(presetTable, presetKey(name), [](const Preset& preset) { return presetKey(preset.name); });
    return found == std::end(presetTable) ? nullptr : found;
}

std::string displayName(const Expression& expression)
{
    static const std::vector<Expression> parsed = [] {
        std::vector<Expression> expressions;
        for (const Preset& preset : presetTable)
            expressions.push_back(Expression::parse(preset.name));
        return expressions;
    }();
    for (const Expression& preset : parsed) {
        const bool hasConstants = !preset.constants().empty() || !expression.constants().empty();
        const std::string key = presetKey(expression.text());
        if (hasConstants ? key == presetKey(preset.text()) || key == presetKey(findPreset(preset.text())->expression)
                         : agreeEverywhereTried(expression, preset))
            return preset.text();
    }
    return expression.text();
}

} // namespace lehr
