#pragma once

#include "core/model/prediction.h"
#include "ui/document/document.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QStandardItemModel;
class QTableView;

namespace lehr {

class ColumnMapping;
class Label;
class ReadingForm;

/// Applies the current run's model to a table, shows the first predictions and any warnings, and saves them all.
class ApplyDialog : public QDialog {
    Q_OBJECT
public:
    ApplyDialog(const Document& document, QString filePath, QWidget* parent = nullptr);

private:
    struct Result;

    QWidget* createPreviewCard();
    void predict();
    [[nodiscard]] PredictionRequest request() const;
    void showResult(Result result);
    void showFailure(const QString& message);
    void save();

    std::shared_ptr<const Run> m_run;
    Project m_project;
    QString m_filePath;
    std::string m_csv;
    ReadingForm* m_form;
    ColumnMapping* m_mapping;
    QCheckBox* m_distance;
    QCheckBox* m_outside;
    QCheckBox* m_freeRun;
    QComboBox* m_interval;
    QComboBox* m_carried;
    QTableView* m_view;
    QStandardItemModel* m_preview;
    Label* m_summary;
    Label* m_notes;
    QPushButton* m_saveButton = nullptr;
    BackgroundTask m_task;
};

} // namespace lehr
