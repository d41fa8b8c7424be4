#include "ui/charts/chart_export.h"

#include "ui/common/messages.h"
#include "ui/common/save_file.h"
#include "ui/common/text.h"

#include <lehr/error.h>

#include <QFileDialog>

namespace lehr {

void exportChart(QWidget* parent, const QString& name, const QSize& size, const ChartPainter& paint)
{
    const QString filePath = askSavePath(parent, QFileDialog::tr("Export Chart"),
                                         {QFileDialog::tr("PNG image (*.png)"), QFileDialog::tr("SVG drawing (*.svg)"),
                                          QFileDialog::tr("PDF document (*.pdf)")},
                                         name);
    if (filePath.isEmpty())
        return;
    try {
        saveChart(toPath(filePath), size, paint);
    } catch (const InputError& error) {
        showProblem(parent, QFileDialog::tr("The chart was not exported."), QString::fromUtf8(error.what()));
    }
}

void exportChart(QWidget* chart, const QString& name)
{
    exportChart(chart->window(), name, chart->size(),
                [chart](QPainter& painter, const QSize&) { chart->render(&painter, {}, {}, QWidget::DrawChildren); });
}

} // namespace lehr
