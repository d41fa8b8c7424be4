#pragma once

#include "app/cli/arguments.h"

#include <string>
#include <vector>

namespace lehr::cli {

class Console;

enum class ExitStatus { Done = 0, Failed = 1, BadInput = 2, Interrupted = 130 };

enum class Presence { Optional, Required, Repeated };

struct Option {
    std::string name;      // "--time", or "TABLE" for a positional argument.
    std::string valueName; // Empty for a flag or a positional argument.
    std::string help;
    Presence presence = Presence::Optional;
    std::string shortName;
};

struct OptionGroup {
    std::string title;
    std::vector<Option> options;
};

/// A command as plain values, so that only the parser has to be compiled with CLI11.
struct Command {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    std::vector<OptionGroup> groups;
    ExitStatus (*run)(const Arguments&, Console&) = nullptr;
};

[[nodiscard]] Command devicesCommand();
[[nodiscard]] Command inspectCommand();
[[nodiscard]] Command trainCommand();
[[nodiscard]] Command predictCommand();
[[nodiscard]] Command evaluateCommand();
[[nodiscard]] Command exportCommand();
[[nodiscard]] Command compareCommand();
[[nodiscard]] Command shrinkCommand();
[[nodiscard]] Command optimiseCommand();
[[nodiscard]] Command suggestCommand();

} // namespace lehr::cli
