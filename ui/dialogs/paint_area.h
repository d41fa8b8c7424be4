#pragma once

#include "core/insight/made_tables.h"
#include "ui/charts/plot_axes.h"

#include <QWidget>

#include <optional>

namespace lehr {

/// A square on which points of two classes are painted, by mouse or keyboard.
class PaintArea : public QWidget {
    Q_OBJECT
public:
    explicit PaintArea(QWidget* parent = nullptr);

    [[nodiscard]] const std::vector<PaintedPoint>& points() const { return m_points; }
    /// The class that the left button and the space bar paint. The right button paints the other.
    void setLevel(int level) { m_level = level; }
    void undoStroke();

signals:
    void pointsChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] PlotAxes axes() const;
    void addPoint(const QPointF& place, int level);

    std::vector<PaintedPoint> m_points;
    std::vector<std::size_t> m_strokeStarts;
    int m_level = 0;
    QPointF m_lastDab;                  // In pixels.
    std::optional<QPointF> m_keyCursor; // In the table's units.
};

} // namespace lehr
