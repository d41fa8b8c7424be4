#pragma once

#include "core/export/export.h"
#include "core/insight/drift.h"
#include "core/insight/side_by_side.h"
#include "core/model/prediction.h"
#include "core/optimise/optimise.h"
#include "core/optimise/suggest.h"
#include "core/project/training_job.h"
#include "core/settings/setting_text.h"
#include "core/study/run_study.h"

// What can be done with a project. The window, the command line and the installed interface only translate to these.
// All throw InputError.
namespace lehr {

/// Sets what was given by name, and checks the result. A share to hold out takes the place of a test table.
void changeSettings(Project& project, std::span<const GivenSetting> given);

/// Changes the setting that a warning names, adding to a list of columns. The setting must not be one of reading, which
/// comes too late for a table that has been read.
void applyRemedy(Project& project, const Remedy& remedy);

/// Takes a table in place of the project's own. A study that was measured on other rows says so from then on.
/// Rows that are excluded by number are looked for in it. The warnings tell of those that were not found.
[[nodiscard]] Warnings replaceTable(Project& project, std::shared_ptr<const Table> table);

/// Takes a test table, or with null drops it, and scores every run on the rows that are now held out.
void useTestTable(Project& project, std::shared_ptr<const Table> table);

/// Runs a job, and adds the run to the project unless it never trained. If it failed, the project keeps its earlier
/// model with that model's settings, and the run has a warning that says so.
std::shared_ptr<const Run> train(Project& project, const TrainingJob& job, const TrainingHooks& hooks = {});

enum class EarlierRuns {
    Discard,
    Reuse,   // Where the project's comparison has them, under the same rules.
    Require, // The same, but it is an error if there are none.
};

/// The study of `project.study`.
[[nodiscard]] Study compare(const Project& project, EarlierRuns earlier = EarlierRuns::Discard,
                            const StudyHooks& hooks = {});

/// The same study with no trial run yet.
[[nodiscard]] Study planStudyOf(const Project& project);

/// Searches for activations for so many seconds, and then compares the best with the best presets, and with `rivals`.
[[nodiscard]] Study discover(Project project, double seconds, const std::vector<std::string>& rivals = {},
                             const StudyHooks& hooks = {});

/// The search for the smallest network that meets the tolerance of `project.study`. With `staysWithinDesign`, the
/// project's network is the largest to try, even where the table could support a larger one.
[[nodiscard]] Study shrink(Project project, bool staysWithinDesign, const StudyHooks& hooks = {});

/// The run that the project stands for. `name` is what the message calls a project that has none.
[[nodiscard]] std::shared_ptr<const Run> modelOf(const Project& project, std::string_view name = "The project");

/// Throws unless the model has lags.
void checkCanRunFreely(const Model& model);

struct ScoringRequest {
    std::string where = {}; // The condition that a row has to meet.
    bool runsFreely = false;
};

struct Assessment : Evaluation {
    std::size_t excludedRows = 0;
    std::size_t trainedRows = 0;     // How many of the scored rows the run is known to have learnt from.
    std::optional<Drift> drift = {}; // On the rows that the run has not met, if there are any. Not for a free run.
};

/// The model's scores on a table, with warnings on the rows and on the scores.
[[nodiscard]] Assessment evaluate(const Project& project, const Table& table, const ScoringRequest& request = {});

/// The current run on the rows that the project's table has gained since. Nothing if it has gained none that can be
/// scored, or if its earlier rows have changed.
[[nodiscard]] std::optional<Drift> checkNewRows(const Project& project);

/// The runs of these numbers, or all if none is given, on a table. If that is null, on the rows of the project's own
/// that they have not seen, or on its test table. The project must then have its table.
[[nodiscard]] SideBySide compareRuns(const Project& project, const std::vector<int>& numbers, const Table* table,
                                     const std::string& where = {});

/// Whether the request needs the project's table: for distances, or for a model that has no domain.
[[nodiscard]] bool needsTable(const Project& project, const PredictionRequest& request);

/// Distances end at a stop request.
[[nodiscard]] Predictions predict(const Project& project, const Table& table, const PredictionRequest& request = {},
                                  const std::stop_token& stop = {});

/// The run's model with its domain, which one from a comparison or from an earlier release gets from the table.
[[nodiscard]] Model modelWithDomain(const Project& project, const Run& run);

/// The current run, as it is with another threshold, or with none. It is scored again if the project has its table.
[[nodiscard]] std::shared_ptr<const Run> withThreshold(const Project& project, std::optional<double> threshold);

[[nodiscard]] Optimum optimise(const Project& project, const SearchRequest& request, const std::stop_token& stop = {});

/// The project must have its table.
[[nodiscard]] Suggestions suggest(const Project& project, const SearchRequest& request, int count,
                                  const std::stop_token& stop = {});

[[nodiscard]] Export exportModel(const Project& project, const ExportOptions& options);

} // namespace lehr
