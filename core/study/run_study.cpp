#include "core/study/run_study.h"

#include "core/compute/background.h"
#include "core/compute/scoring.h"
#include "core/study/preparation.h"
#include "core/study/run_queue.h"
#include "core/study/study_split.h"
#include "core/study/study_text.h"
#include "core/train/train.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>

namespace lehr {
namespace {

constexpr std::size_t mostCurvePoints = 100;

/// Time is equal only on devices of one kind.
DeviceSelection studyDevices(const std::string& text, Study& study)
{
    DeviceSelection selection = selectDevices(text);
    if (!study.settings.seconds)
        return selection;
    const DeviceInfo best = *std::ranges::min_element(
        selection.devices, {}, [](const DeviceInfo& device) { return std::pair(device.kind, -device.computeUnits); });
    const auto unlike = std::erase_if(selection.devices, [&](const auto& device) { return device.name != best.name; });
    if (unlike > (text == "all" ? 1 : 0))
        addWarnings(study.warnings,
                    {{"one-device", fmt::format("Equal time needs equal devices, so only {} was used.", best.name)}});
    return selection;
}

class StudyRunner {
public:
    StudyRunner(const Project& project, Study& study, const StudyHooks& hooks)
        : m_project(project)
        , m_study(study)
        , m_hooks(hooks)
        , m_earlierSeconds(study.seconds)
    {
        prepareEntries();
        DeviceSelection selection = studyDevices(project.options.devices, study);
        m_devices = std::move(selection.devices);
        m_queue = std::make_shared<RunQueue>(
            RunQueue::Rules{.entries = static_cast<int>(m_preparations.size()),
                            .seeds = study.settings.seeds,
                            .devices = static_cast<int>(m_devices.size()),
                            .lastIsStandIn = !selection.areNamed && m_devices.back().kind == DeviceKind::Host,
                            .waitsForBuilds = study.settings.seconds.has_value(),
                            .ended = endedTrials()});
    }

    void run()
    {
        const std::stop_callback onStop(m_hooks.stop, [this] { m_queue->close(); });
        publish();
        std::vector<std::jthread> workers;
        for (int device = 0; device < std::ssize(m_devices); ++device) {
            startBuilder(device);
            workers.emplace_back([this, device] { work(device); });
        }
        workers.clear();
        m_queue->close();
        publish();
    }

private:
    [[nodiscard]] std::vector<std::pair<int, int>> endedTrials() const
    {
        std::vector<std::pair<int, int>> ended;
        for (int place = 0; place < std::ssize(m_preparations); ++place) {
            for (const Trial& trial : m_study.entries[m_preparations[place].entry].trials)
                ended.emplace_back(place, trial.seed);
        }
        return ended;
    }

    void prepareEntries()
    {
        const Dataset& dataset = splitFor(0)->fitting();
        m_study.trainingRows = dataset.training.rowCount();
        m_study.validationRows = dataset.heldOut.rowCount();
        addWarnings(m_study.warnings, dataset.warnings);
        m_preparations = prepareNewEntries(m_study, dataset);
    }

    /// One a device: NVIDIA's driver builds one program at a time, and a CPU's needs its cores for the trials too.
    /// It may outlive the study, and so holds copies of all it uses.
    void startBuilder(int device)
    {
        runInBackground([queue = m_queue, preparations = m_preparations, info = m_devices[device], device,
                         factory = m_hooks.engineFactory] { buildAhead(preparations, info, factory, *queue, device); },
                        std::ranges::count(m_preparations, Kernels::Specialised, &Preparation::kernels) == 0
                            ? Worth::Finishing
                            : Worth::OnlyNow);
    }

    std::shared_ptr<const StudySplit> splitFor(int seed)
    {
        const std::lock_guard lock(m_splitMutex);
        m_splits.erase(seed - 2);
        std::shared_ptr<const StudySplit>& split = m_splits[seed];
        if (!split)
            split = std::make_shared<const StudySplit>(m_project, m_study, seed);
        return split;
    }

    void work(int device)
    {
        while (const std::optional<RunQueue::Ticket> ticket = m_queue->take(device)) {
            StudyEntry& entry = m_study.entries[m_preparations[ticket->entry].entry];
            Trial trial{.seed = ticket->seed, .failure = ticket->failure};
            std::shared_ptr<const Run> run;
            try {
                if (trial.failure.empty())
                    run = train(entry, m_preparations[ticket->entry].kernels, m_devices[device],
                                ticket->stop.get_token(), trial);
            } catch (const std::exception& error) {
                trial.failure = error.what();
            }
            const bool isWanted = m_queue->finish(device, *ticket);
            const std::lock_guard lock(m_mutex);
            entry.liveCurve.clear();
            if (!isWanted)
                continue;
            if (run && !hasEarlierRun(entry, trial.seed))
                entry.run = run;
            entry.trials.insert(std::ranges::upper_bound(entry.trials, trial.seed, {}, &Trial::seed), trial);
            publish();
        }
    }

