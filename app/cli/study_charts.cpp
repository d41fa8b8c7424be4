#include "app/cli/study_charts.h"

#include "core/model/names.h"
#include "ui/charts/chart_file.h"
#include "ui/common/text.h"
#include "ui/compare/plots/study_plots.h"

#include <QGuiApplication>
#include <QLoggingCategory>
#include <QRegularExpression>

namespace lehr::cli {
namespace {

struct ChartRequest {
    std::vector<StudyPlot> plots;
    std::filesystem::path path;
};

ChartRequest chartRequest(const std::string& text, bool isSizeSearch)
{
    constexpr auto names = nameList("functions", "energy", "errors", "fits", "ranking"); // In StudyPlot's order.
    const auto parts = QRegularExpression(R"(^(?:([a-z]+)=)?(.+\.(?i:png|svg|pdf))$)").match(toQString(text));
    if (!parts.hasMatch())
        Argument{"--chart", {text}}.reject("a file name that ends in .png, .svg or .pdf");
    if (isSizeSearch)
        return {{StudyPlot::Sizes}, text};
    if (!parts.hasCaptured(1))
        return {{StudyPlot::Functions, StudyPlot::Energy, StudyPlot::Errors, StudyPlot::Fits, StudyPlot::Ranking},
                text};
    return {{static_cast<StudyPlot>(findName(names, parts.captured(1).toStdString(), "The chart"))},
            text.substr(parts.capturedStart(2))};
}

} // namespace

std::vector<std::filesystem::path> chartPaths(const Argument& charts, bool isSizeSearch)
{
    std::vector<std::filesystem::path> paths;
    paths.reserve(charts.values.size());
    for (const std::string& text : charts.values)
        paths.push_back(chartRequest(text, isSizeSearch).path);
    return paths;
}

void saveCharts(const Argument& charts, bool isSizeSearch, const Project& project, const Study& study)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");                         // A desktop's theme would look for its display.
    QLoggingCategory::setFilterRules("default.warning=false"); // Qt complains of a missing desktop session.
    int argumentCount = 1;
    std::string name = "lehr-cli";
    std::array<char*, 2> arguments{name.data()};
    const QGuiApplication application(argumentCount, arguments.data());
    QGuiApplication::setFont(QFont({"Inter", "Sans Serif"}, 10));

    StudyView view(study);
    for (const StudyEntry& entry : study.entries) {
        try {
            if (entry.run && project.table && !isSizeSearch)
                view.fits.emplace(entry.run, takeStudyFit(*entry.run, datasetOfRun(project, *entry.run)));
        } catch (const InputError&) {
            continue; // The table no longer has this run's columns, so its tile stays empty.
        }
    }
    for (const std::string& text : charts.values) {
        const ChartRequest request = chartRequest(text, isSizeSearch);
        saveChart(request.path, sheetSize(request.plots, view),
                  [&](QPainter& painter, const QSize& size) { paintSheet(painter, size, request.plots, view); });
    }
}

} // namespace lehr::cli
