#pragma once

#include "core/insight/row_sheet.h"
#include "ui/charts/series_plot.h"
#include "ui/common/card.h"

class QComboBox;

namespace lehr {

class Legend;

/// That of the project's table, and then that of any test table.
using RowSheets = std::vector<std::shared_ptr<const RowSheet>>;

[[nodiscard]] RowSheets sheetsOf(const Dataset& dataset, const Run* run, int target);
[[nodiscard]] Tone toneOf(RowRole role);

/// Each row's residual against its prediction, its number or any column.
class ResidualCard : public Card {
    Q_OBJECT

public:
    ResidualCard(const QString& plotName, SelectedRows& selection, QWidget* parent = nullptr);

    /// The sheets must be the run's. `against` is the name of one of the first sheet's columns.
    [[nodiscard]] static SeriesPlot::Content contentOf(const RowSheets& sheets, const Run& run, int target,
                                                       const std::string& against);

    void showRun(RowSheets sheets, std::shared_ptr<const Run> run, int target);
    void showMessage(const QString& message);
    /// Beside the plot.
    void addPlot(QWidget* plot);

private:
    void replot();

    RowSheets m_sheets;
    std::shared_ptr<const Run> m_run;
    int m_target = 0;
    QString m_chosen; // By the user.
    QComboBox* m_against;
    Legend* m_legend;
    SeriesPlot* m_plot;
    QHBoxLayout* m_plots;
};

} // namespace lehr
