#include "ui/window/status_line.h"

#include "core/io/project_file.h"
#include "core/model/verdict.h"
#include "ui/common/advice.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace lehr {

StatusLine::StatusLine(Document& document, TrainingController& controller, QWidget* parent)
    : Label({}, Tone::Muted, parent)
    , m_document(document)
    , m_controller(controller)
{
    setFont(scaledFont(font(), 0.92));
    setContentsMargins(15, 6, 15, 6);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&document, &Document::settingsChanged, this, &StatusLine::refresh);
    connect(&controller, &TrainingController::shownRunChanged, this, &StatusLine::refresh);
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
    } else if (const QString problem = m_document.problem(); !problem.isEmpty()) {
        setMessage(problem.simplified(), Tone::Bad);
    } else if (m_document.isPreparing()) {
        setMessage(tr("Preparing the data…"), Tone::Muted);
    } else if (const auto run = m_document.currentRun()) {
        const QStringList warnings = inWindowTerms(warningsOf(*run));
        setMessage(joinDetails({warnings.join(' '), describe(*run), toQString(run->summary.method)}),
                   warnings.isEmpty() ? Tone::Muted : Tone::Warm);
    } else {
        setMessage(tr("Ready. Press Train, or import a table of your own."), Tone::Muted);
    }
}

QString StatusLine::describeLive(const LiveRun& live) const
{
    const Progress& progress = live.progress;
    const auto working =
        std::ranges::count_if(progress.devices, [](const DeviceShare& device) { return device.share > 0; });
    const QString method = toQString(progress.method).remove(QRegularExpression("\\.$"));
    return joinDetails({
        m_controller.state() == TrainingController::State::Paused ? tr("Paused") : QString(),
        method.isEmpty() ? label(live.settings.options.trainer) : method,
        working > 1 ? tr("%1 devices").arg(working) : QString(),
        label(progress.point.phase),
        isBackpropagation(live.settings.options.trainer) ? tr("epoch %1").arg(progress.point.round + 1) : QString(),
        std::isfinite(progress.point.accuracy) ? tr("accuracy %1").arg(formatPercent(progress.point.accuracy, 1))
                                               : QString(),
        progress.population > 1 ? tr("population %1").arg(formatCount(progress.population)) : QString(),
        progress.point.reheats > 0 ? tr("reheat %1").arg(progress.point.reheats) : QString(),
    });
}

} // namespace lehr
