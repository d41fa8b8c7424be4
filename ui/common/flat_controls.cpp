#include "ui/common/flat_controls.h"

#include "ui/common/style.h"
#include "ui/common/theme.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace lehr {
namespace {

constexpr const char* primaryProperty = "lehrPrimary";
constexpr const char* invalidProperty = "lehrInvalid";
constexpr const char* seriesProperty = "lehrSeries";
constexpr double controlRadius = 5;

QVariant propertyOf(const QWidget* widget, const char* name)
{
    return widget ? widget->property(name) : QVariant();
}

bool showsKeyboardFocus(const QStyleOption& option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

} // namespace

void setPrimary(QWidget* button)
{
    button->setProperty(primaryProperty, true);
}

void setInvalid(QWidget* field, bool invalid)
{
    field->setProperty(invalidProperty, invalid);
    field->update();
}

void setSeries(QWidget* widget, int index)
{
    widget->setProperty(seriesProperty, index);
}

bool isFilledButton(const QStyleOption& option, const QWidget* widget)
{
    return option.state.testFlag(QStyle::State_Enabled) && propertyOf(widget, primaryProperty).toBool();
}

void drawButtonPanel(QPainter& painter, const QStyleOption& option, const QWidget* widget)
{
    const Theme colours = theme();
    const bool filled = isFilledButton(option, widget);
    const bool hovered = option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
    const double shade = option.state.testFlag(QStyle::State_Sunken) ? 0.14 : hovered ? 0.06 : 0;
    const QColor fill = mix(filled ? colours.accent : colours.card, colours.text, shade);
    const QColor focus = filled ? colours.text : colours.accent;
    drawPanel(painter, option.rect, fill,
              showsKeyboardFocus(option) ? focus
              : filled                   ? fill
                                         : colours.border,
              controlRadius);
}

void drawField(QPainter& painter, const QStyleOption& option, const QWidget* widget)
{
    const Theme colours = theme();
    const QColor outline = propertyOf(widget, invalidProperty).toBool()    ? colours.bad
                           : option.state.testFlag(QStyle::State_HasFocus) ? colours.accent
                                                                           : colours.border;
    drawPanel(painter, option.rect, colours.card, outline, controlRadius);
}

void drawTickBox(QPainter& painter, const QStyleOption& option, const QWidget* widget)
{
    const Theme colours = theme();
    const bool hasBox = !widget || !widget->inherits("QMenu");
    if (!option.state.testFlag(QStyle::State_On)) {
        if (hasBox)
            drawPanel(painter, option.rect, colours.card, colours.muted, 3.5);
        return;
    }
    const QColor fill = colours.series(propertyOf(widget, seriesProperty).toInt());
    drawPanel(painter, option.rect, fill, fill, 3.5);
    const QPointF centre = QRectF(option.rect).center();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours.onAccent, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(
        QPolygonF({centre + QPointF(-3.2, 0), centre + QPointF(-1, 2.5), centre + QPointF(3.2, -2.5)}));
    painter.restore();
}

void drawSlider(QPainter& painter, const QStyleOption& option, const QRect& handle, const QWidget* widget)
{
    const Theme colours = theme();
    const QPointF centre = QRectF(handle).center();
    const QColor fill = colours.series(propertyOf(widget, seriesProperty).toInt());
    drawPanel(painter, QRectF(option.rect.left(), centre.y() - 2, option.rect.width(), 4), colours.border,
              colours.border, 2);
    drawPanel(painter, QRectF(centre.x() - 6.5, centre.y() - 6.5, 13, 13), fill,
              showsKeyboardFocus(option) ? colours.text : fill, 6.5);
}

void drawProgress(QPainter& painter, const QStyleOptionProgressBar& bar, const QWidget* widget)
{
    const Theme colours = theme();
    constexpr double height = 8;
    QRectF rect(bar.rect.left(), QRectF(bar.rect).center().y() - height / 2, bar.rect.width(), height);
    drawPanel(painter, rect, colours.track, colours.track, height / 2);
    if (bar.progress <= bar.minimum || bar.maximum <= bar.minimum)
        return;
    rect.setWidth(std::max(height, rect.width() * (bar.progress - bar.minimum) / (bar.maximum - bar.minimum)));
    const QColor fill = colours.series(propertyOf(widget, seriesProperty).toInt());
    drawPanel(painter, rect, fill, fill, height / 2);
}

} // namespace lehr
