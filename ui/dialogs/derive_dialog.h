#pragma once

#include "ui/common/background_task.h"

#include <QDialog>

class QPlainTextEdit;

namespace lehr {

class Document;
class Label;
class SeriesPlot;

/// Edits the inputs that are computed from other columns, and plots the target against the one under the cursor.
class DeriveDialog : public QDialog {
    Q_OBJECT

public:
    /// The project must have its table.
    explicit DeriveDialog(Document& document, QWidget* parent = nullptr);

    void accept() override;

private:
    [[nodiscard]] std::vector<std::string> entries() const;
    QWidget* createColumnButton();
    void preview();

    Document& m_document;
    QPlainTextEdit* m_formulas;
    SeriesPlot* m_plot;
    Label* m_verdict;
    QPushButton* m_acceptButton = nullptr;
    BackgroundTask m_task;
};

} // namespace lehr
