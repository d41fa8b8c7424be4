#pragma once

#include "ui/charts/chart_navigator.h"
#include "ui/charts/plot_axes.h"
#include "ui/common/selected_rows.h"

#include <QWidget>

namespace lehr {

/// A plot that is drawn with QPainter, and that zooms, pans and exports like every other.
class PlotWidget : public QWidget {
    Q_OBJECT
public:
    explicit PlotWidget(const QString& accessibleName, QWidget* parent = nullptr);

    [[nodiscard]] ChartNavigator& navigator() const { return *m_navigator; }
    /// Of the last frame, if it had any.
    [[nodiscard]] const std::optional<PlotAxes>& axes() const { return m_axes; }

    /// Marks these rows, and lets the user select others.
    void shareSelection(SelectedRows& selection);

protected:
    /// How near the pointer has to be to a point, in pixels.
    static constexpr double pickDistance = 8;

    virtual void paintPlot(QPainter& painter) = 0;
    /// By default the axes' values there.
    [[nodiscard]] virtual QString readout(const QPointF& position) const;
    [[nodiscard]] virtual TextTable values() const = 0;
    using RowVisitor = std::function<void(std::uint32_t row, const QPointF& place)>;
    /// Visits each dot that is a row of the project's table. It is called only while there are axes.
    virtual void visitRows(const RowVisitor& /*visit*/) const {}

    /// Draws the part of these ranges that is in view, sets axes(), and clips the painter to them.
    void drawAxes(QPainter& painter, const AxisScale& x, const AxisScale& y, const QString& xTitle,
                  const QString& yTitle);
    void paintEvent(QPaintEvent* event) override;

private:
    void paintSelection(QPainter& painter) const;

    SelectedRows* m_selection = nullptr;
    ChartNavigator* m_navigator;
    std::optional<PlotAxes> m_axes;
};

} // namespace lehr
