#pragma once

#include "core/export/export_plan.h"
#include "core/export/integer/program.h"

#include <map>
#include <set>

namespace lehr {

/// How often an export has or does each of the things that cost something on a chip. prices.json says what each costs,
/// and `./dev fit-chips` fits that file to real compilers and simulators.
struct Tally {
    using Counts = std::map<std::string, double>;

    std::size_t dataBytes = 0; // Of constants, which take the same flash on any chip.
    Counts flash;
    Counts ram;
    std::set<std::string> calls; // The deepest of these adds to the RAM.
    Counts cycles;               // In a usual call.
};

[[nodiscard]] Tally integerTally(const IntegerProgram& program);
[[nodiscard]] Tally floatTally(const ExportPlan& plan);

} // namespace lehr
