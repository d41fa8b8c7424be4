#pragma once

#include "core/model/chip.h"
#include "core/model/run.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lehr {

enum class Subject { Activations, Topologies, Trainers };
/// For classes, either stands for the error rate.
enum class ErrorMetric { Rmse, Max };

constexpr std::size_t maximumEntries = 48;
constexpr int maximumSeeds = 100;

struct TargetTolerance {
    std::string target;
    double error = 0;

    bool operator==(const TargetTolerance&) const = default;
};

/// What a study varies, and how it judges. The project's own settings give the rest.
struct StudySettings {
    Subject subject = Subject::Activations;
    std::vector<std::string> activations{"relu", "tanh", "swish", "sine", "gaussian"};
    std::vector<std::string> topologies{"8", "32", "8,8", "16,16"}; // Hidden widths, or "none".
    std::vector<std::string> trainers{"anneal", "classic"};
    /// Activations are compared on each of these hidden layers, in place of the project's own.
    std::vector<std::string> crossedTopologies = {};
    int seeds = 5;
    ErrorMetric metric = ErrorMetric::Rmse;

    // A run's budget is the first of these that is set.
    std::optional<double> seconds;
    std::optional<std::int64_t> rounds;
    std::optional<std::int64_t> steps;

    // For the search for the smallest network: one tolerance, or one for each of some targets.
    std::optional<double> tolerance;
    std::vector<TargetTolerance> targetTolerances;
    // That search may also measure size on a chip, and keep to a budget there.
    std::optional<Chip> chip = {};
    std::optional<std::size_t> flashBudget = {}; // In bytes.
    std::optional<std::size_t> cycleBudget = {};

    /// The subject's list.
    [[nodiscard]] std::vector<std::string>& entries()
    {
        return subject == Subject::Activations ? activations : subject == Subject::Topologies ? topologies : trainers;
    }
    [[nodiscard]] const std::vector<std::string>& entries() const
    {
        return subject == Subject::Activations ? activations : subject == Subject::Topologies ? topologies : trainers;
    }

    bool operator==(const StudySettings&) const = default;
};

struct CurvePoint {
    double position = 0; // In the unit of the budget.
    double energy = notMeasured;
};

/// One entry's run with one seed. Errors are in the study's metric.
struct Trial {
    int seed = 0;        // Counted from 0, and added to the project's.
    std::string failure; // Empty if it succeeded.
    double trainingError = notMeasured;
    double validationError = notMeasured;
    double heldOutError = notMeasured;
    double seconds = notMeasured;
    double weightDecay = notMeasured;
    std::string device;
    std::vector<CurvePoint> curve;
    double validationBound = notMeasured; // What the error on fresh rows is unlikely to pass.
};

/// Of one network's answer to one row.
struct InferenceCost {
    std::size_t weights = 0;
    std::size_t bytes = 0;
    std::size_t multiplyAdds = 0;
    std::size_t operations = 0; // The multiply-adds and the activations, where a call such as exp counts as 10.
    std::optional<ChipCost> chip = {};
};

struct StudyEntry {
    std::string name;
    NetworkDesign design;
    TrainingOptions options;
    InferenceCost cost;
    std::string moves;                   // "guided", "blind", "guided, blind", or another trainer's name.
    std::vector<Trial> trials;           // Those that have ended, by seed.
    std::shared_ptr<const Run> run;      // From its first seed that succeeded.
    std::vector<CurvePoint> liveCurve;   // Of a trial that is going.
    std::vector<Trial> spareTrials = {}; // Of seeds beyond those that are wanted now.
};

/// An activation that a search has tried.
struct Find {
    std::string activation;
    double error = notMeasured; // On the search's validation rows, so flattered by the search.
    std::size_t operations = 0; // For one neuron.
    bool isPreset = false;
};

/// What a search for an activation has found so far.
struct Discovery {
    std::vector<Find> front;     // Those that nothing cheaper beats, the cheapest first.
    std::vector<Find> finalists; // The best that are new, and then the best presets.
    std::string errorName;
    std::size_t candidates = 0;
    double seconds = 0;
    double plannedSeconds = 0;

    [[nodiscard]] bool hasFound(const std::string& activation) const
    {
        const auto isIt = [&](const Find& find) { return !find.isPreset && find.activation == activation; };
        return std::ranges::any_of(front, isIt) || std::ranges::any_of(finalists, isIt);
    }
};

/// Many runs under the same rules: as planned, under way or ended.
struct Study {
    StudySettings settings; // With exactly one budget.
    DataOptions data;
    Task task = Task::Regression;
    int targetCount = 1;
    std::vector<StudyEntry> entries;
    std::size_t trainingRows = 0; // In the first seed's split.
    std::size_t validationRows = 0;
    double seconds = 0;
    Warnings warnings;

    std::uint64_t fingerprint = 0; // Of the rows of its tables.
    /// The search that gave its entries. All seeds then hold out the same rows, which that search never saw.
    std::optional<Discovery> discovery = {};
    /// For a study that crosses its entries with several topologies or tables: what this part is on, and the other
    /// parts.
    std::string label = {};
    std::vector<Study> further = {};

    [[nodiscard]] std::size_t partCount() const { return 1 + further.size(); }
    [[nodiscard]] const Study& part(std::size_t index) const { return index == 0 ? *this : further[index - 1]; }

    // Over all parts.
    [[nodiscard]] std::size_t plannedTrials() const
    {
        std::size_t count = 0;
        for (std::size_t index = 0; index < partCount(); ++index)
            count += part(index).entries.size() * part(index).settings.seeds;
        return count;
    }
    [[nodiscard]] std::size_t endedTrials() const
    {
        std::size_t count = 0;
        for (std::size_t index = 0; index < partCount(); ++index) {
            for (const StudyEntry& entry : part(index).entries)
                count += entry.trials.size();
        }
        return count;
    }
};

} // namespace lehr
