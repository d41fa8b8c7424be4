#include "ui/common/card.h"

#include "ui/common/label.h"
#include "ui/common/style.h"

#include <QBoxLayout>
#include <QPainter>

namespace lehr {

Card::Card(const QString& title, QWidget* parent)
    : QWidget(parent)
    , m_body(new QVBoxLayout(this))
    , m_header(new QHBoxLayout)
    , m_heading(new Label)
{
    m_heading->setFont(scaledFont(font(), 1, QFont::DemiBold));
    setTitle(title);
    m_heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_header->setSpacing(12);
    m_header->addWidget(m_heading);
    m_header->addStretch();
    m_body->setContentsMargins(13, 10, 13, 10);
    m_body->setSpacing(6);
    m_body->addLayout(m_header);
}

void Card::setTitle(const QString& title)
{
    setAccessibleName(title);
    m_heading->setText(title);
    m_heading->setMinimumWidth(m_heading->sizeHint().width());
}

void Card::addToHeader(QWidget* widget)
{
    m_header->addWidget(widget);
}

void Card::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawPanel(painter, rect(), theme().card, theme().border, 7);
}

} // namespace lehr
