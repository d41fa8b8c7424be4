#include "ui/compare/study_session.h"

#include "core/project/verbs.h"
#include "core/study/plan_study.h"
#include "core/study/shrink.h"
#include "ui/common/text.h"

namespace lehr {

StudySession::StudySession(Document& document, Kind kind, QObject* parent)
    : QObject(parent)
    , m_document(document)
    , m_kind(kind)
{
    connect(&document, &Document::replaced, this, [this] {
        ++m_generation;
        m_task.cancel();
        m_fitting.cancel();
    });
    for (const auto signal : {&Document::settingsChanged, &Document::studyChanged, &Document::runsChanged})
        connect(&document, signal, this, &StudySession::refresh);
    connect(&m_task, &BackgroundTask::failed, this, [this](const QString& message) {
        refresh();
        emit failed(message);
    });
    refresh();
}

std::shared_ptr<const Study> Project::* StudySession::slot() const
{
    return m_kind == Kind::Comparison ? &Project::comparison : &Project::sizeSearch;
}

void StudySession::start(const StudySettings& settings, std::optional<double> searchSeconds)
{
    if (m_kind == Kind::Comparison)
        m_document.keepComparison();
    Project project = m_document.project();
    project.study = settings;
    m_stop = {};
    const auto show = [this, searchSeconds](const std::shared_ptr<const Study>& study) {
        if (searchSeconds && !study->entries.empty())
            m_document.edit(tr("Use the Finalists"),
                            [&](Project& edited) { edited.study.activations = study->settings.activations; });
        m_document.setStudy(slot(), study);
    };
    const auto post = [this, show, generation = ++m_generation](const Study& study) {
        QMetaObject::invokeMethod(
            this,
            [this, show, generation, copy = std::make_shared<const Study>(study)] {
                if (generation == m_generation)
                    show(copy);
            },
            Qt::QueuedConnection);
    };
    m_task.start(
        [project, searchSeconds, kind = m_kind, post, source = m_stop](const std::stop_token& cancel) {
            const std::stop_callback onCancel(cancel, [stopper = source]() mutable { stopper.request_stop(); });
            const StudyHooks hooks{.onProgress = post, .stop = source.get_token()};
            return searchSeconds              ? discover(project, *searchSeconds, {}, hooks)
                   : kind == Kind::Comparison ? compare(project, EarlierRuns::Reuse, hooks)
                                              : shrink(project, false, hooks);
        },
        [show](Study study) { show(std::make_shared<const Study>(std::move(study))); });
    emit changed();
}

void StudySession::showPart(int part)
{
    m_part = std::max(part, 0);
    refresh();
}

QStringList StudySession::partLabels() const
{
    QStringList labels;
    const std::shared_ptr<const Study>& stored = m_document.project().*slot();
    for (std::size_t index = 0; stored && !stored->further.empty() && index < stored->partCount(); ++index)
        labels << toQString(stored->part(index).label);
    return labels;
}

std::pair<double, QString> StudySession::progress() const
{
    const Study& study = m_view.study;
    if (study.discovery && study.entries.empty())
        return {study.discovery->seconds / std::max(study.discovery->plannedSeconds, 1e-9),
                tr("%1 tried").arg(formatCount(study.discovery->candidates))};
    return {static_cast<double>(study.endedTrials())
                / static_cast<double>(std::max<std::size_t>(study.plannedTrials(), 1)),
            tr("%1 of %2 runs").arg(study.endedTrials()).arg(study.plannedTrials())};
}

void StudySession::highlight(int entry)
{
    if (std::exchange(m_view.highlighted, entry) != entry)
        emit highlightChanged();
}

void StudySession::adopt(int entry)
{
    if (m_view.study.entries.at(entry).run)
        m_document.adopt(StudyEntry(m_view.study.entries[entry])); // A copy, since the view changes meanwhile.
}

bool StudySession::isAdopted(int entry) const
{
    const auto& run = m_view.study.entries.at(entry).run;
    const auto current = m_document.currentRun();
    return run && current && run->model.hasSameWeights(current->model);
}

/// A comparison shows the entries that are listed now, with the last results of those that have any.
Study StudySession::studyToShow() const
{
    const Project& project = m_document.project();
    const std::shared_ptr<const Study>& stored = project.*slot();
    if (m_kind == Kind::SizeSearch || isRunning() || !m_document.dataset())
        return stored ? *stored : Study();
    const bool hasResults = stored && stored->settings.subject == project.study.subject;
    try {
        Study planned = planStudy(project, *m_document.dataset());
        if (!hasResults)
            return planned;
        const auto useListed = [&](Study& part) {
            std::vector<StudyEntry> entries = planned.entries;
            for (StudyEntry& entry : entries) {
                if (const auto old = std::ranges::find(part.entries, entry.name, &StudyEntry::name);
                    old != part.entries.end())
                    entry = *old;
            }
            part.entries = std::move(entries);
        };
        Study shown = *stored;
        useListed(shown);
        std::ranges::for_each(shown.further, useListed);
        return shown;
    } catch (const InputError&) {
        return hasResults ? *stored : Study(); // Starting a study says what is wrong.
    }
}

void StudySession::refresh()
{
    Study study = studyToShow();
    if (m_part > 0
        && std::cmp_less(m_part, study.partCount())) { // The part that is shown changes places with the first.
        std::vector<Study> others = std::exchange(study.further, {});
        std::swap(study, others[m_part - 1]);
        study.further = std::move(others);
    }
    StudyView view(std::move(study));
    view.highlighted = view.count() == m_view.count() ? m_view.highlighted : -1;
    for (const StudyEntry& entry : view.study.entries)
        view.fits.insert(m_view.fits.extract(entry.run));
    m_view = std::move(view);
    takeMissingFits();
    emit changed();
}

void StudySession::takeMissingFits()
{
    if (m_kind == Kind::SizeSearch || m_fitting.isBusy() || !m_document.project().table)
        return;
    const auto entry = std::ranges::find_if(
        m_view.study.entries, [&](const StudyEntry& each) { return each.run && !m_view.fits.contains(each.run); });
    if (entry == m_view.study.entries.end())
        return;
    const std::shared_ptr<const Run> run = entry->run;
    m_fitting.start(
        [run, source = m_document.datasetFor(*run)](const std::stop_token&) { return takeStudyFit(*run, *source()); },
        [this, run](FitSample fit) {
            m_view.fits.emplace(run, std::move(fit));
            takeMissingFits();
            emit changed();
        });
}

} // namespace lehr
