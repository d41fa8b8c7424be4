#pragma once

#include "core/insight/roc.h"
#include "ui/charts/plot_widget.h"

class QDoubleSpinBox;

namespace lehr {

class Label;

/// A ROC curve, with a ring at the threshold.
class RocPlot : public PlotWidget {
    Q_OBJECT

public:
    explicit RocPlot(QWidget* parent = nullptr);

    /// The first is that of the rows to choose by.
    void setCurves(RocCurve chosenBy, RocCurve heldOut);
    void setThreshold(double threshold);

signals:
    void thresholdClicked(double threshold);

protected:
    void paintPlot(QPainter& painter) override;
    [[nodiscard]] TextTable values() const override;

private:
    RocCurve m_chosenBy;
    RocCurve m_heldOut;
    double m_threshold = 0.5;
};

/// For a model of two classes: what each threshold would give, and the choice of one.
class ThresholdPanel : public QWidget {
    Q_OBJECT

public:
    explicit ThresholdPanel(QWidget* parent = nullptr);

    void showRun(const Run& run, const RocCurve& chosenBy, const RocCurve& heldOut);

signals:
    void thresholdChosen(double threshold);

private:
    RocPlot* m_plot;
    Label* m_question;
    QDoubleSpinBox* m_threshold;
    Label* m_outcome;
};

} // namespace lehr
