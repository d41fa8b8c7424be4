#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/parser.h"
#include "app/driver_trial.h"
#include "core/compute/background.h"

#include <lehr/lehr.h>

#include <algorithm>
#include <exception>
#include <new>

namespace lehr::cli {
namespace {

ExitStatus runProgram(int argc, const char* const* argv)
{
    // Known before parsing, so that a bad option is reported as JSON too.
    Console console(std::any_of(argv, argv + argc, [](std::string_view word) { return word == "--json"; }));
    try {
        const std::vector commands{devicesCommand(),  inspectCommand(), trainCommand(),    compareCommand(),
                                   shrinkCommand(),   predictCommand(), evaluateCommand(), exportCommand(),
                                   optimiseCommand(), suggestCommand()};
        const Invocation invocation = parseCommandLine(commands, argc, argv);
        if (invocation.command)
            return invocation.command->run(invocation.arguments, console);
        writeOutput(invocation.message);
        return ExitStatus::Done;
    } catch (const InputError& error) {
        console.fail(error.what());
        return ExitStatus::BadInput;
    } catch (const std::bad_alloc&) {
        console.fail("There is not enough memory.");
    } catch (const std::exception& error) {
        console.fail(error.what());
    }
    return ExitStatus::Failed;
}

} // namespace
} // namespace lehr::cli

int main(int argc, char** argv)
{
    lehr::tuneBlas();
    lehr::tryDriversBeforeUse(argc, argv);
    const lehr::cli::ExitStatus status = lehr::cli::runProgram(argc, argv);
    // Everything is saved and flushed by now, and a kernel that is still being built need not be waited for.
    return lehr::leaveWithoutWaiting(static_cast<int>(status));
}
