#include "ui/compare/study_chart.h"

#include <QMouseEvent>
#include <QPainter>

namespace lehr {

StudyChart::StudyChart(StudySession& session, StudyPlot plot, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_plot(plot)
{
    setAccessibleName(titleOf(plot));
    setToolTip(plot == StudyPlot::Front ? tr("The activations that nothing cheaper beats, with their errors in the "
                                             "search. Click one to add it to the entries.")
                                        : tr("Point at an entry to highlight it in every chart."));
    setMouseTracking(true);
    setMinimumSize(160, 70);
    connect(&session, &StudySession::highlightChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &StudySession::changed, this, [this] {
        std::erase_if(m_spots, [&](const EntrySpot& spot) {
            return m_plot == StudyPlot::Front || spot.entry >= m_session.view().count();
        });
        update();
    });
}

void StudyChart::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_spots = paintStudyPlot(painter, rect(), m_plot, m_session.view());
}

void StudyChart::mouseMoveEvent(QMouseEvent* event)
{
    const int entry = entryAt(m_spots, event->position());
    if (m_plot == StudyPlot::Front)
        setCursor(entry < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
    else
        m_session.highlight(entry);
}

void StudyChart::mouseReleaseEvent(QMouseEvent* event)
{
    if (const int entry = entryAt(m_spots, event->position()); entry >= 0 && event->button() == Qt::LeftButton)
        emit entryClicked(entry);
}

void StudyChart::leaveEvent(QEvent* /*event*/)
{
    m_session.highlight(-1);
}

} // namespace lehr
