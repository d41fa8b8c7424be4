#pragma once

#include "ui/compare/plots/study_view.h"
#include "ui/document/document.h"

namespace lehr {

/// Runs one kind of study off the window's thread, and holds what its widgets show. Each step of progress goes into
/// the document, so saving keeps what has finished.
class StudySession : public QObject {
    Q_OBJECT
public:
    enum class Kind { Comparison, SizeSearch };

    StudySession(Document& document, Kind kind, QObject* parent = nullptr);

    [[nodiscard]] const StudyView& view() const { return m_view; }
    [[nodiscard]] bool isRunning() const { return m_task.isBusy(); }

    /// The document must be ready. A comparison runs only what it lacks. With seconds, it first searches for
    /// activations.
    void start(const StudySettings& settings, std::optional<double> searchSeconds = {});
    /// Of a crossed study.
    void showPart(int part);
    /// The labels of its parts. Empty unless it is crossed.
    [[nodiscard]] QStringList partLabels() const;
    /// How far the work has come, from 0 to 1, and in a few words.
    [[nodiscard]] std::pair<double, QString> progress() const;
    void stop() { m_stop.request_stop(); }
    /// -1 for none.
    void highlight(int entry);
    /// Makes the entry's network the current model, if it has one.
    void adopt(int entry);
    [[nodiscard]] bool isAdopted(int entry) const;

signals:
    void changed();
    void highlightChanged();
    void failed(const QString& message);

private:
    [[nodiscard]] std::shared_ptr<const Study> Project::* slot() const;
    [[nodiscard]] Study studyToShow() const;
    void refresh();
    void takeMissingFits();

    Document& m_document;
    Kind m_kind;
    StudyView m_view;
    int m_part = 0;
    std::stop_source m_stop;
    int m_generation = 0; // Progress from an earlier one is dropped.
    BackgroundTask m_fitting;
    BackgroundTask m_task;
};

} // namespace lehr
