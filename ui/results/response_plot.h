#pragma once

#include "core/insight/what_if.h"
#include "ui/charts/plot_axes.h"

#include <QWidget>

namespace lehr {

/// The axis along which an input is explored.
[[nodiscard]] AxisScale axisOf(const WhatIfExplorer& explorer, std::size_t input);

/// The prediction along one input, shaded where the model has no training rows to stand on.
class ResponsePlot : public QWidget {
    Q_OBJECT

public:
    struct Response {
        std::shared_ptr<const WhatIfExplorer> explorer;
        WhatIf sweep;
        std::size_t input = 0;
        int target = 0; // With classes, each has its curve.
        Range heights;
        double present = 0; // The input's value.
    };

    explicit ResponsePlot(QWidget* parent = nullptr);

    void setResponse(Response response);
    [[nodiscard]] const Response& response() const { return m_response; }
    /// With the titles of both axes, for a figure.
    void paintTitled(QPainter& painter, const QRectF& bounds) const;

signals:
    /// How far the ends of the input's axis are from the widget's edges.
    void marginsChanged(int left, int right);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] const Encoding& encoding() const { return m_response.explorer->model().encoding; }
    [[nodiscard]] PlotAxes axes() const;
    [[nodiscard]] double valueAt(std::size_t step) const { return m_response.sweep.rows[step][m_response.input]; }
    void announceMargins();
    void paint(QPainter& painter, const PlotAxes& plane) const;
    void paintCurve(QPainter& painter, const PlotAxes& plane, int series) const;

    Response m_response;
};

} // namespace lehr
