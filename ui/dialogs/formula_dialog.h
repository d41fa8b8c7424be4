#pragma once

#include "core/insight/made_tables.h"
#include "core/model/project.h"
#include "ui/common/background_task.h"

#include <QDialog>

class QLineEdit;

namespace lehr {

class Label;
class SeriesPlot;

/// Makes a table from a typed formula, showing it as it is typed.
class FormulaDialog : public QDialog {
    Q_OBJECT
public:
    explicit FormulaDialog(QWidget* parent = nullptr);

    /// For when the dialog has been accepted.
    [[nodiscard]] Project project() const { return {.table = m_table, .data = {.task = Task::Regression}}; }

private:
    QLineEdit* createField(const QString& text) const;
    void make();
    void showTable(std::shared_ptr<const Table> table);

    QLineEdit* m_formula;
    std::array<std::pair<QLineEdit*, QLineEdit*>, formulaVariables.size()> m_intervals{};
    QLineEdit* m_rows;
    QLineEdit* m_noise;
    SeriesPlot* m_plot;
    Label* m_verdict;
    QPushButton* m_acceptButton = nullptr;
    std::shared_ptr<const Table> m_table;
    BackgroundTask m_making;
};

} // namespace lehr
