#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lehr {

enum class Task { Regression, Classification };
enum class MissingInputs { Mean, Drop };
/// Automatic is by time for a log, and otherwise at random.
enum class SplitKind { Automatic, Random, Last, Group };
enum class EqualRows { Together, Apart };
enum class BindKind { None, Fourier, Permutation };

constexpr int automaticLags = -1;
constexpr int maximumLags = 1000;
constexpr const char* noColumns = "none";

/// How a table becomes a dataset. A column is given by its name or by its number from 1; an exact name wins.
struct DataOptions {
    std::vector<std::string> targets; // None: the last usable column.
    std::vector<std::string> ignored;
    std::vector<std::string> kept; // Inputs, although they would be left out by default.
    std::vector<std::string> categorical;
    // In these two, an empty list leaves the choice to Lehr, and the one entry noColumns stands for none.
    std::vector<std::string> logScale;
    std::vector<std::string> cyclic; // Each is COLUMN=PERIOD.
    std::optional<Task> task;        // Unset: classification for a text or two-valued target, or for codes in no order.
    bool zeroFloor = true;           // For a target that piles up at 0.
    bool dropsWildRows = true;       // Those with a value far outside all others.
    MissingInputs missing = MissingInputs::Mean;
    bool balancesClasses = false; // Each class counts equally in the loss.
    std::string rowWeights;       // The column that says how much each row counts there. May be empty.
    double holdout = 0.2;         // The share of rows that is only reported on.
    SplitKind split = SplitKind::Automatic;
    std::string groupColumn;
    std::uint64_t splitSeed = 1;
    EqualRows equalRows = EqualRows::Together; // In every split and fold.
    BindKind bind = BindKind::None;            // Crossed columns alone mean Fourier.
    int bindWidth = 64;
    std::vector<std::string> crossed;         // Each two are a pair.
    std::vector<std::string> derived = {};    // Each is NAME=FORMULA.
    std::vector<std::string> increasing = {}; // Inputs with which the targets never fall.
    std::vector<std::string> decreasing = {};
    int lags = 0;            // How many earlier rows are the inputs; 0 if the rows are unrelated, or automaticLags.
    int horizon = 1;         // How many rows the newest of those lies back.
    std::string series = {}; // The column that tells several logs in one table apart. May be empty.

    std::string where = {};              // The condition that a row has to meet. May be empty.
    std::string excludedRows = {};       // Further rows to leave out, such as "3,17,20-25".
    std::vector<std::string> units = {}; // Each is COLUMN=UNIT. They are only labels.

    [[nodiscard]] bool binds() const { return bind != BindKind::None || !crossed.empty(); }

    bool operator==(const DataOptions&) const = default;
};

/// The column of an entry that may end in a value, such as "angle=360".
[[nodiscard]] inline std::string columnOfEntry(const std::string& entry)
{
    return entry.substr(0, entry.rfind('='));
}

} // namespace lehr
