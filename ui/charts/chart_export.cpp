#include "ui/charts/chart_export.h"

#include "ui/common/messages.h"

#include <lehr/error.h>

#include <QFileDialog>

namespace lehr {

void exportChart(QWidget* parent, const QString& name, const QSize& size, const ChartPainter& paint)
{
    QFileDialog dialog(parent, QFileDialog::tr("Export Chart"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters({QFileDialog::tr("PNG image (*.png)"), QFileDialog::tr("SVG drawing (*.svg)"),
                           QFileDialog::tr("PDF document (*.pdf)")});
    dialog.setDefaultSuffix("png");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter.section('.', -1).chopped(1)); });
    dialog.selectFile(name);
    if (dialog.exec() != QDialog::Accepted)
        return;
    try {
        saveChart(dialog.selectedFiles().constFirst(), size, paint);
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
