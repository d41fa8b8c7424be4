#include "app/cli/parser.h"

#include "core/expr/spelling.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <sstream>

namespace lehr::cli {
namespace {

void declare(CLI::App& parser, const Option& option, const std::string& group)
{
    const std::string names = option.shortName.empty() ? option.name : option.shortName + ',' + option.name;
    const bool isFlag = option.valueName.empty() && option.name.starts_with('-');
    CLI::Option* declared = isFlag ? parser.add_flag(names) : parser.add_option(names)->type_name(option.valueName);
    declared->description(option.help)->group(group)->required(option.presence == Presence::Required);
    if (option.name.starts_with('-'))
        declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void declare(CLI::App& program, const Command& command)
{
    CLI::App* parser = program.add_subcommand(command.name, command.summary)->group("Commands");
    for (const OptionGroup& group : command.groups) {
        for (const Option& option : group.options)
            declare(*parser, option, group.title);
    }
    declare(*parser, {"--json", "", "Print one JSON object in place of the text"}, "Options");
    std::string examples = "Examples:";
    for (const std::string& example : command.examples)
        examples += "\n  lehr-cli " + example;
    parser->footer(examples);
}

[[noreturn]] void rejectUnknown(const std::string& word, const std::vector<std::string_view>& known,
                                const std::string& helpCommand)
{
    const auto guess = closestSpelling(word.substr(0, word.find('=')), known);
    throw InputError('"' + word + "\" was not expected. "
                     + (guess ? "Did you mean " + std::string(*guess) + '?' : "See " + helpCommand + " --help."));
}

Arguments collect(const CLI::App& parser, const Command& command)
{
    Arguments arguments;
    std::vector<std::string_view> known{"--json"};
    for (const OptionGroup& group : command.groups) {
        for (const Option& option : group.options) {
            known.push_back(option.name);
            if (const CLI::Option* parsed = parser.get_option(option.name); !parsed->empty())
                arguments.given.push_back({option.name, parsed->results()});
        }
    }
    if (parser.remaining_size() > 0)
        rejectUnknown(parser.remaining().front(), known, "lehr-cli " + command.name);
    return arguments;
}

} // namespace

Invocation parseCommandLine(std::span<const Command> commands, int argc, const char* const* argv)
{
    CLI::App program("Lehr turns a table into a small neural network.", "lehr-cli");
    program.get_formatter()->column_width(32);
    program.set_version_flag("--version", "lehr-cli " LEHR_VERSION);
    program.allow_extras()->require_subcommand(0, 1);
    program.add_flag("--json")->group("");
    std::string examples = "Examples:";
    std::vector<std::string_view> names;
    for (const Command& command : commands) {
        declare(program, command);
        examples += "\n  lehr-cli " + command.examples.front();
        names.push_back(command.name);
    }
    program.footer(examples + "\n\nlehr-cli COMMAND --help lists a command's options.");

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream message;
        program.exit(request, message, message);
        return {.message = message.str()};
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + ". See --help.");
    }
    if (program.remaining_size() > 0)
        rejectUnknown(program.remaining().front(), names, "lehr-cli");
    for (const Command& command : commands) {
        if (program.got_subcommand(command.name))
            return {&command, collect(*program.get_subcommand(command.name), command)};
    }
    throw InputError("A command is required.\n\n" + program.help());
}

} // namespace lehr::cli
