#pragma once

#include "app/cli/arguments.h"
#include "app/cli/command.h"
#include "core/compute/stopwatch.h"
#include "core/project/training_job.h"

namespace lehr::cli {

/// The file beside the output that keeps the best network of a long run.
class Checkpoint {
public:
    [[nodiscard]] static std::vector<Option> options();

    /// With --resume, makes the job go on from the file. Throws InputError if that is another job's.
    Checkpoint(TrainingJob& job, const Arguments& arguments, Console& console);

    void saveIfDue(const Progress& progress);

    /// Once the output is saved. A checkpoint that this run did not resume from stays.
    void remove() const;

private:
    void resume(TrainingJob& job);
    void setEarlierAside();

    const TrainingJob& m_job;
    Console& m_console;
    std::filesystem::path m_path;
    double m_intervalSeconds = 60;
    /// Where an earlier run's checkpoint is while this one writes its own.
    std::optional<std::filesystem::path> m_setAside;
    Stopwatch m_sinceSave;
    bool m_ownsFile = false;
};

} // namespace lehr::cli
