#pragma once

#include "core/model/run.h"

#include <QWidget>

namespace lehr {

class ChartNavigator;
class HistoryView;

/// Another run's energy, drawn behind the one that is shown.
struct OverlaidRun {
    QString name;
    int series = 0; // For Theme::series().
    std::shared_ptr<const Run> run;
};

/// Energy and temperature against time, on log axes, with the population's spread, the reheats and the run's phases.
/// An energy of zero lies on the floor of its axis.
class HistoryChart : public QWidget {
    Q_OBJECT
public:
    explicit HistoryChart(QWidget* parent = nullptr);

    void setHistory(const std::vector<HistoryPoint>& history);
    void setOverlays(std::vector<OverlaidRun> overlays);
    [[nodiscard]] ChartNavigator& navigator() const { return *m_navigator; }

private:
    void redraw();
    [[nodiscard]] QString readout(const QPointF& position) const;

    std::vector<HistoryPoint> m_history;
    std::vector<OverlaidRun> m_overlays;
    HistoryView* m_view;
    ChartNavigator* m_navigator;
};

} // namespace lehr
