#pragma once

#include "core/model/project.h"
#include "core/optimise/optimise.h"
#include "ui/common/background_task.h"
#include "ui/common/theme.h"

#include <QDialog>

class QCheckBox;
class QSpinBox;

namespace lehr {

class Document;
class Label;
class SearchForm;
class SeriesPlot;
class TableView;

/// Finds the best inputs for the current run's model, or the experiments to make next. It stays open beside the window.
class SearchDialog : public QDialog {
    Q_OBJECT

public:
    /// The one that is open, or a new one. It closes when another model becomes the current one.
    static SearchDialog* showFor(Document& document, QWidget* window);

signals:
    void rowChosen(const lehr::InputValues& row);

private:
    SearchDialog(Document& document, QWidget* window);

    QLayout* createButtons();
    void optimise();
    void suggest();
    void showOptimum(Optimum optimum);
    void showAnswer(int row);
    void showMessage(const QString& text, Tone tone);

    Document& m_document;
    std::shared_ptr<const Run> m_run;
    Optimum m_optimum;
    SearchForm* m_form;
    QCheckBox* m_staysNear;
    QSpinBox* m_count;
    SeriesPlot* m_tradeOff;
    TableView* m_answer;
    Label* m_notes;
    BackgroundTask m_task;
};

} // namespace lehr
