#pragma once

#include "ui/compare/plots/figure_sheet.h"

#include <QDialog>

class QFormLayout;
class QLabel;

namespace lehr {

/// Sets a figure's charts, size, font, title and entries beside a preview, and saves it.
class FigureDialog : public QDialog {
    Q_OBJECT

public:
    /// It offers each of the plots, and the first five together.
    FigureDialog(StudyView view, const std::vector<StudyPlot>& plots, QWidget* parent);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addChartsAndSize(QFormLayout& form, const std::vector<StudyPlot>& plots);
    void addStyle(QFormLayout& form);
    [[nodiscard]] QWidget* createEntryList();
    void showPreview();
    void save();

    StudyView m_view;
    FigureSheet m_sheet;
    QLabel* m_preview;
};

} // namespace lehr
