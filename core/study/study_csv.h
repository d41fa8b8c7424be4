#pragma once

#include "core/model/study.h"

namespace lehr {

/// A line an entry, best first.
[[nodiscard]] std::string rankingCsv(const Study& study);
/// A line a trial.
[[nodiscard]] std::string scoresCsv(const Study& study);
/// A line a point of each trial's energy curve.
[[nodiscard]] std::string curvesCsv(const Study& study);

/// The seed that a trial really used.
[[nodiscard]] inline std::uint64_t seedOf(const StudyEntry& entry, const Trial& trial)
{
    return entry.options.seed + trial.seed;
}

} // namespace lehr
