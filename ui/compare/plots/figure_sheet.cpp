#include "ui/compare/plots/figure_sheet.h"

#include "core/study/study_text.h"
#include "ui/charts/chart_file.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/entry_style.h"

#include <QGuiApplication>
#include <QPainter>
#include <QScreen>

namespace lehr {
namespace {

/// Gives the height it took.
double paintKey(QPainter& painter, const QRectF& bounds, const StudyView& view)
{
    const double line = QFontMetricsF(painter.font()).height() + 4;
    QPointF at = bounds.topLeft();
    for (int entry = 0; entry < view.count(); ++entry) {
        const double width = std::min(QFontMetricsF(painter.font()).horizontalAdvance(view.nameOf(entry)) + 2, 240.0);
        if (at.x() + 30 + width > bounds.right())
            at = {bounds.left(), at.y() + line};
        painter.setPen(entryPen(entry, 1.8));
        painter.drawLine(at + QPointF(0, line / 2), at + QPointF(24, line / 2));
        drawMarker(painter, at + QPointF(12, line / 2), entry, 3.5);
        painter.setPen(theme().text);
        drawElided(painter, {at.x() + 30, at.y(), width, line}, Qt::AlignLeft, view.nameOf(entry));
        at.rx() += width + 48;
    }
    return at.y() + line - bounds.top();
}

StudyView withOnly(const QStringList& names, const StudyView& view)
{
    Study study = view.study;
    const auto isLeftOut = [&](const StudyEntry& entry) {
        return !names.isEmpty() && !names.contains(toQString(entry.name));
    };
    std::erase_if(study.entries, isLeftOut);
    for (Study& part : study.further)
        std::erase_if(part.entries, isLeftOut);
    StudyView chosen(std::move(study));
    chosen.fits = view.fits;
    return chosen;
}

QString captionOf(const StudyView& view, bool isSizes)
{
    const Study& study = view.study;
    if (isSizes)
        return toQString(shrinkVerdict(study));
    const QString charts =
        study.label.empty() ? QString() : QObject::tr("The charts are for %1. ").arg(toQString(study.label));
    return charts
           + toQString(rulesText(study) + ". "
                       + (study.further.empty() ? comparisonVerdict(study, view.ranking) : meanRankVerdict(study)));
}

void paintHeading(QPainter& painter, QRectF& free, const QString& text, double scale)
{
    painter.save();
    painter.setFont(scaledFont(painter.font(), scale, QFont::DemiBold));
    painter.setPen(theme().text);
    const double height = 1.4 * QFontMetricsF(painter.font()).height();
    drawElided(painter, {free.left(), free.top(), free.width(), height}, Qt::AlignLeft, text);
    free.setTop(free.top() + height);
    painter.restore();
}

} // namespace

double pixelsPerMillimetre()
{
    return QGuiApplication::primaryScreen()->logicalDotsPerInch() / 25.4;
}

QSize FigureSheet::size(const StudyView& view) const
{
    if (millimetres.isValid())
        return (millimetres * pixelsPerMillimetre()).toSize();
    const int table = 22 * ((entries.isEmpty() ? view.count() : static_cast<int>(entries.size())) + 3);
    return plots.size() > 1 ? QSize(1200, 860 + table)
                            : QSize(800, plots.front() == StudyPlot::Ranking ? 100 + table : 500);
}

void FigureSheet::paint(QPainter& painter, const StudyView& whole) const
{
    const PaperTheme paper;
    const GreyEntries grey(isGrey);
    const StudyView view = withOnly(entries, whole);
    const bool isSizes = plots.front() == StudyPlot::Sizes;
    QFont font = painter.font();
    font.setPointSizeF(fontPoints);
    painter.setFont(font);
    const double line = QFontMetricsF(font).height();
    QRectF free({}, size(whole));
    painter.fillRect(free, Qt::white);
    free.adjust(line, line / 2, -line, -line / 2);

    if (!title.isEmpty())
        paintHeading(painter, free, title, 1.2);
    painter.setPen(theme().muted);
    QRectF caption;
    painter.drawText(free, Qt::AlignBottom | Qt::TextWordWrap, captionOf(view, isSizes), &caption);
    free.adjust(0, isSizes || plots.front() == StudyPlot::Front ? 0 : paintKey(painter, free, view) + line / 3, 0,
                -caption.height());

    // Several charts lie above the ranking: two abreast, or on a narrow page one under another.
    const int columns = plots.size() > 1 && free.width() > 32 * line ? 2 : 1;
    const int rows = plots.size() > 1 ? 4 / columns : 1;
    const double tableHeight = plots.size() > 1 ? std::min(1.3 * line * (view.count() + 2.5), free.height() / 2) : 0;
    const QSizeF cell((free.width() + line) / columns, (free.height() - tableHeight) / rows);
    for (int index = 0; index < std::ssize(plots); ++index) {
        const int row = index / columns;
        QRectF box(free.left() + index % columns * cell.width(), free.top() + row * cell.height(), cell.width() - line,
                   cell.height() - line / 2);
        if (row == rows)
            box.setBottomRight(free.bottomRight());
        if (plots.size() > 1 || title.isEmpty())
            paintHeading(painter, box, titleOf(plots[index]), 1);
        paintStudyPlot(painter, box, plots[index], view);
    }
}

void FigureSheet::save(const std::filesystem::path& path, const StudyView& view) const
{
    saveChart(path, size(view), [&](QPainter& painter, const QSize&) { paint(painter, view); });
}

} // namespace lehr
