#pragma once

#include "core/insight/what_if.h"
#include "ui/charts/plot_widget.h"

namespace lehr {

/// Lines of equal prediction over two inputs, with the training rows as dots.
class ContourPlot : public PlotWidget {
    Q_OBJECT

public:
    static constexpr int steps = 45;

    struct Contour {
        std::shared_ptr<const WhatIfExplorer> explorer; // Null for none.
        WhatIf grid;
        std::size_t along = 0;
        std::size_t across = 0;
        int output = 0; // A target, or a class.
        QPointF present;
        std::vector<QPointF> rows;

        /// What its lines show, such as "the probability of A".
        [[nodiscard]] QString subject() const;
    };

    explicit ContourPlot(QWidget* parent = nullptr);

    void setContour(Contour contour);
    [[nodiscard]] const Contour& contour() const { return m_contour; }

signals:
    void pointChosen(const QPointF& values);

protected:
    void paintPlot(QPainter& painter) override;
    [[nodiscard]] QString readout(const QPointF& position) const override;
    [[nodiscard]] TextTable values() const override;

private:
    [[nodiscard]] double heightAt(int cell) const { return m_contour.grid.predictions.row(cell)[m_contour.output]; }
    [[nodiscard]] QPointF placeOf(int cell) const;
    [[nodiscard]] bool isGrounded(int cell) const { return m_contour.grid.grounds[cell] < WhatIf::Ground::FarFromRows; }
    [[nodiscard]] QList<QLineF> linesAt(double level) const;
    void paintFill(QPainter& painter, const Range& heights) const;

    Contour m_contour;
};

} // namespace lehr
