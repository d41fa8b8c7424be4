#include "ui/common/figure.h"

#include <QVBoxLayout>

namespace lehr {

Figure::Figure(Tone tone, const QString& toolTip, QWidget* parent)
    : QWidget(parent)
    , m_caption(new Label({}, Tone::Muted))
    , m_value(new Label({}, tone))
{
    setToolTip(toolTip);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_caption->setFont(scaledFont(font(), 0.9));
    m_value->setFont(scaledFont(font(), tone == Tone::Muted ? 1.2 : 1.5, QFont::DemiBold));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_caption);
    layout->addWidget(m_value);
    m_value->setFixedHeight(QFontMetrics(scaledFont(font(), 1.5)).height());
}

void Figure::set(const QString& caption, const QString& value)
{
    m_caption->setText(caption);
    m_value->setText(value);
    m_value->setAccessibleDescription(caption);
}

} // namespace lehr
