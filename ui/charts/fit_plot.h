#pragma once

#include "ui/charts/fit_sample.h"
#include "ui/charts/plot_widget.h"

namespace lehr {

struct Theme;

/// How a model meets its data, in whichever view suits the data.
class FitPlot : public PlotWidget {
    Q_OBJECT
public:
    enum class View { Curve, Map, Scatter, Confusion, Images, Mistakes, Weights };

    explicit FitPlot(QWidget* parent = nullptr);

    /// Those that the sample can be seen in, the most telling first.
    [[nodiscard]] static QList<View> viewsOf(const FitSample& sample);
    [[nodiscard]] static QString nameOf(View view);

    /// A baseline is drawn in grey.
    void setSample(FitSample sample, View view, bool isBaseline = false);
    /// Shows a sentence in place of the plot.
    void setMessage(const QString& message);
    [[nodiscard]] const std::optional<FitSample>& sample() const { return m_sample; }
    /// Draws a ring around it.
    void setProbe(const std::optional<FitSample::Point>& point);

signals:
    void rowClicked(std::uint32_t tableRow);

protected:
    void paintPlot(QPainter& painter) override;
    [[nodiscard]] QString readout(const QPointF& position) const override;
    [[nodiscard]] TextTable values() const override;
    void visitRows(const RowVisitor& visit) const override;

private:
    void paintCurve(QPainter& painter);
    void paintMap(QPainter& painter);
    void paintScatter(QPainter& painter);
    void paintPoints(QPainter& painter) const;
    [[nodiscard]] QColor colourOf(double value, const Theme& colours) const;
    [[nodiscard]] QPointF placeOf(const FitSample::Point& point) const;
    /// Null if none is near. The flag says whether it is held out.
    [[nodiscard]] std::pair<const FitSample::Point*, bool> pointAt(const QPointF& position) const;
    [[nodiscard]] QString targetName() const;

    std::optional<FitSample> m_sample;
    std::optional<FitSample::Point> m_probe;
    Range m_measured;
    View m_view = View::Scatter;
    bool m_isBaseline = false;
    QString m_message;
};

} // namespace lehr
