#include "ui/common/link_button.h"

#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QPainter>

namespace lehr {

LinkButton::LinkButton(const QString& text, Tone tone, QWidget* parent)
    : QPushButton(text, parent)
    , m_tone(tone)
{
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(false);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

QSize LinkButton::sizeHint() const
{
    return {fontMetrics().horizontalAdvance(text()) + chevronWidth() + 2, fontMetrics().height() + 2};
}

QSize LinkButton::minimumSizeHint() const
{
    return sizeHint().boundedTo({60, QWIDGETSIZE_MAX});
}

void LinkButton::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Theme colours = theme();
    const QColor colour =
        isEnabled() ? mix(colours.colour(m_tone), colours.text, underMouse() ? 0.4 : 0) : colours.muted;
    QFont lettering = font();
    lettering.setUnderline(hasFocus());
    painter.setFont(lettering);
    painter.setPen(colour);
    drawElided(painter, rect().adjusted(0, 0, -chevronWidth(), 0), Qt::AlignLeft, text());
    if (menu())
        drawChevron(painter, QPointF(width() - 5, height() / 2.0), colour);
}

} // namespace lehr
