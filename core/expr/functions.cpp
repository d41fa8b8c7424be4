#include "core/expr/functions.h"

#include "core/expr/presets.h"

#include <algorithm>
#include <utility>

namespace lehr {
namespace {

constexpr Op primitiveFunctions[] = {Op::Exp,   Op::Log,     Op::Log1p,    Op::Sqrt, Op::Abs,  Op::Sin,
                                     Op::Cos,   Op::Tanh,    Op::Tan,      Op::Atan, Op::Sinh, Op::Cosh,
                                     Op::Asinh, Op::Erf,     Op::Floor,    Op::Ceil, Op::Sign, Op::Round,
                                     Op::Pow,   Op::Sigmoid, Op::Softplus, Op::Min,  Op::Max};

constexpr Function derivedFunctions[] = {
    {.name = "clamp", .argumentCount = 3, .definition = "min(max(x, y), z)"},
    {.name = "where", .argumentCount = 3, .definition = "x ? y : z"},
    {.name = "relu", .definition = "max(x, 0)"},
    {.name = "step", .definition = "x >= 0"},
    {.name = "square", .definition = "x*x"},
    {.name = "exp2", .definition = "2^x"},
    {.name = "log2", .definition = "log(x)/log(2)"},
    {.name = "log10", .definition = "log(x)/log(10)"},
};

constexpr std::pair<std::string_view, std::string_view> functionAliases[] = {
    {"fabs", "abs"},    {"absolute", "abs"}, {"arctan", "atan"}, {"arcsinh", "asinh"},
    {"power", "pow"},   {"fmin", "min"},     {"minimum", "min"}, {"fmax", "max"},
    {"maximum", "max"}, {"clip", "clamp"},   {"rint", "round"},  {"ln", "log"}};

std::optional<Function> findBuiltInFunction(std::string_view name)
{
    for (const auto& [alias, usualName] : functionAliases) {
        if (alias == name)
            name = usualName;
    }
    for (const Op op : primitiveFunctions) {
        if (opName(op) == name)
            return Function{.name = opName(op), .argumentCount = operandCount(op), .op = op};
    }
    for (const Function& function : derivedFunctions) {
        if (function.name == name)
            return function;
    }
    return std::nullopt;
}

} // namespace

std::optional<Function> findFunction(std::string_view name)
{
    if (const auto function = findBuiltInFunction(name))
        return function;
    if (const Preset* preset = findPreset(name); preset && !preset->learns())
        return Function{.name = preset->name, .definition = preset->expression};
    if (name.ends_with('f')) // C's names for float: expf, fmaxf.
        return findBuiltInFunction(name.substr(0, name.size() - 1));
    return std::nullopt;
}

std::vector<std::string_view> functionNames()
{
    std::vector<std::string_view> names;
    for (const Op op : primitiveFunctions)
        names.push_back(opName(op));
    for (const Function& function : derivedFunctions)
        names.push_back(function.name);
    for (const Preset& preset : presets()) {
        if (preset.name != preset.expression && !preset.learns()
            && std::ranges::find(names, preset.name) == names.end())
            names.push_back(preset.name);
    }
    return names;
}

} // namespace lehr
