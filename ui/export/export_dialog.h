#pragma once

#include "core/export/export.h"
#include "ui/common/background_task.h"
#include "ui/document/document.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace lehr {

class Figure;
class Label;

/// Shows a run's model in the format that is chosen, to be copied or saved.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    /// `dataset` is null if the project has no table.
    ExportDialog(std::shared_ptr<const Run> run, DatasetSource dataset, QString directory, QWidget* parent = nullptr);

private:
    QWidget* createOptionsCard();
    QWidget* createPreviewCard();
    [[nodiscard]] ExportOptions options() const;
    /// The last entry of the list, which is no ExportFormat.
    [[nodiscard]] bool isLehrModel() const;
    void refresh();
    void showExport(Export exported);
    void showSizes();
    void showFailure(const QString& message);
    void copy();
    void save();
    void saveLehrModel();
    void saveArduinoLibrary();
    void showSaved(const QString& filePath);

    std::shared_ptr<const Run> m_run;
    DatasetSource m_dataset;
    QString m_directory;
    Export m_export;
    QComboBox* m_format;
    QLineEdit* m_name;
    QCheckBox* m_clamp;
    QCheckBox* m_selfTest;
    QComboBox* m_interval;
    QComboBox* m_chip;
    Label* m_purpose;
    Figure* m_bytes;
    Figure* m_multiplyAdds;
    Figure* m_flash;
    Figure* m_ram;
    Figure* m_cycles;
    Label* m_estimate;
    Label* m_notes;
    Label* m_status;
    QPlainTextEdit* m_preview;
    QPushButton* m_copyButton = nullptr;
    QPushButton* m_arduinoButton = nullptr;
    QPushButton* m_saveButton = nullptr;
    BackgroundTask m_task;
};

} // namespace lehr
