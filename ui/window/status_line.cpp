#include "ui/window/status_line.h"

#include "core/io/project_file.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace lehr {

StatusLine::StatusLine(Document& document, TrainingController& controller, StudySession& comparison, QWidget* parent)
    : Label({}, Tone::Muted, parent)
    , m_document(document)
    , m_controller(controller)
    , m_comparison(comparison)
{
    setFont(scaledFont(font(), 0.92));
    setObjectName("status");
    setContentsMargins(15, 6, 15, 6);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&document, &Document::settingsChanged, this, &StatusLine::refresh);
    connect(&controller, &TrainingController::shownRunChanged, this, &StatusLine::refresh);
    connect(&comparison, &StudySession::changed, this, &StatusLine::refresh);
    connect(&document, &Document::saved, this, [this] {
        const QString text = m_controller.live() ? tr("Saved %1, without the run that is going.") : tr("Saved %1.");
        const Project& project = m_document.project();
        const auto fits = [](const auto& table) { return !table || fitsInProjectFile(*table); };
        if (fits(project.table) && fits(project.testTable))
            setMessage(text.arg(m_document.filePath()), Tone::Good);
        else
            setMessage(text.arg(m_document.filePath()) + ' ' + tr("Its data is too large to go with it."), Tone::Warm);
    });
}

void StatusLine::refresh()
{
    if (const LiveRun* live = m_controller.live()) {
        setMessage(describeLive(*live), Tone::Muted);
    } else if (m_comparison.isRunning()) {
        const QString text =
            m_comparison.view().count() == 0
                ? tr("Searching for an activation: %1. The best will then be compared with the presets.")
                : tr("Comparing: %1 have ended. Stop keeps those, and Compare goes on from there.");
        setMessage(text.arg(m_comparison.progress().second), Tone::Muted);
    } else if (const QString problem = m_document.problem(); !problem.isEmpty()) {
        setMessage(problem.simplified(), Tone::Bad);
    } else if (m_document.isPreparing()) {
        setMessage(tr("Preparing the data…"), Tone::Muted);
    } else if (const auto run = m_document.currentRun()) {
        setMessage(joinDetails({describe(*run), toQString(run->summary.method)}), Tone::Muted);
    } else {
        setMessage(tr("Ready."), Tone::Muted);
    }
}

QString StatusLine::describeLive(const LiveRun& live) const
{
    const Progress& progress = live.progress;
    const bool isExplained =
        live.settings.options.trainer == Trainer::Anneal || progress.point.phase == Phase::Preparing;
    return joinDetails({
        m_controller.state() == TrainingController::State::Paused ? tr("Paused") : QString(),
        (isExplained ? explain(progress.point.phase) : toQString(progress.method)).remove(QRegularExpression("\\.$")),
        isBackpropagation(live.settings.options.trainer) ? tr("epoch %1").arg(progress.point.round + 1) : QString(),
        std::isfinite(progress.point.accuracy) ? tr("accuracy %1").arg(formatPercent(progress.point.accuracy, 1))
                                               : QString(),
        progress.population > 1 ? tr("%1 networks at once").arg(formatCount(progress.population)) : QString(),
        progress.point.reheats > 0 ? tr("reheat %1").arg(progress.point.reheats) : QString(),
    });
}

} // namespace lehr
