#pragma once

#include "ui/charts/fit_sample.h"

#include <QWidget>

namespace lehr {

/// How a model meets its data, in whichever view suits the data.
class FitPlot : public QWidget {
    Q_OBJECT
public:
    enum class View { Curve, Map, Scatter, Confusion };

    explicit FitPlot(QWidget* parent = nullptr);

    /// Those that the sample can be seen in, the most telling first.
    [[nodiscard]] static QList<View> viewsOf(const FitSample& sample);
    [[nodiscard]] static QString nameOf(View view);

    /// A baseline is drawn in grey.
    void setSample(FitSample sample, View view, bool isBaseline = false);
    /// Shows a sentence in place of the plot.
    void setMessage(const QString& message);
    [[nodiscard]] const std::optional<FitSample>& sample() const { return m_sample; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintCurve(QPainter& painter) const;
    void paintMap(QPainter& painter) const;
    void paintScatter(QPainter& painter) const;
    void paintConfusion(QPainter& painter) const;
    void paintPoints(QPainter& painter, const std::function<QPointF(const FitSample::Point&)>& place) const;
    [[nodiscard]] Range measuredRange() const;
    [[nodiscard]] QString targetName() const;

    std::optional<FitSample> m_sample;
    View m_view = View::Scatter;
    bool m_isBaseline = false;
    QString m_message;
};

} // namespace lehr