    /// Gives the run if it may be the one that the entry keeps.
    std::shared_ptr<const Run> train(StudyEntry& entry, Kernels kernels, const DeviceInfo& device,
                                     const std::stop_token& stop, Trial& trial)
    {
        const auto split = splitFor(trial.seed);
        TrainingOptions options = entry.options;
        options.seed += trial.seed;
        options.devices = device.id;
        std::vector<HistoryPoint> history;
        const auto showProgress = [&](const Progress& progress) {
            const std::lock_guard lock(m_mutex);
            if (m_sincePublished.seconds() < 0.1 && !history.empty())
                return;
            history.push_back(progress.point);
            entry.liveCurve = curveOf(history, options);
            if (history.size() > 1)
                publish();
        };
        Run run = trainModel(split->fitting(), entry.design, options,
                             {.onProgress = showProgress,
                              .stop = stop,
                              .engineFactory = m_hooks.engineFactory,
                              .skipsScores = true,
                              .kernels = kernels});
        if (stop.stop_requested())
            return nullptr;

        split->judge(run.model, trial);
        trial.seconds = run.summary.seconds;
        trial.weightDecay = run.summary.weightDecay;
        trial.device = device.name;
        trial.curve = curveOf(run.history, options);
        if (run.summary.outcome == Outcome::Diverged || !std::isfinite(trial.trainingError))
            trial.failure = "It overflowed, or is undefined, on the training rows.";
        else if (!std::isfinite(trial.validationError))
            trial.failure = "It overflowed, or is undefined, on the validation rows.";
        {
            const std::lock_guard lock(m_mutex);
            if (!trial.failure.empty())
                return nullptr;
            addWarnings(m_study.warnings, run.summary.warnings);
            if (hasEarlierRun(entry, trial.seed))
                return nullptr;
        }
        run.name = entry.name;
        run.data = split->options();
        run.rows = rowsOf(split->whole());
        run.options.devices = entry.options.devices;
        run.summary.scores = score(run.model, split->whole());
        run.summary.baselines = baselinesFor(*split);
        return std::make_shared<const Run>(std::move(run));
    }

    static bool hasEarlierRun(const StudyEntry& entry, int seed)
    {
        return std::ranges::any_of(entry.trials,
                                   [&](const Trial& trial) { return trial.seed < seed && trial.failure.empty(); });
    }

    Baselines baselinesFor(const StudySplit& split)
    {
        const std::lock_guard lock(m_splitMutex);
        const std::uint64_t seed = split.options().splitSeed;
        if (!m_baselines.contains(seed))
            m_baselines[seed] = scoreBaselines(split.whole());
        return m_baselines[seed];
    }

    [[nodiscard]] std::vector<CurvePoint> curveOf(const std::vector<HistoryPoint>& history,
                                                  const TrainingOptions& options) const
    {
        std::vector<CurvePoint> curve;
        const std::size_t count = std::min(history.size(), mostCurvePoints);
        for (std::size_t index = 0; index < count; ++index) {
            const HistoryPoint& point = history[index * (history.size() - 1) / std::max<std::size_t>(count - 1, 1)];
            const double share = static_cast<double>(point.round) / static_cast<double>(options.rounds.value_or(1));
            curve.push_back({options.rounds ? share * budgetAmount(m_study) : point.seconds, point.energy});
        }
        return curve;
    }

    /// Under m_mutex, while there are workers.
    void publish()
    {
        m_sincePublished.restart();
        m_study.seconds = m_earlierSeconds + m_clock.seconds();
        if (m_hooks.onProgress)
            m_hooks.onProgress(m_study);
    }

    const Project& m_project;
    Study& m_study;
    const StudyHooks& m_hooks;
    double m_earlierSeconds;
    Stopwatch m_clock;
    std::vector<Preparation> m_preparations;
    std::vector<DeviceInfo> m_devices;
    std::shared_ptr<RunQueue> m_queue;

    std::mutex m_mutex; // For the results in m_study.
    Stopwatch m_sincePublished;
    std::mutex m_splitMutex;
    std::map<int, std::shared_ptr<const StudySplit>> m_splits;
    std::map<std::uint64_t, Baselines> m_baselines;
};

} // namespace

Study runStudy(const Project& project, Study study, const StudyHooks& hooks)
{
    StudyRunner(project, study, hooks).run();
    return study;
}

void adoptEntry(Project& project, const StudyEntry& entry)
{
    project.design = entry.run->design;
    project.options.trainer = entry.options.trainer;
    if (project.sizeSearch && std::ranges::count(project.sizeSearch->entries, entry.run, &StudyEntry::run) > 0) {
        project.options.weights = entry.options.weights;
        project.data.ignored = entry.run->data.ignored;
    }
    const auto found = std::ranges::find_if(project.runs, [&](const auto& run) { return isSameRun(*run, *entry.run); });
    project.currentRun = static_cast<int>(found - project.runs.begin());
    if (found != project.runs.end())
        return;
    auto run = std::make_shared<Run>(*entry.run);
    run->number = ++project.lastRunNumber;
    project.runs.push_back(std::move(run));
}

} // namespace lehr
