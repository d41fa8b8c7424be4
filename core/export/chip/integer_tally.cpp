#include "core/export/chip/tally.h"
#include "core/export/integer/approximation.h"

#include <fmt/format.h>

#include <bit>

namespace lehr {
namespace {

/// What a routine does inside its loop over the values. It reads the data as firmware/ lays them out.
void countInnerLoops(const IntegerStep& step, Tally::Counts& cycles)
{
    const Words& data = step.data;
    if (step.routine == Routine::Layer) {
        cycles["integer multiply-add"] += data[0] * step.count;
        const std::size_t wordsOfAUnit = data[0] + 3;
        for (std::size_t doublings = 3 + wordsOfAUnit; doublings < data.size(); doublings += wordsOfAUnit)
            cycles["doubling"] += data[doublings];
    } else if (step.routine == Routine::PackedLayer) {
        cycles[fmt::format("{}-bit multiply-add", data[4])] += data[0] * step.count;
        cycles["bit lost"] += data[5] * step.count;
    } else if (step.routine == Routine::Curves) {
        for (std::size_t curve = 1; curve < data.size(); curve += 4 + wordsOfAPiece * data[curve + 2]) {
            cycles["curve"] += 1;
            cycles["halving"] += data[curve + 1] * static_cast<int>(std::bit_width(data[curve + 2] - 1U));
        }
    }
}

} // namespace

Tally integerTally(const IntegerProgram& program)
{
    Tally tally{program.dataBytes(), {{"integer function", 1}}, {}, {}, {{"integer function", 1}}};
    for (const Area area : {Area::Encoded, Area::First, Area::Second, Area::Mean})
        tally.ram["integer"] += program.sizeOf(area);
    for (const IntegerStep& step : program.steps) {
        const std::string routine = fmt::format("routine {}", routineName(step.routine));
        tally.flash[routine] = 1;
        tally.flash["step"] += 1;
        tally.calls.insert(routine);
        tally.cycles[routine] += 1;
        tally.cycles[routine + " value"] += step.count;
        countInnerLoops(step, tally.cycles);
    }
    return tally;
}

} // namespace lehr
