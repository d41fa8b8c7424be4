#pragma once

#include "ui/document/document.h"
#include "ui/results/residual_card.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPushButton;

namespace lehr {

class Label;
class RowView;

/// The table itself, with what the current run makes of each row. It works only while it is in sight.
class RowsPage : public QWidget {
    Q_OBJECT

public:
    explicit RowsPage(Document& document, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* createTableCard();
    QLayout* createFooter();
    void refresh();
    void showSheets();
    void arrange();
    void showCounts();

    Document& m_document;
    // What the sheets were made from.
    std::shared_ptr<const Run> m_run;
    std::shared_ptr<const Dataset> m_dataset;
    bool m_areSheetsOfRun = false; // Then only their exclusions can be out of date.
    bool m_isStale = true;
    RowSheets m_sheetsOfRun;
    RowSheets m_sheets; // The same, with the present exclusions.

    ResidualCard* m_residuals;
    RowView* m_view;
    QComboBox* m_target;
    QLineEdit* m_filter;
    QCheckBox* m_onlySelected;
    Label* m_problem;
    Label* m_drift;
    Label* m_counts;
    QPushButton* m_exclude;
    QPushButton* m_include;
    BackgroundTask m_making;
    BackgroundTask m_arranging;
};

} // namespace lehr
