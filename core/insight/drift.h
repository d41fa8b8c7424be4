#pragma once

#include "core/model/metrics.h"
#include "core/model/run.h"

// Whether rows that came after a run are still like those that it knew.
namespace lehr {

struct MovedInput {
    std::string name;
    std::string change; // Such as "higher".
};

struct Drift {
    Metrics metrics;                     // On the new rows.
    std::optional<bool> hasDrifted = {}; // Whether the error has grown beyond chance. Unset if that cannot be judged.
    std::vector<MovedInput> movedInputs = {};
    std::string sentences = {};

    [[nodiscard]] bool isAlarming() const { return hasDrifted.value_or(false) || !movedInputs.empty(); }
};

/// Its scores on rows that it did not learn from: the held-out ones, or else those of validation. May be null.
[[nodiscard]] const Metrics* unseenScoresOf(const Run& run);

/// Whether `fresh` is worse than `own` beyond chance. Unset if `own` lacks the profiles that it takes.
[[nodiscard]] std::optional<bool> hasErrorGrown(const Metrics& own, const Metrics& fresh);

/// `fresh` has the run's scores on some rows of the table.
[[nodiscard]] Drift judgeDrift(const Run& run, const Table& table, const Evaluation& fresh);

} // namespace lehr
