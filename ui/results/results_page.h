#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QComboBox;
class QStackedLayout;

namespace lehr {

class CurveSheet;
class FitPlot;
class Label;
class ResidualCard;
class RunResults;
class SegmentedSwitch;
class SeriesPlot;
class TableView;
class ThresholdPanel;
class WhatIfPanel;

/// How good the current run is, where it fails, and what it depends on. It works only while it is in sight.
class ResultsPage : public QWidget {
    Q_OBJECT
public:
    explicit ResultsPage(Document& document, QWidget* parent = nullptr);

signals:
    void freeRunTrainingRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* createScoresCard();
    QWidget* createInputsCard();

    QWidget* createClassesCard();
    QWidget* createTimeCard();
    void refresh();
    void examine();
    void chooseThreshold(double threshold);
    void showResults(const RunResults& results);
    void clearResults(const QString& reason);
    void showWarnings();

    Document& m_document;
    std::shared_ptr<const Run> m_run; // The one that is shown.
    QString m_caveat;
    QStackedLayout* m_states;
    QStackedLayout* m_errorViews;
    Label* m_description;
    Label* m_warnings;
    QComboBox* m_target;
    TableView* m_scores;
    TableView* m_importance;
    CurveSheet* m_curves;
    SegmentedSwitch* m_inputSwitch = nullptr;
    QStackedLayout* m_inputViews = nullptr;
    TableView* m_worstRows;
    TableView* m_classScores;
    ResidualCard* m_residuals;
    SeriesPlot* m_histogram;
    SeriesPlot* m_overTime;
    QWidget* m_timeCard = nullptr;
    FitPlot* m_confusion;
    WhatIfPanel* m_whatIf;
    Label* m_coverage;
    ThresholdPanel* m_threshold;
    SegmentedSwitch* m_classSwitch = nullptr;
    BackgroundTask m_examining;
};

} // namespace lehr
