#include "core/expr/dialects.h"

#include <array>

namespace lehr {
namespace {

Dialect rephrased(Dialect dialect, std::map<Op, Phrase> changes)
{
    changes.merge(dialect.phrases);
    dialect.phrases = std::move(changes);
    return dialect;
}

// clang-format off
/// The activation language itself.
Dialect plainDialect()
{
    return {{{Op::Negate, {"-{a!}", Binding::Sum}},
             {Op::Exp, {"exp({a})"}},     {Op::Log, {"log({a})"}},         {Op::Log1p, {"log1p({a})"}},
             {Op::Sqrt, {"sqrt({a})"}},   {Op::Abs, {"abs({a})"}},         {Op::Sin, {"sin({a})"}},
             {Op::Cos, {"cos({a})"}},     {Op::Tan, {"tan({a})"}},         {Op::Atan, {"atan({a})"}},
             {Op::Sinh, {"sinh({a})"}},   {Op::Cosh, {"cosh({a})"}},       {Op::Tanh, {"tanh({a})"}},
             {Op::Asinh, {"asinh({a})"}}, {Op::Erf, {"erf({a})"}},         {Op::Floor, {"floor({a})"}},
             {Op::Ceil, {"ceil({a})"}},   {Op::Round, {"round({a})"}},     {Op::Sign, {"sign({a})"}},
             {Op::Sigmoid, {"sigmoid({a})"}},                              {Op::Softplus, {"softplus({a})"}},
             {Op::Add, {"{a+} + {b*}", Binding::Sum}},          {Op::Subtract, {"{a+} - {b*}", Binding::Sum}},
             {Op::Multiply, {"{a*} * {b!}", Binding::Product}}, {Op::Divide, {"{a*} / {b!}", Binding::Product}},
             {Op::Pow, {"pow({a}, {b})"}}, {Op::Min, {"min({a}, {b})"}},   {Op::Max, {"max({a}, {b})"}},
             {Op::Less, {"{a+} < {b+}"}},  {Op::LessEqual, {"{a+} <= {b+}"}}, {Op::Equal, {"{a+} == {b+}"}},
             {Op::Select, {"where({a?}, {b}, {c})"}}},
            {"{a}", Binding::Loose},
            {"{a}"}};
}

Dialect openClDialect()
{
    return rephrased({plainDialect().phrases, {"{a} ? 1.0f : 0.0f", Binding::Loose}, {"{a+} != 0.0f"}},
        {{Op::Abs, {"fabs({a})"}}, {Op::Round, {"rint({a})"}},
         {Op::Min, {"fmin({a}, {b})"}}, {Op::Max, {"fmax({a}, {b})"}},
         {Op::Sigmoid, {"1.0f / (1.0f + exp(-{a!}))", Binding::Product}},
         {Op::Softplus, {"fmax({a}, 0.0f) + log1p(exp(-fabs({a})))", Binding::Sum}},
         {Op::Select, {"{a?} ? {b+} : {c+}", Binding::Loose}}});
}

Dialect cDialect()
{
    return rephrased(openClDialect(),
        {{Op::Exp, {"expf({a})"}},     {Op::Log, {"logf({a})"}},   
         {Op::Sqrt, {"sqrtf({a})"}},   {Op::Abs, {"fabsf({a})"}},  {Op::Sin, {"sinf({a})"}},
         {Op::Cos, {"cosf({a})"}},     {Op::Tan, {"tanf({a})"}},   {Op::Atan, {"atanf({a})"}},
         {Op::Sinh, {"sinhf({a})"}},   {Op::Cosh, {"coshf({a})"}},
         {Op::Ceil, {"ceilf({a})"}}, {Op::Floor, {"floorf({a})"}},
         {Op::Pow, {"powf({a}, {b})"}},
         // fminf() and fmaxf() are calls on x86, and these are one instruction.
         {Op::Min, {"{b+} < {a+} ? {b+} : {a+}", Binding::Loose}},
         {Op::Max, {"{b+} > {a+} ? {b+} : {a+}", Binding::Loose}},
         {Op::Sign, {"{a+} > 0.0f ? 1.0f : {a+} < 0.0f ? -1.0f : 0.0f", Binding::Loose}},
         {Op::Sigmoid, {"1.0f / (1.0f + expf(-{a!}))", Binding::Product}},
         {Op::Softplus, {"@softplus({a})", Binding::Atom, R"(static inline float @softplus(float x)
{
#ifdef __AVR__ // Its library lacks log1pf().
    return logf(1.0f + expf(-fabsf(x))) + (x > 0.0f ? x : 0.0f);
#else
    return log1pf(expf(-fabsf(x))) + (x > 0.0f ? x : 0.0f);
#endif
}
)"}},
         {Op::Log1p, {"@log1p({a})", Binding::Atom, R"(static inline float @log1p(float x)
{
#ifdef __AVR__ // Its library lacks log1pf().
    return fabsf(x) < 0.01f ? x * (1.0f - x * (0.5f - x / 3.0f)) : logf(1.0f + x);
#else
    return log1pf(x);
#endif
}
)"}},
         {Op::Asinh, {"@asinh({a})", Binding::Atom, R"(static inline float @asinh(float x)
{
#ifdef __AVR__ // Its library lacks asinhf().
    const float size = fabsf(x);
    if (size < 0.05f)
        return x * (1.0f - x * x / 6.0f);
    return copysignf(logf(size + (size > 1e4f ? size : sqrtf(x * x + 1.0f))), x);
#else
    return asinhf(x);
#endif
}
)"}},
         {Op::Erf, {"@erf({a})", Binding::Atom, R"(static inline float @erf(float x)
{
#ifdef __AVR__ // Its library lacks erff().
    const float t = 1.0f / (1.0f + 0.3275911f * fabsf(x)); // Abramowitz and Stegun's formula 7.1.26.
    const float p = 0.2548296f + t * (-0.28449672f + t * (1.4214138f + t * (-1.4531521f + t * 1.0614054f)));
    return copysignf(1.0f - t * p * expf(-x * x), x);
#else
    return erff(x);
#endif
}
)"}},
         {Op::Round, {"@round({a})", Binding::Atom, R"(static inline float @round(float x)
{
#ifdef __AVR__ // Its library lacks rintf().
    return fabsf(x) < 8388608.0f ? (float)lrint(x) : x;
#else
    return rintf(x);
#endif
}
)"}},
         {Op::Tanh, {"@tanh({a})", Binding::Atom,
R"(// A rational fit, within 4e-7 of tanhf() and several times faster.
static inline float @tanh(float x)
{
    const float s = x * x;
    const float above = 1.0f + s * (0.1338398f + s * (0.0034989957f + s * (2.0661255e-05f + s * 1.3419811e-08f)));
    const float below = 1.0f + s * (0.467173f + s * (0.025890205f + s * (0.00032910376f + s * 7.8047253e-07f)));
    return s > 81.0f ? copysignf(1.0f, x) : x * above / below;
}
)"}}});
}

/// GLSL lacks some functions, leaves others undefined for ordinary arguments, and lets atan() be off by 4096 ulps.
Dialect glslDialect()
{
    return rephrased({plainDialect().phrases, {"float({a})"}, {"{a+} != 0.0"}},
        {{Op::Round, {"roundEven({a})"}},
         {Op::Tanh, {"1.0 - 2.0 / (exp(2.0 * min({a}, 20.0)) + 1.0)", Binding::Sum}},
         {Op::Sigmoid, {"1.0 / (1.0 + exp(-max({a}, -80.0)))", Binding::Product}},
         {Op::Softplus, {"max({a}, 0.0) + log(1.0 + exp(-abs({a})))", Binding::Sum}},
         {Op::Select, {"{a?} ? {b+} : {c+}", Binding::Loose}},
         {Op::Log1p, {"@log1p({a})", Binding::Atom,
R"(float @log1p(float x)
{
    return abs(x) < 0.01 ? x * (1.0 - x * (0.5 - x / 3.0)) : log(1.0 + x);
}
)"}},
         {Op::Atan, {"@atan({a})", Binding::Atom,
R"(float @atan(float x)
{
    x = clamp(x, -1e9, 1e9);
    for (int halving = 0; halving < 3; ++halving)
        x /= 1.0 + sqrt(1.0 + x * x);
    float s = x * x;
    return 8.0 * x * (1.0 - s * (1.0 / 3.0 - s * (0.2 - s * (1.0 / 7.0 - s / 9.0))));
}
)"}},
         {Op::Erf, {"@erf({a})", Binding::Atom,
R"(// Abramowitz and Stegun's formula 7.1.26.
float @erf(float x)
{
    float t = 1.0 / (1.0 + 0.3275911 * abs(x));
    float p = 0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429)));
    return sign(x) * (1.0 - t * p * exp(-x * x));
}
)"}},
         {Op::Pow, {"@pow({a}, {b})", Binding::Atom,
R"(float @pow(float x, float y)
{
    if (y == 0.0)
        return 1.0;
    if (x < 0.0 && y == floor(y))
        return mod(y, 2.0) == 0.0 ? pow(-x, y) : -pow(-x, y);
    return pow(x, y);
}
)"}}});
}

/// Python's math raises where C and NumPy give infinity or NaN. Each helper is a member of the class that stands in for
/// NumPy on plain floats.
Dialect pythonDialect()
{
    return rephrased({plainDialect().phrases, {"1.0 * ({a})", Binding::Product}, {"{a+} != 0.0"}},
        {{Op::Exp, {"m.exp({a})", Binding::Atom, "exp = _total(math.exp)"}},
         {Op::Log, {"m.log({a})", Binding::Atom, "log = _total(lambda x: math.log(x) if x else -math.inf)"}},
         {Op::Log1p, {"m.log1p({a})", Binding::Atom,
                      "log1p = _total(lambda x: math.log1p(x) if x != -1 else -math.inf)"}},
         {Op::Sqrt, {"m.sqrt({a})", Binding::Atom, "sqrt = _total(math.sqrt)"}},
         {Op::Sin, {"m.sin({a})", Binding::Atom, "sin = _total(math.sin)"}},
         {Op::Cos, {"m.cos({a})", Binding::Atom, "cos = _total(math.cos)"}},
         {Op::Tan, {"m.tan({a})", Binding::Atom, "tan = _total(math.tan)"}},
         {Op::Atan, {"m.arctan({a})", Binding::Atom, "arctan = math.atan"}},
         {Op::Sinh, {"m.sinh({a})", Binding::Atom,
                     "sinh = lambda x: math.copysign(math.inf, x) if abs(x) > 710 else math.sinh(x)"}},
         {Op::Cosh, {"m.cosh({a})", Binding::Atom, "cosh = _total(math.cosh)"}},
         {Op::Tanh, {"m.tanh({a})", Binding::Atom, "tanh = math.tanh"}},
         {Op::Asinh, {"m.arcsinh({a})", Binding::Atom, "arcsinh = math.asinh"}},
         {Op::Erf, {"m.vectorize(math.erf, otypes=[float])({a})", Binding::Atom,
                    "vectorize = lambda function, otypes: function"}},
         {Op::Floor, {"m.floor({a})", Binding::Atom, "floor = lambda x: x // 1.0 if math.isfinite(x) else x"}},
         {Op::Ceil, {"m.ceil({a})", Binding::Atom, "ceil = lambda x: -(-x // 1.0) if math.isfinite(x) else x"}},
         {Op::Round, {"m.rint({a})", Binding::Atom, "rint = lambda x: round(x, 0)"}},
         {Op::Sign, {"m.sign({a})", Binding::Atom, "sign = lambda x: float((x > 0) - (x < 0))"}},
         {Op::Sigmoid, {"m.reciprocal(1.0 + m.exp2(-1.4426950408889634 * {a!}))", Binding::Atom,
                        "reciprocal = lambda x: 1.0 / x\n    exp2 = _total(lambda x: 2.0**x)"}},
         {Op::Softplus, {"m.logaddexp({a}, 0.0)", Binding::Atom,
                         "logaddexp = lambda x, y: max(x, y) + math.log1p(math.exp(-abs(x - y)))"}},
         {Op::Divide, {"m.divide({a}, {b})", Binding::Atom,
                       "divide = lambda x, y: x / y if y else x * math.copysign(math.inf, y)"}},
         {Op::Pow, {"m.power({a}, {b})", Binding::Atom,
                    "power = _total(lambda x, y: math.inf if x == 0 and y < 0 else math.pow(x, y))"}},
         {Op::Min, {"m.fmin({a}, {b})", Binding::Atom, "fmin = lambda x, y: y if y < x or x != x else x"}},
         {Op::Max, {"m.fmax({a}, {b})", Binding::Atom, "fmax = lambda x, y: y if y > x or x != x else x"}},
         {Op::Select, {"m.where({a?}, {b}, {c})", Binding::Atom, "where = lambda test, x, y: x if test else y"}}});
}

/// No spaces, since one between two references is an operator.
Dialect spreadsheetDialect()
{
    return {{{Op::Negate, {"-{a!}", Binding::Sum}},
             {Op::Exp, {"EXP({a})"}},     {Op::Log, {"LN({a})"}},    {Op::Log1p, {"LN(1+{a*})"}},
             {Op::Sqrt, {"SQRT({a})"}},   {Op::Abs, {"ABS({a})"}},   {Op::Sin, {"SIN({a})"}},
             {Op::Cos, {"COS({a})"}},     {Op::Tan, {"TAN({a})"}},   {Op::Atan, {"ATAN({a})"}},
             {Op::Sinh, {"SINH({a})"}},   {Op::Cosh, {"COSH({a})"}}, {Op::Tanh, {"TANH({a})"}},
             {Op::Asinh, {"ASINH({a})"}}, {Op::Erf, {"ERF({a})"}},   {Op::Sign, {"SIGN({a})"}},
             {Op::Floor, {"INT({a})"}},   {Op::Ceil, {"-INT(-{a!})", Binding::Sum}},
             {Op::Round, {"IF(MOD({a},1)=0.5,2*ROUND({a*}/2,0),ROUND({a},0))"}},
             {Op::Sigmoid, {"0.5+0.5*TANH({a*}/2)", Binding::Sum}},
             {Op::Softplus, {"MAX({a},0)+LN(1+EXP(-ABS({a})))", Binding::Sum}},
             {Op::Add, {"{a+}+{b*}", Binding::Sum}},          {Op::Subtract, {"{a+}-{b*}", Binding::Sum}},
             {Op::Multiply, {"{a*}*{b!}", Binding::Product}}, {Op::Divide, {"{a*}/{b!}", Binding::Product}},
             {Op::Pow, {"IF({b+}=0,1,POWER({a},{b}))"}}, {Op::Min, {"MIN({a},{b})"}}, {Op::Max, {"MAX({a},{b})"}},
             {Op::Less, {"{a+}<{b+}"}}, {Op::LessEqual, {"{a+}<={b+}"}}, {Op::Equal, {"{a+}={b+}"}},
             {Op::Select, {"IF({a?},{b},{c})"}}},
            {"IF({a},1,0)"},
            {"{a+}<>0"}};
}

Dialect javaScriptDialect()
{
    return rephrased({plainDialect().phrases, {"{a} ? 1 : 0", Binding::Loose}, {"{a+} !== 0"}},
                     {{Op::Exp, {"Math.exp({a})"}},     {Op::Log, {"Math.log({a})"}},     {Op::Log1p, {"Math.log1p({a})"}},
                      {Op::Sqrt, {"Math.sqrt({a})"}},   {Op::Abs, {"Math.abs({a})"}},     {Op::Sin, {"Math.sin({a})"}},
                      {Op::Cos, {"Math.cos({a})"}},     {Op::Tan, {"Math.tan({a})"}},     {Op::Atan, {"Math.atan({a})"}},
                      {Op::Sinh, {"Math.sinh({a})"}},   {Op::Cosh, {"Math.cosh({a})"}},   {Op::Tanh, {"Math.tanh({a})"}},
                      {Op::Asinh, {"Math.asinh({a})"}}, {Op::Floor, {"Math.floor({a})"}}, {Op::Ceil, {"Math.ceil({a})"}},
                      {Op::Pow, {"Math.pow({a}, {b})"}}, {Op::Equal, {"{a+} === {b+}"}},
                      {Op::Select, {"{a?} ? {b+} : {c+}", Binding::Loose}},
                      {Op::Sigmoid, {"1 / (1 + Math.exp(-{a!}))", Binding::Product}},
                      {Op::Softplus, {"Math.max({a}, 0) + Math.log1p(Math.exp(-Math.abs({a})))", Binding::Sum}},
                      {Op::Sign, {"sign({a})", Binding::Atom, "const sign = x => (x > 0) - (x < 0);"}},
                      {Op::Min, {"min({a}, {b})", Binding::Atom, "const min = (x, y) => y < x || x !== x ? y : x;"}},
                      {Op::Max, {"max({a}, {b})", Binding::Atom, "const max = (x, y) => y > x || x !== x ? y : x;"}},
                      {Op::Round, {"round({a})", Binding::Atom,
                                   "const round = x => Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);"}},
                      {Op::Erf, {"erf({a})", Binding::Atom, R"(function erf(x) { // Abramowitz and Stegun's formula 7.1.26.
    const t = 1 / (1 + 0.3275911 * Math.abs(x));
    const p = 0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429)));
    return Math.sign(x) * (1 - t * p * Math.exp(-x * x));
})"}}});
}

/// On whole arrays. Where C gives NaN, MATLAB would go on with a complex number.
Dialect matlabDialect()
{
    return rephrased({plainDialect().phrases, {"double({a})"}, {"{a+} ~= 0"}},
                     {{Op::Multiply, {"{a*} .* {b!}", Binding::Product}}, {Op::Divide, {"{a*} ./ {b!}", Binding::Product}},
                      {Op::Log, {"@real(log({a}))"}}, {Op::Log1p, {"@real(log1p({a}))"}},
                      {Op::Sqrt, {"@real(sqrt({a}))"}}, {Op::Pow, {"@power({a}, {b})", Binding::Atom,
                                                                   R"(function z = @power(x, y)
    z = real(x .^ y);
    z(x < 0 & y ~= floor(y)) = NaN;
end
)"}},
                      {Op::Sign, {"({a+} > 0) - ({a+} < 0)", Binding::Sum}},
                      {Op::Round, {"round({a}) - sign({a}) .* (mod(abs({a}), 2) == 0.5)", Binding::Sum}},
                      {Op::Sigmoid, {"1 ./ (1 + exp(-{a!}))", Binding::Product}},
                      {Op::Softplus, {"max({a}, 0) + log1p(exp(-abs({a})))", Binding::Sum}},
                      {Op::Select, {"@choose({a?}, {b}, {c})", Binding::Atom, R"(function z = @choose(test, x, y)
    shape = zeros(size(test + x + y));
    [test, x, z] = deal(test + shape ~= 0, x + shape, y + shape);
    z(test) = x(test);
end
)"}}});
}
// clang-format on

} // namespace

const Dialect& dialectOf(Language language)
{
    static const std::array dialects{cDialect(),     openClDialect(),      glslDialect(),       pythonDialect(),
                                     plainDialect(), spreadsheetDialect(), javaScriptDialect(), matlabDialect()};
    return dialects.at(static_cast<std::size_t>(language));
}

} // namespace lehr
