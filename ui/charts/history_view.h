#pragma once

#include "ui/charts/history_chart.h"

#include <QChartView>

class QAreaSeries;
class QLineSeries;
class QLogValueAxis;
class QValueAxis;

namespace lehr {

/// The part of HistoryChart that knows Qt Charts.
class HistoryView : public QChartView {
public:
    HistoryView();

    /// `view` is as ChartNavigator gives it.
    void plot(const std::vector<HistoryPoint>& history, const std::vector<OverlaidRun>& overlays, const QRectF& view);
    [[nodiscard]] double secondsAt(double x) const;

protected:
    void changeEvent(QEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    void addSeries(QAbstractSeries* series, QAbstractAxis* axis, const char* name);
    void plotOverlays(const std::vector<OverlaidRun>& overlays);
    void applyTheme();
    [[nodiscard]] double positionOf(double seconds) const;

    QValueAxis* m_timeAxis;
    QLogValueAxis* m_energyAxis;
    QLogValueAxis* m_temperatureAxis;
    QLineSeries* m_energy;
    QLineSeries* m_validation;
    QLineSeries* m_reconstruction;
    QLineSeries* m_temperature;
    QAreaSeries* m_spread;
    std::vector<QLineSeries*> m_overlays;
    std::vector<HistoryPoint> m_phaseStarts;
    std::vector<double> m_reheatSeconds;
    std::vector<double> m_energyTicks;
};

} // namespace lehr
