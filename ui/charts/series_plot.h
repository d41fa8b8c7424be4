#pragma once

#include "ui/charts/plot_widget.h"
#include "ui/common/theme.h"

namespace lehr {

/// Dots, lines or bars against two linear axes.
class SeriesPlot : public PlotWidget {
    Q_OBJECT
public:
    struct Series {
        QString name;
        Tone tone = Tone::Accent;
        std::vector<QPointF> points;
        bool isLine = false; // A point that is not finite breaks it.
        RowList rows = {};   // Of the project's table, for each point, which must then be finite. May be empty.
    };

    struct Content {
        QString xTitle;
        QString yTitle;
        std::vector<Series> series;
        double barWidth = 0; // Along x. 0 draws dots.
        QString emptyText = {};
        bool marksZero = true;
        bool xIsTime = false;
        QStringList xLevels = {}; // If x is the index of one.
    };

    explicit SeriesPlot(const QString& accessibleName, QWidget* parent = nullptr);

    void setContent(Content content);
    [[nodiscard]] const Content& content() const { return m_content; }

signals:
    /// The place of a dot in the first series.
    void dotClicked(int index);

protected:
    void paintPlot(QPainter& painter) override;
    [[nodiscard]] QString readout(const QPointF& position) const override;
    [[nodiscard]] TextTable values() const override;
    void visitRows(const RowVisitor& visit) const override;

private:
    Content m_content;
};

} // namespace lehr
