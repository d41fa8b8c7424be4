#include "ui/results/what_if_figure.h"

#include "ui/charts/chart_export.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QPainter>

namespace lehr {

void exportWhatIfFigure(QWidget* window, const Run& run, const QString& prediction,
                        const std::vector<ResponsePlot::Response>& responses, const ContourPlot::Contour& contour)
{
    constexpr int margin = 14;
    constexpr int headingHeight = 86;
    constexpr QSize tile(320, 230);
    const int count = static_cast<int>(responses.size());
    const int columns = count <= 3 ? count : static_cast<int>(std::ceil(std::sqrt(count)));
    const int lines = (count + columns - 1) / columns;
    const int contourSide = contour.explorer ? std::min(lines, 2) * tile.height() : 0;
    const QSize size(std::max(columns * tile.width() + contourSide, 2 * tile.width()) + 2 * margin,
                     headingHeight + lines * tile.height() + 2 * margin);
    const QString title = joinDetails({QObject::tr("Run %1").arg(run.number), runName(run), toQString(run.tableName),
                                       toQString(dayOf(run)), toQString(run.note)});
    const QString key = QObject::tr("Each curve changes one input from the value under it. "
                                    "Shaded stretches are unlike any training row.");

    exportChart(window, QObject::tr("what-if"), size, [&](QPainter& painter, const QSize&) {
        const QRectF line(margin, margin, size.width() - 2 * margin, 20);
        painter.setPen(theme().text);
        drawElided(painter, line, Qt::AlignLeft, title);
        painter.setPen(theme().muted);
        painter.setFont(scaledFont(painter.font(), 0.8));
        drawElided(painter, line.translated(0, 22), Qt::AlignLeft, prediction);
        drawElided(painter, line.translated(0, 40), Qt::AlignLeft, key);
        drawElided(
            painter, line.translated(0, 58), Qt::AlignLeft,
            contour.explorer
                ? QObject::tr("The contour lines show %1, and any dots the training rows.").arg(contour.subject())
                : QString());
        const QPoint origin(margin, margin + headingHeight);
        ResponsePlot plot;
        for (int place = 0; const ResponsePlot::Response& response : responses) {
            plot.setResponse(response);
            plot.paintTitled(
                painter, QRectF(origin + QPoint(place % columns * tile.width(), place / columns * tile.height()), tile)
                             .adjusted(0, 0, -8, -8));
            ++place;
        }
        if (!contour.explorer)
            return;
        ContourPlot map;
        map.setMinimumSize(0, 0);
        map.resize(contourSide, contourSide - 8);
        map.setContour(contour);
        map.render(&painter, origin + QPoint(columns * tile.width(), 0), {}, QWidget::DrawChildren);
    });
}

} // namespace lehr
