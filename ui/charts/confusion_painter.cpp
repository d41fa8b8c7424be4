#include "ui/charts/confusion_painter.h"

#include "core/insight/confusion.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/wording.h"

#include <QCoreApplication>
#include <QPainter>

#include <algorithm>

namespace lehr {
namespace {

struct ConfusionWording {
    Q_DECLARE_TR_FUNCTIONS(lehr::ConfusionWording)
public:
    static QString caption(bool isHeldOut, bool isBaseline)
    {
        return (isBaseline ? tr("%1, as a linear model classifies them") : tr("%1, as the network classifies them"))
            .arg(isHeldOut ? tr("held-out rows") : tr("training rows"));
    }
};

} // namespace

void paintConfusion(QPainter& painter, const QRectF& bounds, const FitSample& sample, bool isBaseline)
{
    const Theme colours = theme();
    const std::vector<std::string>& levels = sample.encoding.targets.front().levels;
    const bool isHeldOut = !sample.heldOut.empty();
    Confusion confusion(levels.size());
    for (const FitSample::Point& point : isHeldOut ? sample.heldOut : sample.training)
        confusion.add(point);

    painter.setFont(scaledFont(painter.font(), 0.88));
    painter.setPen(colours.muted);
    const int line = painter.fontMetrics().height() + 2;
    double nameWidth = 0;
    for (const std::string& level : levels)
        nameWidth = std::max(nameWidth, painter.fontMetrics().horizontalAdvance(levelLabel(level)) + 8.0);
    const QRectF grid = bounds.adjusted(std::min(nameWidth, bounds.width() / 3), 2, 0, -2 * line);
    const QSizeF size = grid.size() / static_cast<double>(levels.size());
    const auto cell = [&](int row, int column) {
        return QRectF(grid.topLeft() + QPointF(column * size.width(), row * size.height()), size);
    };
    drawElided(painter, QRectF(bounds.left(), bounds.bottom() - line, bounds.width(), line), Qt::AlignHCenter,
               ConfusionWording::caption(isHeldOut, isBaseline));
    const bool hasRoom = size.height() >= line - 4;
    for (int level = 0; hasRoom && level < std::ssize(levels); ++level) {
        const QRectF own = cell(level, level);
        drawElided(painter, {bounds.left(), own.top(), grid.left() - bounds.left() - 6, own.height()}, Qt::AlignRight,
                   levelLabel(levels[level]));
        drawElided(painter, QRectF(own.left() + 3, grid.bottom(), own.width() - 6, line), Qt::AlignHCenter,
                   levelLabel(levels[level]));
    }
    drawPanel(painter, grid, faded(colours.track, 0.5), Qt::transparent, 4);
    for (const auto& [place, count] : confusion.cells()) {
        const double share = static_cast<double>(count) / static_cast<double>(confusion.rows(place.first));
        const QColor tint = isBaseline ? colours.muted : place.first == place.second ? colours.accent : colours.bad;
        const QRectF box = cell(place.first, place.second);
        drawPanel(painter, box, mix(colours.card, tint, 0.15 + 0.85 * share), Qt::transparent, hasRoom ? 4 : 0);
        painter.setPen(share > 0.6 ? colours.onAccent : colours.text);
        if (hasRoom)
            painter.drawText(box, Qt::AlignCenter, QString::number(count));
    }
}

} // namespace lehr
