#include "ui/help/first_hints.h"

#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/style.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QSettings>

namespace lehr {
namespace {

constexpr int hintArrow = 10;
constexpr int hintArrowOffset = 36; // From the bubble's corner.
constexpr const char* hintsSeenKey = "hints/seen";

} // namespace

FirstHints::FirstHints(QList<Hint> hints, QWidget* window)
    : QWidget(window)
    , m_hints(std::move(hints))
    , m_text(new Label)
    , m_count(new Label({}, Tone::Muted))
    , m_next(new QPushButton)
{
    QSettings().setValue(hintsSeenKey, true);
    setAttribute(Qt::WA_DeleteOnClose);
    setAccessibleName(tr("Hint"));
    setFixedWidth(21 * fontMetrics().height());
    m_text->setWordWrap(true);
    m_text->setObjectName("hintText");
    m_next->setToolTip(tr("Go on to the next hint."));
    setPrimary(m_next);
    auto* skip = new LinkButton(tr("Skip the hints"), Tone::Muted);
    skip->setToolTip(tr("You can see them again from the Help menu."));
    connect(skip, &QPushButton::clicked, this, &QWidget::close);
    connect(m_next, &QPushButton::clicked, this, [this] { showHint(m_index + 1); });

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(12);
    buttons->addWidget(m_count, 1);
    buttons->addWidget(skip);
    buttons->addWidget(m_next);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(hintArrow + 14, hintArrow + 12, 14, 12);
    layout->addWidget(m_text);
    layout->addLayout(buttons);

    for (const Hint& hint : std::as_const(m_hints))
        hint.subject->installEventFilter(this);
    showHint(0);
    show();
    m_next->setFocus();
}

bool FirstHints::wereSeen()
{
    return QSettings().value(hintsSeenKey).toBool();
}

bool FirstHints::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move)
        place();
    if (event->type() == QEvent::Hide && watched == m_hints[m_index].subject && !event->spontaneous())
        close(); // The user has gone to another page.
    return false;
}

void FirstHints::paintEvent(QPaintEvent* /*event*/)
{
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(hintArrow, hintArrow, -1, -1), 8, 8);
    QPolygonF arrow({{hintArrowOffset - hintArrow, hintArrow + 1},
                     {hintArrowOffset, 1},
                     {hintArrowOffset + hintArrow, hintArrow + 1}});
    for (QPointF& corner : arrow)
        corner = m_hints[m_index].side == Qt::BottomEdge ? corner : corner.transposed();
    QPainterPath pointer;
    pointer.addPolygon(arrow);

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, 1.5));
    painter.setBrush(mix(theme().card, theme().accent, 0.1));
    painter.drawPath(outline.united(pointer));
}

void FirstHints::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        close();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        m_next->click();
    else
        QWidget::keyPressEvent(event);
}

void FirstHints::showHint(int index)
{
    if (index == m_hints.size()) {
        close();
        return;
    }
    m_index = index;
    m_text->setText(m_hints[index].text);
    setAccessibleDescription(m_text->text());
    m_count->setText(tr("%1 of %2").arg(index + 1).arg(m_hints.size()));
    m_next->setText(index + 1 < m_hints.size() ? tr("Next") : tr("Done"));
    place();
    update();
}

void FirstHints::place()
{
    const auto& [subject, side, text] = m_hints[m_index];
    const QRect box(subject->mapTo(parentWidget(), QPoint()), subject->size());
    resize(width(), heightForWidth(width()));
    move(side == Qt::BottomEdge ? QPoint(box.center().x() - hintArrowOffset, box.bottom())
                                : QPoint(box.right(), box.center().y() - hintArrowOffset));
}

} // namespace lehr
