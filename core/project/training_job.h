#pragma once

#include "core/model/project.h"
#include "core/settings/setting.h"
#include "core/train/train.h"

// How a run starts: afresh, from the project's model, by imitating it, or from a checkpoint. The plans throw
// InputError.
namespace lehr {

/// All that one run needs. It shares nothing that can change, so any thread may run it.
struct TrainingJob {
    RunSettings settings; // As the run will record them.
    std::shared_ptr<const Dataset> dataset;
    std::shared_ptr<const Run> earlier;      // Whose weights it starts from. May be null.
    bool resumesEarlier = false;             // Then the two are one run, with one budget and one history.
    Warnings warnings;                       // The run gets them too.
    std::shared_ptr<const Run> teacher = {}; // Whose predictions it learns from, in place of the targets. May be null.
    bool minimisesFreeRun = false;           // From the earlier run's weights.
    std::string name = {};                   // For the run. Both may be empty.
    std::string note = {};

    /// Trains on the calling thread. Throws InputError for settings that cannot work, before any training.
    [[nodiscard]] Run run(TrainingHooks hooks = {}) const;

    /// The run as if it had been stopped now, without scores: what a checkpoint holds.
    [[nodiscard]] Run soFar(const Progress& progress) const;
};

/// The project's rows under its present settings. If rows were appended since a run with the same split, the earlier
/// rows stay on their sides. The project must have its table.
[[nodiscard]] Dataset datasetOf(const Project& project);

/// `dataset` saves making it again, where the caller has it.
[[nodiscard]] TrainingJob planTraining(const Project& project, std::shared_ptr<const Dataset> dataset = nullptr);

/// From the weights of the project's model, with that run's rows, columns and weight decay. The layers may have been
/// widened, and the other settings are the project's.
[[nodiscard]] TrainingJob planTrainingOn(const Project& project);

/// The same, but with that run's network as it is, and on the error of its free run.
[[nodiscard]] TrainingJob planFreeRunTraining(Project project);

/// The run that a plain network would imitate: the current one if Lehr chose its networks, or else the
/// latest such. May be null.
[[nodiscard]] std::shared_ptr<const Run> teacherOf(const Project& project);

/// The project's network, as one plain one, learns to imitate that run, on its rows and columns.
[[nodiscard]] TrainingJob planDistilling(const Project& project);

/// Makes a job do what is left of an unfinished run of the same job. False if the checkpoint is that of another job.
[[nodiscard]] bool resumeFrom(TrainingJob& job, std::shared_ptr<const Run> checkpoint);

} // namespace lehr
