#include "ui/document/training_controller.h"

#include "core/compute/scoring.h"
#include "core/model/verdict.h"
#include "core/train/steering.h"
#include "ui/common/advice.h"
#include "ui/common/text.h"

#include <algorithm>
#include <future>
#include <mutex>

namespace lehr {
namespace {

constexpr int frameMilliseconds = 25;
constexpr std::size_t mostLivePoints = 2000;

/// Halves a history that has grown long. Points are dropped by time, so that all of the run stays equally dense.
void thinLiveHistory(std::vector<HistoryPoint>& history)
{
    if (history.size() < mostLivePoints)
        return;
    const double spacing = 2 * history.back().seconds / mostLivePoints;
    const auto isClose = [spacing](const HistoryPoint& kept, const HistoryPoint& next) {
        return next.seconds - kept.seconds <= spacing && next.phase == kept.phase;
    };
    history.erase(std::unique(history.begin(), history.end(), isClose), history.end());
}

} // namespace

Run LiveRun::scoredSoFar() const
{
    Run run = soFar(progress);
    run.history = history;
    run.summary.scores = score(run.model, *dataset);
    run.summary.baselines = scoreBaselines(*dataset);
    run.wasSteered = wasSteered;
    return run;
}

/// The training thread, and the values it leaves for the window. Destroying it stops the run and waits.
class TrainingController::Worker {
public:
    explicit Worker(const TrainingJob& job)
    {
        const TrainingHooks hooks{[this](const Progress& progress) { post(progress); }, stop.get_token(), &steering};
        result = std::async(std::launch::async, [job, hooks] { return job.run(hooks); });
    }

    ~Worker()
    {
        stop.request_stop();
        if (result.valid())
            result.wait();
    }

    /// False if there is nothing new.
    bool collect(LiveRun& live)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_points.empty())
            return false;
        live.progress = m_latest;
        live.history.insert(live.history.end(), m_points.begin(), m_points.end());
        m_points.clear();
        return true;
    }

    Steering steering;
    std::stop_source stop;
    std::future<Run> result;

private:
    void post(const Progress& progress)
    {
        const std::scoped_lock lock(m_mutex);
        m_latest = progress;
        m_points.push_back(progress.point);
    }

    std::mutex m_mutex;
    Progress m_latest;
    std::vector<HistoryPoint> m_points;
};

TrainingController::TrainingController(Document& document, QObject* parent)
    : QObject(parent)
    , m_document(document)
{
    m_frameTimer.setInterval(frameMilliseconds);
    connect(&m_frameTimer, &QTimer::timeout, this, &TrainingController::poll);
    connect(&document, &Document::settingsChanged, this, &TrainingController::launchWhenPrepared);
    connect(&document, &Document::replaced, this, [this] {
        m_worker.reset();
        setState(State::Idle);
    });
    connect(&m_planning, &BackgroundTask::failed, this, [this](const QString& message) {
        setState(State::Idle);
        emit failed(inWindowTerms(message));
    });
    connect(&document, &Document::runsChanged, this, &TrainingController::shownRunChanged);
    connect(this, &TrainingController::stateChanged, this, &TrainingController::shownRunChanged);
    connect(this, &TrainingController::progressed, this, &TrainingController::shownRunChanged);
}

TrainingController::~TrainingController() = default;

std::shared_ptr<const Model> TrainingController::shownModel() const
{
    if (live())
        return m_live.progress.best;
    const auto run = m_document.currentRun();
    return run ? std::shared_ptr<const Model>(run, &run->model) : nullptr;
}

void TrainingController::start(Start how)
{
    if (m_state != State::Idle)
        return;
    m_start = how;
    setState(State::Waiting);
    launchWhenPrepared();
}

void TrainingController::setPaused(bool paused)
{
    if (m_state != State::Running && m_state != State::Paused)
        return;
    m_worker->steering.setPaused(paused);
    setState(paused ? State::Paused : State::Running);
}

void TrainingController::stop()
{
    if (m_worker)
        m_worker->stop.request_stop();
    setState(m_worker ? State::Stopping : State::Idle);
}

void TrainingController::stopAndWait()
{
    stop();
    if (!m_worker)
        return;
    m_worker->result.wait();
    poll();
}

void TrainingController::reheat()
{
    steer(&Steering::reheat);
}

void TrainingController::setTemperature(double temperature)
{
    steer([&](Steering& steering) { steering.setTemperature(temperature); });
}

void TrainingController::setDeviceEnabled(const std::string& id, bool enabled)
{
    steer([&](Steering& steering) { steering.setDeviceEnabled(id, enabled); });
}

void TrainingController::steer(const std::function<void(Steering&)>& request)
{
    if (!m_worker)
        return;
    request(m_worker->steering);
    m_live.wasSteered = true;
}

void TrainingController::setState(State state)
{
    if (state == State::Idle) {
        m_planning.cancel();
        m_frameTimer.stop();
        m_live = {};
    }
    if (std::exchange(m_state, state) != state)
        emit stateChanged();
}

void TrainingController::launchWhenPrepared()
{
    if (m_state != State::Waiting || m_document.isPreparing())
        return;
    if (const QString problem = m_document.problem(); !problem.isEmpty()) {
        setState(State::Idle);
        emit failed(problem);
        return;
    }
    if (m_start == Start::Afresh)
        return launch(planTraining(m_document.project(), m_document.dataset()));
    m_planning.start(
        [project = m_document.project(), start = m_start](const std::stop_token&) {
            return start == Start::Distil    ? planDistilling(project)
                   : start == Start::FreeRun ? planFreeRunTraining(project)
                                             : planTrainingOn(project);
        },
        [this](TrainingJob job) { launch(std::move(job)); });
}

void TrainingController::launch(TrainingJob job)
{
    m_live = {std::move(job)};
    m_worker = std::make_unique<Worker>(m_live);
    m_frameTimer.start();
    m_sinceFrame.start();
    setState(State::Running);
}

void TrainingController::poll()
{
    const double frameSeconds = 1e-3 * static_cast<double>(m_sinceFrame.restart());
    if (m_worker->collect(m_live)) {
        thinLiveHistory(m_live.history);
        m_live.seconds = m_live.progress.point.seconds;
        emit progressed();
    } else if (m_state == State::Running && m_live.seconds > 0) {
        m_live.seconds += frameSeconds;
    }
    emit ticked();
    if (m_worker->result.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return;
    const std::unique_ptr<Worker> worker = std::move(m_worker);
    try {
        Run run = worker->result.get();
        run.wasSteered = m_live.wasSteered;
        m_document.addRun(std::move(run));
        if (const Project& project = m_document.project();
            project.current() != project.runs.back() && hasFailed(*project.runs.back()))
            emit failed(inWindowTerms(project.runs.back()->summary.warnings).join(' '));
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
    setState(State::Idle);
}

} // namespace lehr
