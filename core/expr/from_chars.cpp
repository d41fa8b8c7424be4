#include "core/expr/from_chars.h"

#include <fast_float/fast_float.h>

#include <cmath>

namespace lehr {

std::from_chars_result fromChars(const char* first, const char* last, double& value, std::chars_format format)
{
    using Format = fast_float::chars_format;
    double number = 0;
    const auto result = fast_float::from_chars(first, last, number,
                                               format == std::chars_format::fixed ? Format::fixed : Format::general);
    if (result.ec == std::errc::invalid_argument)
        return {first, result.ec};
    if (std::isinf(number) && result.ptr[-1] <= '9') // Not the word "inf". Not every version reports the overflow.
        return {result.ptr, std::errc::result_out_of_range};
    value = number;
    return {result.ptr, std::errc()};
}

} // namespace lehr
