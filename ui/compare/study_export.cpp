#include "ui/compare/study_export.h"

#include "core/io/file_saving.h"
#include "core/study/study_csv.h"
#include "ui/charts/chart_export.h"
#include "ui/common/link_button.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"

#include <QFileDialog>
#include <QMenu>

namespace lehr {
namespace {

void exportStudyCsv(QWidget* parent, const QString& name, const std::string& text)
{
    QFileDialog dialog(parent, QObject::tr("Export as CSV"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilter(QObject::tr("CSV table (*.csv)"));
    dialog.setDefaultSuffix("csv");
    dialog.selectFile(name);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const std::filesystem::path path = toPath(dialog.selectedFiles().constFirst());
    runAndWait(parent, QObject::tr("The table was not exported."), [&] { saveFile(path, text); });
}

} // namespace

QWidget* createStudyExport(StudySession& session, const std::vector<StudyPlot>& plots)
{
    auto* button = new LinkButton(QObject::tr("Export"));
    button->setAccessibleName(QObject::tr("Export the study"));
    button->setToolTip(QObject::tr("Save the charts as PNG, SVG or PDF, or the numbers as CSV."));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    const auto addCharts = [&](const QString& title, const std::vector<StudyPlot>& chosen) {
        menu->addAction(title + "…", button, [=, &session] {
            exportChart(button->window(), chosen.size() > 1 ? QObject::tr("comparison") : title.toLower(),
                        sheetSize(chosen, session.view()), [&](QPainter& painter, const QSize& size) {
                            paintSheet(painter, size, chosen, session.view());
                        });
        });
    };
    const auto addCsv = [&](const QString& title, const QString& name, std::string (*write)(const Study&)) {
        menu->addAction(title, button,
                        [=, &session] { exportStudyCsv(button->window(), name, write(session.view().study)); });
    };
    if (plots.size() > 1)
        addCharts(QObject::tr("All charts and the ranking"), plots);
    for (const StudyPlot plot : plots)
        addCharts(titleOf(plot), {plot});
    menu->addSeparator();
    addCsv(QObject::tr("The table as CSV…"), "ranking.csv", rankingCsv);
    addCsv(QObject::tr("Every run's scores as CSV…"), "scores.csv", scoresCsv);
    addCsv(QObject::tr("Every run's curve as CSV…"), "curves.csv", curvesCsv);
    return button;
}

} // namespace lehr
