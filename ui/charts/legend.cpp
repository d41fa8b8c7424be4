#include "ui/charts/legend.h"

#include <QPainter>

namespace lehr {
namespace {

constexpr int legendGap = 14;
constexpr int legendKeyWidth = 19;

} // namespace

Legend::Legend(QList<Entry> entries, QWidget* parent)
    : QWidget(parent)
    , m_entries(std::move(entries))
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void Legend::setEntries(QList<Entry> entries)
{
    if (entries == m_entries)
        return;
    m_entries = std::move(entries);
    updateGeometry();
    update();
}

QSize Legend::sizeHint() const
{
    int total = 2 - legendGap;
    for (const Entry& entry : m_entries)
        total += legendKeyWidth + fontMetrics().horizontalAdvance(entry.name) + legendGap;
    return {total, fontMetrics().height()};
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Theme colours = theme();
    painter.setPen(colours.muted);
    int left = 0;
    for (const Entry& entry : m_entries) {
        painter.fillRect(left, height() / 2 - 1, legendKeyWidth - 6, 2, colours.colour(entry.tone));
        left += legendKeyWidth;
        painter.drawText(rect().adjusted(left, 0, 0, 0), Qt::AlignVCenter, entry.name);
        left += fontMetrics().horizontalAdvance(entry.name) + legendGap;
    }
}

} // namespace lehr
