#pragma once

#include "core/insight/what_if.h"
#include "ui/charts/plot_axes.h"

#include <QWidget>

namespace lehr {

/// The prediction along one input, shaded where the model has no training rows to stand on.
class ResponsePlot : public QWidget {
    Q_OBJECT
public:
    struct Response {
        WhatIf sweep;
        std::size_t inputIndex = 0;
        Feature input;
        Feature target; // With classes, each has its curve.
        int firstOutput = 0;
        Range heights;
        double place = 0; // Of the present value, from 0 to 1.
    };

    explicit ResponsePlot(QWidget* parent = nullptr);

    void setResponse(Response response);
    [[nodiscard]] const Response& response() const { return m_response; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Along x it counts the steps of the sweep.
    [[nodiscard]] PlotAxes axes() const;
    void paintCurve(QPainter& painter, int series) const;

    Response m_response;
};

} // namespace lehr
