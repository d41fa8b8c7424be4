#pragma once

#include "app/cli/command.h"

#include <span>
#include <string>

namespace lehr::cli {

struct Invocation {
    const Command* command = nullptr; // Null if only help or the version was asked for.
    Arguments arguments;
    std::string message; // That help or version.
};

/// Throws InputError.
[[nodiscard]] Invocation parseCommandLine(std::span<const Command> commands, int argc, const char* const* argv);

} // namespace lehr::cli
