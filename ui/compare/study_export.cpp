#include "ui/compare/study_export.h"

#include "core/study/ranking_table.h"
#include "core/study/study_csv.h"
#include "ui/common/link_button.h"
#include "ui/common/save_file.h"
#include "ui/common/text.h"
#include "ui/compare/figure_dialog.h"

#include <QMenu>

namespace lehr {

QWidget* createStudyExport(StudySession& session, const std::vector<StudyPlot>& plots)
{
    auto* button = new LinkButton(QObject::tr("Export"));
    button->setAccessibleName(QObject::tr("Export the study"));
    button->setToolTip(QObject::tr("Save the charts as PNG, SVG or PDF, or the numbers as CSV, LaTeX or Markdown."));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    menu->addAction(QObject::tr("Figure…"), button, [=, &session] {
        std::vector<StudyPlot> offered = plots;
        if (session.view().study.discovery)
            offered.push_back(StudyPlot::Front);
        (new FigureDialog(session.view(), offered, button->window()))->open();
    });
    menu->addSeparator();
    const auto addText = [&](const QString& title, const QString& name, const QString& filter,
                             std::string (*write)(const Study&)) {
        menu->addAction(title, button, [=, &session] {
            if (const QString path = askSavePath(button->window(), QObject::tr("Export"), {filter}, name);
                !path.isEmpty())
                saveBytes(button->window(), path, QByteArray::fromStdString(write(session.view().study)));
        });
    };
    const QString csv = QObject::tr("CSV table (*.csv)");
    addText(QObject::tr("The table as CSV…"), "ranking", csv, rankingCsv);
    addText(QObject::tr("The table as LaTeX…"), "ranking", QObject::tr("LaTeX (*.tex)"), rankingLatex);
    addText(QObject::tr("The table as Markdown…"), "ranking", QObject::tr("Markdown (*.md)"), rankingMarkdown);
    addText(QObject::tr("Every run's scores as CSV…"), "scores", csv, scoresCsv);
    addText(QObject::tr("Every run's curve as CSV…"), "curves", csv, curvesCsv);
    return button;
}

} // namespace lehr
