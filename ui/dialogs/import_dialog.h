#pragma once

#include "ui/common/theme.h"
#include "ui/document/document.h"

#include <QDialog>
#include <QTimer>

#include <atomic>

class QComboBox;
class QPlainTextEdit;
class QProgressBar;
class QTableView;

namespace lehr {

class Label;
class PreviewModel;
class ReadingForm;

/// Reads a table in the background, and shows how it was understood beside the file's own lines. How it is read and
/// what its columns are for can both be changed.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    struct Request {
        QString title;
        QString acceptText;
        TableSource source;
        DataOptions data = {}; // Roles to keep, for those of their columns that the table has.
        /// For a test table: what it has to supply. Its roles are then not the user's to choose.
        std::optional<Encoding> encoding = {};
    };

    explicit ImportDialog(Request request, QWidget* parent = nullptr);
    ~ImportDialog() override;

    /// The table and its roles, with default settings. For when the dialog has been accepted.
    [[nodiscard]] const Project& project() const { return m_draft.project(); }
    [[nodiscard]] const TableSource& source() const { return m_request.source; }

private:
    QWidget* createLinesCard();
    QWidget* createPreviewCard();
    QWidget* createColumnsCard();
    void read();
    void showReading(Reading reading);
    void showFailure(const QString& message);
    void showDraft();
    void showNotes(const QStringList& notes, Tone tone);
    [[nodiscard]] QString problem() const;

    Request m_request;
    Document m_draft;
    QStringList m_lostColumns;
    QPlainTextEdit* m_lines;
    QTableView* m_view;
    PreviewModel* m_preview;
    QComboBox* m_target;
    ReadingForm* m_form;
    Label* m_summary;
    Label* m_notes;
    QProgressBar* m_progress;
    QPushButton* m_acceptButton = nullptr;
    QTimer m_progressTimer;
    std::atomic<double> m_fractionRead = 0;
    BackgroundTask m_task;
};

} // namespace lehr
