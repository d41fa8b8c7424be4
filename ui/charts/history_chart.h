#pragma once

#include "core/model/run.h"

#include <QWidget>

namespace lehr {

class HistoryView;

/// Energy and temperature against time, on log axes, with the population's spread and the run's phases.
/// An energy of zero lies on the floor of its axis.
class HistoryChart : public QWidget {
    Q_OBJECT
public:
    explicit HistoryChart(QWidget* parent = nullptr);

    void setHistory(const std::vector<HistoryPoint>& history);

private:
    HistoryView* m_view;
};

} // namespace lehr
