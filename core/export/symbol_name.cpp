#include "core/export/symbol_name.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace lehr {
namespace {

constexpr std::size_t longestSymbolName = 48;

constexpr std::string_view reservedWords =
    // C and C++.
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept const consteval"
    " constexpr constinit const_cast continue co_await co_return co_yield decltype default defined delete do double"
    " dynamic_cast else enum explicit export extern false float for friend goto if inline int linux long main mutable"
    " namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast"
    " requires restrict return short signed sizeof static static_assert static_cast std struct switch template this"
    " thread_local throw true try typedef typeid typename typeof union unix unsigned using virtual void volatile while"
    " xor xor_eq INFINITY NAN NULL MAXFLOAT errno signgam math_errhandling"
    // OpenCL C and GLSL.
    " active all any attribute barrier bitselect buffer cast centroid clamp clz coherent common complex constant cross"
    " degrees determinant discard distance dot equal external faceforward filter fixed flat fract fwidth generic global"
    " half highp imaginary in inout input interface invariant inverse inversesqrt kernel layout length local lowp mad"
    " mediump mix mod noinline noise noperspective normalize out output partition patch pipe popcount precise precision"
    " prefetch printf quad radians readonly read_only reflect refract resource rotate roundEven sample select shared"
    " shuffle sign smooth smoothstep step subroutine superp texture transpose uniform varying writeonly write_only"
    // Python, with what the module uses.
    " False None True as assert async await def del elif except finally from import is lambda nonlocal pass raise with"
    " yield getattr len list map math numpy range sum zip Exception OverflowError ValueError INPUT_NAMES INPUT_LEVELS"
    " INPUT_RANGES OUTPUT_NAMES in_range calendar enumerate hasattr isinstance str"
    // The functions of C's standard library that a model might be named after.
    " abort assert atof atoi bsearch calloc clock ctime difftime div exit fclose feof ferror fflush fgets fopen fprintf"
    " fputs fread free freopen fscanf fseek ftell fwrite getc getchar getenv gets gmtime index labs localtime longjmp"
    " malloc memchr memcmp memcpy memmove memset mktime perror putc putchar puts qsort rand random read realloc remove"
    " rename rewind scanf setjmp signal sleep snprintf sprintf srand sscanf stderr stdin stdout strcat strchr strcmp"
    " strcpy strftime strlen strstr strtod strtok strtol system time tmpfile tolower toupper write"
    // The variables around a call in the generated code.
    " inputs outputs row unit expected ";

/// Each also with an f or an l after it.
constexpr std::string_view mathFunctions =
    " abs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh cospi drem erf erfc exp exp10 exp2 expm1"
    " fabs fadd fdim fdiv finite floor fma fmax fmin fmod fmul fpclassify frexp fsub gamma hypot ilogb isfinite"
    " isgreater isinf isless isnan isnormal j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround"
    " max min modf nan nearbyint nextafter nextdown nexttoward nextup pow pown powr remainder remquo rint rootn round"
    " roundeven rsqrt scalb scalbln scalbn signbit significand sin sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc"
    " y0 y1 yn ";

/// Each also with a size after it: float4, mat2x3, sampler2D.
constexpr std::string_view sizedTypes =
    " bvec char dmat double dvec float fvec half hvec iimage image int isampler ivec"
    " long mat sampler short uchar uimage uint ulong usampler ushort uvec vec vload"
    " vstore ";

constexpr std::string_view reservedPrefixes[] = {"gl_",  "GL_",  "cl_",      "CL_",     "CLK_",     "M_",      "FP_",
                                                 "FLT_", "DBL_", "HUGE_VAL", "native_", "convert_", "atomic_", "as_"};

bool isListed(std::string_view list, std::string_view word)
{
    return list.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

bool isReservedName(std::string_view name)
{
    const bool hasTypeSuffix = name.ends_with('f') || name.ends_with('l');
    return isListed(reservedWords, name) || isListed(mathFunctions, name)
           || (hasTypeSuffix && isListed(mathFunctions, name.substr(0, name.size() - 1)))
           || isListed(sizedTypes, name.substr(0, name.find_first_of("0123456789"))) || name.ends_with("_t")
           || std::ranges::any_of(reservedPrefixes, [&](std::string_view prefix) {
                  return (std::string(name) + '_').starts_with(prefix);
              });
}

} // namespace

void checkSymbolName(std::string_view name)
{
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto isAllowed = [&](char c) { return isLetter(c) || (c >= '0' && c <= '9') || c == '_'; };
    if (name.empty() || name.size() > longestSymbolName || !isLetter(name.front()) || name.ends_with('_')
        || name.find("__") != std::string_view::npos || !std::ranges::all_of(name, isAllowed)) {
        throw InputError(fmt::format("{} cannot name a function. Start with a letter, and use at most {} letters and "
                                     "digits, with single underscores between them.",
                                     inQuotes(name), longestSymbolName));
    }
    if (isReservedName(name)) {
        throw InputError(fmt::format("The name {} is taken in C, C++, OpenCL, GLSL or Python. Try my_{}_model.",
                                     inQuotes(name), name));
    }
}

void checkMatlabName(std::string_view name)
{
    if (isAmong(name, {"cat",  "classdef", "deal",      "elseif", "end",        "error", "function", "imag",
                       "m",    "NaN",      "otherwise", "parfor", "persistent", "real",  "reshape",  "results",
                       "size", "spmd",     "u",         "until",  "x",          "zeros"}))
        throw InputError(fmt::format("The name {} is taken in MATLAB. Try my_{}_model.", inQuotes(name), name));
}

} // namespace lehr
