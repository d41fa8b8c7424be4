#pragma once

#include "ui/common/text_table.h"

#include <QObject>
#include <QRectF>

#include <functional>
#include <optional>

class QMouseEvent;
class QRubberBand;

namespace lehr {

/// Gives a chart what all of them share: zooming and panning by mouse and keyboard, the values under the pointer,
/// and a menu that exports it.
class ChartNavigator : public QObject {
    Q_OBJECT
public:
    struct Chart {
        QWidget* widget;
        std::function<QRectF()> area; // Within the axes. Empty while there is nothing to zoom.
        std::function<QString(const QPointF&)> readout;
        std::function<TextTable()> values;
    };

    explicit ChartNavigator(Chart chart);

    /// What is shown, in shares of the whole; left() and top() are the low ends of the axes.
    [[nodiscard]] const QRectF& view() const { return m_view; }
    [[nodiscard]] bool isZoomed() const { return m_view.width() < 1; }
    void showAll();
    /// A drag then encloses an area, unless it pans. With Shift it always does.
    void allowEnclosing();

signals:
    void viewChanged();
    void clicked(const QPointF& position);
    void enclosed(const QRectF& area);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void createActions();
    void zoom(double factor, const QPointF& fixedShare);
    void pan(const QPointF& share);
    void setView(QRectF view);
    void followPointer(const QMouseEvent& event);
    void exportValues() const;

    Chart m_chart;
    QRectF m_view{0, 0, 1, 1};
    std::optional<QPointF> m_grip; // Where the pointer last was, while its button is down.
    bool m_hasPanned = false;
    QRubberBand* m_band = nullptr;
};

} // namespace lehr
