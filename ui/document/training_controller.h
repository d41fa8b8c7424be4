#pragma once

#include "core/project/training_job.h"
#include "core/train/train.h"
#include "ui/common/background_task.h"
#include "ui/document/document.h"

#include <QElapsedTimer>
#include <QTimer>

namespace lehr {

/// A run in progress, as the window last saw it.
struct LiveRun : TrainingJob {
    Progress progress; // Its `best` is null until the first report.
    std::vector<HistoryPoint> history;
    double seconds = 0; // Goes on between reports, which a slow round keeps far apart.
    bool wasSteered = false;

    /// As if it had been stopped now. Needs a best network, and scores it: for a background thread.
    [[nodiscard]] Run scoredSoFar() const;
};

/// Trains the document's settings on a worker thread, and adds the finished run to it.
class TrainingController : public QObject {
    Q_OBJECT
public:
    enum class State { Idle, Waiting /* for the dataset */, Running, Paused, Stopping };

    enum class Start { Afresh, TrainOn, Distil, FreeRun };

    explicit TrainingController(Document& document, QObject* parent = nullptr);
    ~TrainingController() override;

    [[nodiscard]] State state() const { return m_state; }
    /// Null unless a run is going.
    [[nodiscard]] const LiveRun* live() const { return m_worker ? &m_live : nullptr; }
    /// The best network of the run that is going; otherwise the current run's. May be null.
    [[nodiscard]] std::shared_ptr<const Model> shownModel() const;

    void start(Start how = Start::Afresh);
    void setPaused(bool paused);
    /// The best network so far is kept.
    void stop();
    /// The same, but the run is in the document on return.
    void stopAndWait();
    void reheat();
    void setTemperature(double temperature);
    void setDeviceEnabled(const std::string& id, bool enabled);

signals:
    void stateChanged();
    /// live() has news; at most once a frame.
    void progressed();
    /// Once a frame while it runs: live()->seconds has moved.
    void ticked();
    /// Whatever stands for "the run" is different: one started, progressed or ended, or another became current.
    void shownRunChanged();
    void failed(const QString& message);

private:
    class Worker;

    void setState(State state);
    void launchWhenPrepared();
    void launch(TrainingJob job);
    void poll();
    void steer(const std::function<void(Steering&)>& request);

    Document& m_document;
    State m_state = State::Idle;
    Start m_start = Start::Afresh;
    BackgroundTask m_planning;
    LiveRun m_live;
    QTimer m_frameTimer;
    QElapsedTimer m_sinceFrame;
    std::unique_ptr<Worker> m_worker;
};

} // namespace lehr
