#pragma once

#include <stdexcept>

namespace lehr {

/// A fault in what the user supplied: a file, an expression or a setting. The message names the cause and the place.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace lehr
