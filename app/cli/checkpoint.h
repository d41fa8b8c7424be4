#pragma once

#include "app/cli/command.h"
#include "core/compute/stopwatch.h"
#include "core/model/project.h"
#include "core/train/train.h"

#include <filesystem>
#include <optional>

namespace lehr::cli {

/// Keeps the best network of a long run in a project file beside the output, and goes on from one.
class Checkpoint {
public:
    [[nodiscard]] static std::vector<Option> options();

    /// Throws InputError if the run to resume had other data or another network.
    Checkpoint(const Project& project, const Dataset& dataset, const Arguments& arguments, Console& console);

    /// Trains for what is left of the project's time and rounds.
    [[nodiscard]] Run train(TrainingHooks hooks);
    /// Once the output is saved. A checkpoint that this run did not resume from stays.
    void remove() const;

private:
    void resume();
    void setEarlierAside();
    void save(const Progress& progress);
    /// Adds the resumed run's work to `run`, and keeps that run's network if it is still the better one.
    void joinToResumed(Run& run) const;

    const Project& m_project;
    const Dataset& m_dataset;
    Console& m_console;
    std::filesystem::path m_path;
    double m_intervalSeconds = 60;
    std::optional<Run> m_resumed;
    RunRows m_rows;
    std::optional<std::filesystem::path>
        m_setAside; // Where an earlier run's checkpoint is while this one writes its own.
    Stopwatch m_sinceSave;
    bool m_ownsFile = false;
};

} // namespace lehr::cli
