#include "ui/common/label.h"

#include "ui/common/text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace lehr {

Label::Label(const QString& text, Tone tone, QWidget* parent)
    : QLabel(parent)
    , m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setText(text);
}

void Label::setTone(Tone tone)
{
    if (std::exchange(m_tone, tone) != tone)
        update();
}

void Label::setMessage(const QString& text, Tone tone)
{
    setText(text);
    setTone(tone);
}

QSize Label::minimumSizeHint() const
{
    return {0, QLabel::minimumSizeHint().height()};
}

bool Label::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || wordWrap() || sizeHint().width() <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

void Label::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(theme().colour(m_tone));
    const QRect area = contentsRect();
    const int flags = static_cast<int>(alignment());
    if (wordWrap())
        painter.drawText(area, flags | Qt::TextWordWrap, text());
    else if (sizeHint().width() <= width())
        painter.drawText(area, flags | Qt::TextSingleLine, text());
    else
        drawElided(painter, area, alignment(), text());
}

Label* fieldLabel(const QString& name, const QString& toolTip, QWidget* field)
{
    auto* label = new Label(name, Tone::Muted);
    label->setMinimumSize(label->sizeHint().width(), field->sizeHint().height());
    label->setToolTip(plainToolTip(toolTip));
    field->setToolTip(label->toolTip());
    field->setAccessibleName(name);
    return label;
}

} // namespace lehr
