#pragma once

#include "core/model/study.h"

namespace lehr {

/// Of the finite values; all NaN if there is none.
struct Spread {
    double median = notMeasured;
    double low = notMeasured;
    double high = notMeasured;
};

[[nodiscard]] Spread spreadOf(std::vector<double> values);

/// An entry's trials that succeeded, taken together.
struct EntryStanding {
    int entry = 0;
    Spread validation;
    Spread heldOut;
    double seconds = notMeasured; // Medians.
    double weightDecay = notMeasured;
    int succeeded = 0;
    int failed = 0;
    std::string failure;       // The first.
    std::vector<int> tiedWith; // Places in the ranking, from 0, that it cannot be told apart from.
};

/// By median validation error, but an entry most of whose trials failed comes after all others.
[[nodiscard]] std::vector<EntryStanding> rankEntries(const Study& study);

struct Interval {
    double low = 0;
    double high = 0;
};

/// The 95% corrected resampled t interval, over the seeds that both finished, of log(first's error / second's); of
/// the plain difference for error rates or where an error is 0. Nothing with fewer than two such seeds.
[[nodiscard]] std::optional<Interval> pairedInterval(const Study& study, const StudyEntry& first,
                                                     const StudyEntry& second);

struct EnergyBand {
    double position = 0;
    Spread energy;
};

/// The energy over the seeds that succeeded, along the budget. A trial that ended early keeps its last energy.
[[nodiscard]] std::vector<EnergyBand> energyBand(const StudyEntry& entry);

} // namespace lehr
