#pragma once

#include "ui/compare/plots/study_plots.h"
#include "ui/compare/study_session.h"

#include <QWidget>

namespace lehr {

/// One of a study's plots. The entry under the pointer is highlighted throughout the session.
class StudyChart : public QWidget {
    Q_OBJECT
public:
    StudyChart(StudySession& session, StudyPlot plot, QWidget* parent = nullptr);

    /// As last painted.
    [[nodiscard]] const EntrySpots& spots() const { return m_spots; }

signals:
    void entryClicked(int entry);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    StudySession& m_session;
    StudyPlot m_plot;
    EntrySpots m_spots;
};

} // namespace lehr
