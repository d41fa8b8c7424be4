#include "app/cli/checkpoint.h"

#include "app/cli/console.h"
#include "core/io/file_bytes.h"
#include "core/io/file_saving.h"
#include "core/io/project_file.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr::cli {

std::vector<Option> Checkpoint::options()
{
    return {
        {"--checkpoint", "SECONDS", "How often to save OUT.checkpoint.lehr during the run. Default 60; 0 for never"},
        {"--resume", "", "Go on from that checkpoint, if there is one"}};
}

Checkpoint::Checkpoint(TrainingJob& job, const Arguments& arguments, Console& console)
    : m_job(job)
    , m_console(console)
    , m_path(arguments.at("--output").path().replace_extension(".checkpoint.lehr"))

{
    if (const Argument* interval = arguments.find("--checkpoint")) {
        m_intervalSeconds = interval->number<double>();
        if (m_intervalSeconds < 0 || !std::isfinite(m_intervalSeconds))
            interval->reject("0 or more");
    }
    std::error_code absent;
    const bool exists = std::filesystem::exists(m_path, absent);
    const bool shouldResume = arguments.find("--resume") != nullptr;
    if (exists && shouldResume)
        resume(job);
    else if (exists)
        console.warn(fmt::format("An earlier run left {}. This one starts afresh; --resume goes on from there.",
                                 pathText(m_path)));
    else if (shouldResume)
        console.warn(fmt::format("There is no {}, so the run starts afresh.", pathText(m_path)));
}

void Checkpoint::resume(TrainingJob& job)
{
    const std::shared_ptr<const Run> run = loadProject(m_path).current();
    if (!run || !resumeFrom(job, run)) {
        throw InputError(fmt::format("{} comes from a run with other data, or another network, loss or weight decay. "
                                     "Repeat that run's options, or leave out --resume.",
                                     pathText(m_path)));
    }
    if (job.resumesEarlier)
        m_console.announce(
            fmt::format("Resuming after {:.1f} s and {} rounds\n", run->summary.seconds, run->summary.rounds));
    m_ownsFile = true;
}

void Checkpoint::setEarlierAside()
{
    std::error_code error;
    if (m_ownsFile || !std::filesystem::exists(m_path, error))
        return;
    const std::filesystem::path aside = freePathBeside(m_path, "backup");
    std::filesystem::rename(m_path, aside, error);
    if (error)
        throw InputError(fmt::format("Cannot set the earlier {} aside: {}.", pathText(m_path), error.message()));
    m_setAside = aside;
    m_console.warn(fmt::format("Until this run ends, the earlier checkpoint is {}.", pathText(aside)));
}

void Checkpoint::saveIfDue(const Progress& progress)
{
    if (m_intervalSeconds == 0 || m_sinceSave.seconds() < m_intervalSeconds || !std::isfinite(progress.point.energy))
        return;
    try {
        setEarlierAside();
        saveProject(modelAlone(m_job.soFar(progress)), m_path);
        m_ownsFile = true;
    } catch (const InputError& error) {
        m_console.warn(fmt::format("{} The run goes on.", error.what()));
    }
    m_sinceSave.restart();
}

void Checkpoint::remove() const
{
    std::error_code ignored; // The output is safe, and a leftover does no harm.
    if (m_ownsFile)
        std::filesystem::remove(m_path, ignored);
    if (m_setAside)
        std::filesystem::rename(*m_setAside, m_path, ignored);
}

} // namespace lehr::cli
