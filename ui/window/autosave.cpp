#include "ui/window/autosave.h"

#include "core/io/project_file.h"
#include "ui/common/messages.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/window/project_files.h"

#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QUuid>

namespace lehr {
namespace {

constexpr int autosaveMilliseconds = 30'000;

QString lockPathOf(const QString& copyPath)
{
    return copyPath + ".lock";
}

} // namespace

Autosave::Autosave(Document& document, TrainingController& controller)
    : m_document(document)
    , m_controller(controller)
    , m_filePath(QDir(folder()).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".lehr"))
    , m_lock(lockPathOf(m_filePath))
{
    for (const auto signal : {&Document::settingsChanged, &Document::runsChanged})
        connect(&document, signal, this, [this] { m_isStale = true; });
    connect(&controller, &TrainingController::progressed, this, [this] { m_isStale = true; });
    for (const auto signal : {&Document::saved, &Document::replaced})
        connect(&document, signal, this, &Autosave::forgetIfSaved);
    connect(m_writing.get(), &BackgroundTask::failed, this, [this](const QString& message) {
        m_isStale = true;
        emit failed(message);
    });
    connect(&m_timer, &QTimer::timeout, this, &Autosave::update);
    m_timer.start(autosaveMilliseconds);
}

Autosave::~Autosave()
{
    m_writing.reset(); // It would otherwise bring the file back.
    QFile::remove(m_filePath);
}

QString Autosave::folder()
{
    const QSettings settings(QSettings::IniFormat, QSettings::UserScope, "lehr", "lehr");
    return QFileInfo(settings.fileName()).dir().filePath("recovery");
}

void Autosave::offerRecovery(QWidget* window)
{
    for (const QFileInfo& copy : QDir(folder()).entryInfoList({"*.lehr"}, QDir::Files, QDir::Time)) {
        QLockFile lock(lockPathOf(copy.filePath()));
        lock.setStaleLockTime(0); // Stale only when its program is gone, however old it is.
        if (!lock.tryLock())
            continue;
        Project project;
        if (!runAndWait(window, tr("Lehr did not close properly, and its copy of the unsaved work cannot be read."),
                        [&] { project = openProject(copy.filePath()).project; })) {
            QFile::rename(copy.filePath(), copy.filePath() + ".unreadable");
            return;
        }
        const QString contents = joinDetails({project.table ? toQString(project.table->name) : QString(),
                                              tr("runs: %1").arg(project.runs.size()),
                                              QLocale().toString(copy.lastModified(), QLocale::ShortFormat)});
        QMessageBox box(QMessageBox::NoIcon, tr("Recover Unsaved Work"),
                        tr("Lehr did not close properly. Recover the work that was not saved?") + "\n\n" + contents,
                        QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, window);
        box.setTextFormat(Qt::PlainText);
        box.button(QMessageBox::Open)->setText(tr("Recover"));
        box.button(QMessageBox::Cancel)->setText(tr("Later"));
        box.setDefaultButton(QMessageBox::Open);
        setPrimary(box.defaultButton());
        const int answer = box.exec();
        if (answer == QMessageBox::Discard)
            QFile::remove(copy.filePath());
        if (answer != QMessageBox::Open)
            continue;
        m_document.replace(std::move(project));
        m_document.markUnsaved();
        if (m_lock.isLocked() || m_lock.tryLock())
            QFile::rename(copy.filePath(), m_filePath); // It is safe from a second crash at once.
        return;
    }
}

void Autosave::update()
{
    forgetIfSaved();
    const LiveRun* live = m_controller.live();
    if ((!m_document.isModified() && !live) || m_writing->isBusy() || !std::exchange(m_isStale, false))
        return;
    if (!m_lock.isLocked() && !(QDir().mkpath(folder()) && m_lock.tryLock())) {
        m_isStale = true;
        emit failed(tr("Cannot write in %1.").arg(folder()));
        return;
    }
    m_writing->start(
        [project = m_document.project(), run = live ? *live : LiveRun(),
         path = toPath(m_filePath)](const std::stop_token&) {
            Project copy = project;
            if (run.progress.best)
                addRun(copy, run.scoredSoFar());
            saveProject(copy, path, SavedData::All, privateAccess);
            return true;
        },
        [this](bool) { forgetIfSaved(); });
}

void Autosave::forgetIfSaved()
{
    if (!m_document.isModified() && !m_controller.live())
        QFile::remove(m_filePath);
}

} // namespace lehr
