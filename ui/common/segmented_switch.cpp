#include "ui/common/segmented_switch.h"

#include "ui/common/style.h"
#include "ui/common/theme.h"

#include <QPainter>

namespace lehr {

SegmentedSwitch::SegmentedSwitch(QWidget* parent)
    : QTabBar(parent)
{
    setAutoHide(true);
    setUsesScrollButtons(false);
}

QSize SegmentedSwitch::tabSizeHint(int index) const
{
    return {std::max(88, fontMetrics().horizontalAdvance(tabText(index)) + 32), fontMetrics().height() + 14};
}

void SegmentedSwitch::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Theme colours = theme();
    drawPanel(painter, rect(), colours.backdrop, colours.border, 6);
    drawPanel(painter, tabRect(currentIndex()).adjusted(2, 2, -2, -2), colours.card,
              hasFocus() ? colours.accent : colours.border, 5);
    for (int index = 0; index < count(); ++index) {
        const bool current = index == currentIndex();
        painter.setFont(scaledFont(font(), 1, current ? QFont::DemiBold : QFont::Normal));
        painter.setPen(current ? colours.text : colours.muted);
        painter.drawText(tabRect(index), Qt::AlignCenter, tabText(index));
    }
}

} // namespace lehr
