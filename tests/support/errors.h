#pragma once

#include <lehr/error.h>

#include <string>

namespace lehr::test {

/// The message of the InputError that a call throws.
template <typename Call>
std::string refusalOf(const Call& call)
{
    try {
        static_cast<void>(call());
    } catch (const InputError& error) {
        return error.what();
    }
    return "It was not refused.";
}

} // namespace lehr::test
