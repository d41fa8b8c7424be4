#include "ui/window/run_controls.h"

#include "ui/common/label.h"
#include "ui/common/messages.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QAction>
#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace lehr {

QPushButton* buttonFor(QAction* action)
{
    auto* button = new QPushButton;
    button->setFocusPolicy(Qt::TabFocus);
    const auto follow = [button, action] {
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        button->setText(action->text().remove('&'));
        button->setEnabled(action->isEnabled());
        button->setToolTip(keys.isEmpty() ? action->toolTip() : QString("%1 (%2)").arg(action->toolTip(), keys));
    };
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    follow();
    return button;
}

RunControls::RunControls(Document& document, TrainingController& controller, StudySession& comparison, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_controller(controller)
    , m_comparison(comparison)
    , m_train(addAction(tr("&Train"), Qt::CTRL | Qt::Key_R))
    , m_trainOn(addAction(tr("C&ontinue Training This Model"), Qt::CTRL | Qt::SHIFT | Qt::Key_R))
    , m_distil(addAction(tr("Train to &Imitate the Automatic Model")))
    , m_stop(addAction(tr("&Stop"), Qt::CTRL | Qt::Key_Period))
    , m_reheat(addAction(tr("Re&heat"), Qt::CTRL | Qt::Key_T))
    , m_bar(new QProgressBar)
    , m_elapsed(new Label({}, Tone::Muted))
{
    m_stop->setToolTip(tr("Stop now, and keep the best result so far"));
    m_reheat->setToolTip(tr("Raise the temperature now. Larger steps can free a run that has stopped improving"));
    connect(m_train, &QAction::triggered, this, &RunControls::startOrPause);
    connect(m_trainOn, &QAction::triggered, this, [this] { m_controller.start(TrainingController::Start::TrainOn); });
    connect(m_distil, &QAction::triggered, this, [this] { m_controller.start(TrainingController::Start::Distil); });
    connect(m_stop, &QAction::triggered, &controller, &TrainingController::stop);
    connect(m_stop, &QAction::triggered, &comparison, &StudySession::stop);
    connect(m_reheat, &QAction::triggered, &controller, &TrainingController::reheat);

    QPushButton* train = buttonFor(m_train);
    setPrimary(train);
    train->setMinimumWidth(96);
    m_bar->setAccessibleName(tr("Progress of the run"));
    m_bar->setRange(0, 1000);
    m_bar->setTextVisible(false);
    m_bar->setMaximumWidth(300);
    m_elapsed->setMinimumWidth(fontMetrics().horizontalAdvance(tr("round %1 of %2").arg(10000).arg(10000)));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(8);
    row->addWidget(train);
    row->addWidget(buttonFor(m_stop));
    row->addWidget(buttonFor(m_reheat));
    row->addSpacing(10);
    row->addWidget(m_bar, 10);
    row->addWidget(m_elapsed, 1);

    connect(&controller, &TrainingController::stateChanged, this, &RunControls::showState);
    connect(&document, &Document::runsChanged, this, &RunControls::showState);
    connect(&comparison, &StudySession::changed, this, &RunControls::showState);
    connect(&controller, &TrainingController::ticked, this, &RunControls::showProgress);
    showState();
}

void RunControls::setComparing(bool isComparing)
{
    m_isComparing = isComparing;
    showState();
}

QWidget* RunControls::mainButton() const
{
    return findChild<QPushButton*>();
}

void RunControls::startOrPause()
{
    using State = TrainingController::State;
    if (m_controller.state() != State::Idle)
        m_controller.setPaused(m_controller.state() == State::Running);
    else if (!m_isComparing)
        m_controller.start();
    else if (m_document.isReady())
        m_comparison.start(m_document.project().study);
    else
        showProblem(window(), tr("The comparison cannot start."), m_document.problem());
}

void RunControls::showState()
{
    using State = TrainingController::State;
    const State state = m_controller.state();
    const bool isFree = state == State::Idle && !m_comparison.isRunning();
    const bool compares = state == State::Idle && (m_isComparing || m_comparison.isRunning());
    m_train->setText(compares                 ? tr("&Compare")
                     : state == State::Idle   ? tr("&Train")
                     : state == State::Paused ? tr("&Resume")
                                              : tr("&Pause"));
    m_train->setToolTip(compares               ? tr("Train each entry several times, and rank them")
                        : state == State::Idle ? tr("Train a new model with these settings")
                                               : tr("Pause or resume the run"));
    m_train->setEnabled(compares ? isFree && !m_document.isPreparing()
                                 : state != State::Waiting && state != State::Stopping);
    m_trainOn->setEnabled(isFree && m_document.currentRun());
    m_distil->setEnabled(isFree && teacherOf(m_document.project()));
    m_stop->setEnabled(!isFree && state != State::Stopping);
    m_reheat->setEnabled(state == State::Running);
    showProgress();
}

void RunControls::showProgress()
{
    const LiveRun* live = m_controller.live();
    m_bar->setVisible(live || m_comparison.isRunning());
    if (!live) {
        const auto [share, text] = m_comparison.progress();
        m_elapsed->setText(m_comparison.isRunning() ? text : QString());
        m_bar->setValue(qRound(1000 * std::min(share, 1.0)));
        return;
    }
    const TrainingOptions& options = live->settings.options;
    const HistoryPoint& point = live->progress.point;
    double fraction = live->progress.fraction;
    if (options.rounds && !options.seconds) {
        m_elapsed->setText(tr("round %1 of %2").arg(point.round).arg(*options.rounds));
    } else if (options.stopError && !options.seconds) {
        m_elapsed->setText(tr("%1 s").arg(live->seconds, 0, 'f', 1));
    } else {
        const double limit = options.seconds.value_or(defaultSeconds);
        m_elapsed->setText(tr("%1 of %2 s").arg(std::min(live->seconds, limit), 0, 'f', 1).arg(formatNumber(limit)));
        fraction = std::max(fraction, live->seconds / limit);
    }
    m_bar->setValue(qRound(1000 * std::min(fraction, 1.0)));
}

} // namespace lehr
