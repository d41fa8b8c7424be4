#include "ui/common/style.h"

#include "ui/common/flat_controls.h"
#include "ui/common/theme.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>
#include <QToolTip>
#include <QWidget>

#include <array>

namespace lehr {
namespace {

class FlatStyle : public QProxyStyle {
public:
    explicit FlatStyle(Appearance appearance)
        : QProxyStyle(QStringLiteral("Fusion"))
        , m_appearance(appearance)
    {
    }

    using QProxyStyle::polish;
    void polish(QPalette& palette) override
    {
        if (m_appearance != Appearance::System) {
            const bool dark = m_appearance == Appearance::Dark;
            const QColor base(dark ? 0x22262e : 0xffffff);
            const QColor text(dark ? 0xe6e9ef : 0x1c2330);
            palette = QPalette(text, base, base.lighter(), base.darker(), base.darker(130), text, base, base, base);
        }
        const Theme colours(palette);
        palette.setColor(QPalette::Window, colours.backdrop);
        palette.setColor(QPalette::Button, colours.card);
        palette.setColor(QPalette::Highlight, colours.accent);
        palette.setColor(QPalette::HighlightedText, colours.onAccent);
        palette.setColor(QPalette::PlaceholderText, colours.muted);
        for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
            palette.setColor(QPalette::Disabled, role, mix(colours.card, colours.muted, 0.6));
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        if (element == PE_PanelButtonCommand)
            drawButtonPanel(*painter, *option, widget);
        else if (element == PE_PanelLineEdit && frame && frame->lineWidth > 0)
            drawField(*painter, *option, widget);
        else if (element == PE_IndicatorCheckBox)
            drawTickBox(*painter, *option, widget);
        else if (element == PE_PanelScrollAreaCorner)
            painter->fillRect(option->rect, theme().card);
        else if (element != PE_FrameStatusBarItem && (element != PE_FrameFocusRect || !isButton(widget)))
            QProxyStyle::drawPrimitive(element, option, painter, widget);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
        if (element == CE_PushButtonLabel && button && isFilledButton(*option, widget)) {
            QStyleOptionButton label = *button;
            label.palette.setColor(QPalette::ButtonText, theme().onAccent);
            QProxyStyle::drawControl(element, &label, painter, widget);
        } else if (element == CE_ProgressBar && bar) {
            drawProgress(*painter, *bar, widget);
        } else if (element == CE_Splitter) {
            // The gap between two cards is handle enough.
        } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
            painter->fillRect(option->rect, theme().card);
            painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), theme().border);
        } else if (element == CE_MenuBarEmptyArea) {
            painter->fillRect(option->rect, theme().card);
        } else if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
                   element == CE_MenuBarItem && item) {
            painter->fillRect(item->rect, item->state.testFlag(State_Selected) ? theme().track : theme().card);
            drawItemText(painter, item->rect, Qt::AlignCenter | Qt::TextHideMnemonic, item->palette, true, item->text,
                         QPalette::Text);
        } else {
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override
    {
        if (control == CC_ComboBox) {
            drawField(*painter, *option, widget);
            drawChevron(*painter, QPointF(option->rect.right() - 11, QRectF(option->rect).center().y()), theme().muted);
        } else if (control == CC_SpinBox) {
            drawField(*painter, *option, widget);
            painter->setPen(theme().muted);
            painter->drawText(subControlRect(control, option, SC_SpinBoxUp, widget), Qt::AlignCenter, "+");
            painter->drawText(subControlRect(control, option, SC_SpinBoxDown, widget), Qt::AlignCenter, "−");
        } else if (control == CC_Slider) {
            drawSlider(*painter, *option, subControlRect(control, option, SC_SliderHandle, widget), widget);
        } else if (control == CC_ScrollBar) {
            const QColor handle = mix(theme().card, theme().muted, option->state.testFlag(State_MouseOver) ? 0.8 : 0.4);
            painter->fillRect(option->rect, theme().card);
            drawPanel(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                      handle, handle, 3);
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override
    {
        const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
        if (type == CT_PushButton)
            return {std::max(size.width(), contents.width() + 28), option->fontMetrics.height() + 14};
        if (type == CT_LineEdit || type == CT_ComboBox || type == CT_SpinBox)
            return {size.width(), option->fontMetrics.height() + 11};
        return type == CT_MenuBarItem || type == CT_MenuItem ? size + QSize(4, 4) : size;
    }

    QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override
    {
        const QRect rect = QProxyStyle::subElementRect(element, option, widget);
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        return element == SE_LineEditContents && frame && frame->lineWidth > 0 ? rect.adjusted(4, 0, -4, 0) : rect;
    }

    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override
    {
        const QRect rect = QProxyStyle::subControlRect(control, option, part, widget);
        return control == CC_ComboBox && part == SC_ComboBoxEditField ? rect.adjusted(4, 0, 0, 0) : rect;
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_ScrollBarExtent ? 10 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText || hint == SH_UnderlineShortcut)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }

private:
    static bool isButton(const QWidget* widget) { return widget && widget->inherits("QPushButton"); }

    Appearance m_appearance;
};

} // namespace

void applyStyle(Appearance appearance)
{
    QApplication::setStyle(new FlatStyle(appearance));
    QPalette tips = QApplication::palette();
    tips.setColor(QPalette::ToolTipBase, theme().card);
    tips.setColor(QPalette::ToolTipText, theme().text);
    QToolTip::setPalette(tips);
    // Qt's own stand-in, where the desktop names no font.
    if (QApplication::font().family() == QLatin1String("Sans Serif"))
        QApplication::setFont(QFont({QStringLiteral("Inter"), QStringLiteral("Sans Serif")}, 10));
}

Appearance savedAppearance()
{
    const QString name = QSettings().value("appearance").toString();
    return name == "light" ? Appearance::Light : name == "dark" ? Appearance::Dark : Appearance::System;
}

void saveAppearance(Appearance appearance)
{
    QSettings().setValue("appearance", std::array{"system", "light", "dark"}.at(static_cast<std::size_t>(appearance)));
}

void drawPanel(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& outline, double radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

void drawChevron(QPainter& painter, const QPointF& centre, const QColor& colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({centre + QPointF(-3, -1), centre + QPointF(0, 2), centre + QPointF(3, -1)}));
    painter.restore();
}

} // namespace lehr
