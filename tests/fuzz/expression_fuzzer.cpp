#include "core/expr/analysis.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        const lehr::Expression expression = lehr::Expression::parse(std::string(data, data + size));
        for (const double x : {-1e300, -1.0, 0.0, 0.5, 1e300}) {
            if (!std::isfinite(expression.slope(x)))
                std::abort();
        }
        if (size % 16 == 0) // It samples the function densely, which would take most of the time.
            static_cast<void>(lehr::analyse(expression));
    } catch (const lehr::ExpressionError& error) {
        if (error.position() + error.length() > size + 1) // The window underlines this range.
            std::abort();
    }
    return 0;
}
