#pragma once

#include "core/io/table_reader.h"
#include "core/model/project.h"
#include "ui/common/background_task.h"

#include <QDialog>
#include <QTimer>

#include <atomic>

class QComboBox;
class QProgressBar;
class QSpinBox;
class QTableView;

namespace lehr {

class Label;
class PreviewModel;

/// Reads a table in the background, shows how it was understood, and asks what to predict.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    explicit ImportDialog(const QString& filePath, QWidget* parent = nullptr);

    /// The table and its target, with default settings. For when the dialog has been accepted.
    [[nodiscard]] const Project& project() const { return m_project; }

private:
    QLayout* createReadingRow();
    [[nodiscard]] ReadingOptions readingOptions() const;
    void read();
    void showReading(Reading reading);
    void chooseTarget(int column);
    void prepare();
    void showDataset(const Dataset& dataset);
    void showFailure(const QString& message);

    QString m_filePath;
    Project m_project;
    QComboBox* m_target;
    QComboBox* m_separator;
    QComboBox* m_decimal;
    QComboBox* m_encoding;
    QSpinBox* m_headerLine;
    QTableView* m_view;
    PreviewModel* m_preview;
    Label* m_summary;
    Label* m_notes;
    QProgressBar* m_progress;
    QPushButton* m_importButton = nullptr;
    QTimer m_progressTimer;
    std::atomic<double> m_fractionRead = 0;
    BackgroundTask m_task;
};

} // namespace lehr
