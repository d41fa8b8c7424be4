#pragma once

#include "ui/charts/fit_plot.h"
#include "ui/common/card.h"
#include "ui/document/training_controller.h"

class QSpinBox;

namespace lehr {

class Figure;
class Label;
class LinkButton;

/// How well the shown run fits, beside a constant and a linear model, and its answer for one probe row.
/// While a run goes the errors are those of a sample of rows;
/// afterwards they are its summary's. Before the first run the plot shows the linear model.
class FitPanel : public Card {
    Q_OBJECT
public:
    FitPanel(Document& document, TrainingController& controller, QWidget* parent = nullptr);

signals:
    void scoresChanged(const Encoding& encoding, Loss loss, const Scores& network, const Baselines& baselines);

private:
    struct Baseline {
        std::shared_ptr<const Dataset> dataset;
        std::shared_ptr<const Model> model; // Null until it has been fitted.
        Baselines scores;
    };

    void refresh();
    void fitBaseline(const std::shared_ptr<const Dataset>& dataset);
    void plot(const std::shared_ptr<const Model>& model, const DatasetSource& source);
    void showSample(FitSample sample, bool isBaseline);
    void showScores(const Encoding& encoding, const Scores& network, const Baselines& baselines);
    void probe();
    void showProbe(const std::optional<FitSample::Point>& point);
    void replot();
    void fillViewMenu();

    Document& m_document;
    TrainingController& m_controller;
    FitPlot* m_plot;
    LinkButton* m_viewButton;
    Figure* m_trainingScore;
    Figure* m_heldOutScore;
    Figure* m_linearScore;
    Figure* m_constantScore;

    QSpinBox* m_probeRow;
    Label* m_probeAnswer;
    std::optional<FitPlot::View> m_chosenView;
    int m_target = 0;
    Baseline m_baseline;
    Scores m_liveScores;
    std::shared_ptr<const Model> m_plotted;
    DatasetSource m_plottedRows;
    QTimer m_throttle;
    BackgroundTask m_baselineFitting;
    BackgroundTask m_sampling;
    BackgroundTask m_probing;
};

} // namespace lehr
