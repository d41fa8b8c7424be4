#pragma once

#include "core/model/energy_units.h"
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
    std::vector<HistoryPoint> history = {}; // In the units that are shown. The chart fills it in.
};

/// Energy and temperature against time, on log axes, with the population's spread, the reheats and the run's phases.
/// An energy of zero lies on the floor of its axis.
class HistoryChart : public QWidget {
    Q_OBJECT
public:
    explicit HistoryChart(QWidget* parent = nullptr);

    /// With units, it shows errors in place of energies, and each overlay in those of its own run.
    void setHistory(const std::vector<HistoryPoint>& history, const std::optional<EnergyUnits>& units = {});
    void setOverlays(std::vector<OverlaidRun> overlays);
    [[nodiscard]] ChartNavigator& navigator() const { return *m_navigator; }

private:
    void convertOverlays();
    void redraw();
    [[nodiscard]] QString readout(const QPointF& position) const;

    std::vector<HistoryPoint> m_history;
    std::vector<OverlaidRun> m_overlays;
    QString m_errorName; // Empty while it shows energies.
    HistoryView* m_view;
    ChartNavigator* m_navigator;
};

} // namespace lehr
