#include "ui/document/training_controller.h"

#include "core/model/verdict.h"
#include "core/train/steering.h"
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

Run LiveRun::soFar() const
{
    const Model& model = *progress.best;
    return {.data = settings.data,
            .design = settings.design,
            .options = settings.options,
            .history = history,
            .summary = {.outcome = Outcome::Stopped,
                        .scores = score(model, *dataset),
                        .baselines = scoreBaselines(*dataset),
                        .seconds = progress.point.seconds,
                        .rounds = progress.point.round,
                        .population = progress.population,
                        .loss = settings.options.loss.value_or(model.topology.softmax ? Loss::CrossEntropy : Loss::Mse),
                        .weightDecay = settings.options.weightDecay.value_or(notMeasured),
                        .method = progress.method,
                        .devices = progress.devices},
            .model = model,
            .wasSteered = wasSteered,
            .wasTrainedOn = wasTrainedOn,
            .rows = rowsOf(*dataset)};
}

/// The training thread, and the values it leaves for the window. Destroying it stops the run and waits.
class TrainingController::Worker {
public:
    Worker(const LiveRun& live, std::shared_ptr<const Model> start)
    {
        TrainingHooks hooks{[this](const Progress& progress) { post(progress); }, stop.get_token(), &steering,
                            std::move(start)};
        result = std::async(std::launch::async, [dataset = live.dataset, settings = live.settings, hooks] {
            Run run = trainModel(*dataset, settings.design, settings.options, hooks);
            run.data = settings.data;
            return run;
        });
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

void TrainingController::start(std::shared_ptr<const Model> startingModel)
{
    if (m_state != State::Idle)
        return;
    m_startingModel = std::move(startingModel);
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
    m_live = {m_document.project(), m_document.dataset()};
    m_live.wasTrainedOn = m_startingModel != nullptr;
    m_worker = std::make_unique<Worker>(m_live, std::exchange(m_startingModel, nullptr));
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
        run.wasTrainedOn = m_live.wasTrainedOn;
        m_document.addRun(std::make_shared<const Run>(std::move(run)));
        if (const Project& project = m_document.project();
            project.current() != project.runs.back() && hasFailed(*project.runs.back())) {
            emit failed(tr("Run %1 diverged, so run %2 stays the model. Try another activation, or smaller steps.")
                            .arg(project.runs.size())
                            .arg(project.currentRun + 1));
        }
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
    setState(State::Idle);
}

} // namespace lehr
