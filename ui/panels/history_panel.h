#pragma once

#include "ui/common/card.h"
#include "ui/document/training_controller.h"

class QSlider;

namespace lehr {

class HistoryChart;
class Legend;
class LinkButton;

/// The shown run's chart and, while a run goes, the slider that moves its temperature.
class HistoryPanel : public Card {
    Q_OBJECT
public:
    HistoryPanel(Document& document, TrainingController& controller, QWidget* parent = nullptr);

    [[nodiscard]] HistoryChart* chart() const { return m_chart; }

private:
    void refresh();
    void showTemperature(const LiveRun* live);

    Document& m_document;
    TrainingController& m_controller;
    HistoryChart* m_chart;
    QSlider* m_temperature;
    LinkButton* m_measure;
    Legend* m_legend;
    bool m_showsError = false;
};

} // namespace lehr
