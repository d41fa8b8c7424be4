#pragma once

#include "core/model/study.h"

#include <memory>
#include <optional>
#include <vector>

namespace lehr {

/// Values of the inputs that the user has saved under a name. They go by the inputs' names, and so suit any run.
struct Scenario {
    std::string name;
    std::map<std::string, double> numbers = {};
    std::map<std::string, std::string> labels = {};

    bool operator==(const Scenario&) const = default;
};

/// What a .lehr file holds: the data, the settings for the next run, and the runs so far.
struct Project {
    std::shared_ptr<const Table> table; // Null if the file was saved without its data.
    std::shared_ptr<const Table> testTable;
    DataOptions data;
    NetworkDesign design;
    TrainingOptions options;
    std::vector<std::shared_ptr<const Run>> runs;
    int currentRun = -1; // The run whose model the file stands for; -1 before the first.
    StudySettings study;
    std::shared_ptr<const Study> comparison; // The last of each, or null.
    std::shared_ptr<const Study> sizeSearch;
    /// Where the two tables are, for as long as they have not been read.
    std::optional<TableLink> tableLink;
    std::optional<TableLink> testTableLink;

    int lastRunNumber = 0; // No number is given twice.
    /// Further tables on which activations are compared. A file does not keep them.
    std::vector<std::shared_ptr<const Table>> studyTables = {};
    std::vector<Scenario> scenarios = {};

    /// Null before the first.
    [[nodiscard]] std::shared_ptr<const Run> current() const { return currentRun < 0 ? nullptr : runs.at(currentRun); }
};

/// What its settings ask of the encoding of its table.
[[nodiscard]] EncodingRules encodingRules(const Project& project);

/// Numbers a run, appends it and makes it the current one, unless it failed or never trained and there is another.
void addRun(Project& project, Run run);
void removeRun(Project& project, int index);
/// Gives every run the units of the project's settings, since they are only labels.
void relabelRuns(Project& project);
/// -1 if no run has that number.
[[nodiscard]] int indexOfRun(const Project& project, int number);

/// A run's model with its settings and scores, and nothing else: no rows, and no path to them.
[[nodiscard]] Project modelAlone(Run run);

/// The project's rows as the run knows them. The project must have its table. Throws InputError.
[[nodiscard]] Dataset datasetOfRun(const Project& project, const Run& run);

} // namespace lehr
