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

struct Interval {
    double low = notMeasured;
    double high = notMeasured;
};

/// An entry's trials that succeeded, taken together.
struct EntryStanding {
    int entry = 0;
    Spread validation;
    Spread heldOut;
    /// The 95% corrected resampled t interval of its typical validation error: the geometric mean, or for error rates
    /// the mean. It takes two seeds.
    Interval interval = {};
    double seconds = notMeasured; // Medians.
    double weightDecay = notMeasured;
    int succeeded = 0;
    int failed = 0;
    std::string failure; // The first.
    std::vector<int>
        tiedWith; // Places in the ranking, from 0, that it cannot be told apart from, by Holm's method over all pairs.
};

/// By median validation error, but an entry most of whose trials failed comes after all others.
[[nodiscard]] std::vector<EntryStanding> rankEntries(const Study& study);

/// The p-value of the corrected resampled t test, over the seeds that both finished, of log(first's error / second's);
/// of the plain difference for error rates or where an error is 0. It is 1 with fewer than two such seeds.
[[nodiscard]] double chanceOfDifference(const Study& study, const StudyEntry& first, const StudyEntry& second);

struct MeanRank {
    std::string name;
    double rank = notMeasured; // From 1.
};

/// Over those parts of a crossed study in which every entry has been tried, the best first. Empty for a study of one
/// part, or if there is no such part yet.
[[nodiscard]] std::vector<MeanRank> meanRanks(const Study& study);

/// By mean rank if the study is crossed. Null if it has no entry.
[[nodiscard]] const StudyEntry* bestEntry(const Study& study);

struct EnergyBand {
    double position = 0;
    Spread energy;
};

/// The energy over the seeds that succeeded, along the budget. A trial that ended early keeps its last energy.
[[nodiscard]] std::vector<EnergyBand> energyBand(const StudyEntry& entry);

} // namespace lehr
