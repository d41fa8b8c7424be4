#include "app/cli/study_charts.h"

#include "app/cli/command.h"
#include "core/model/names.h"
#include "ui/common/text.h"
#include "ui/compare/plots/figure_sheet.h"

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
    constexpr auto names =
        nameList("functions", "energy", "errors", "fits", "ranking", "front"); // In StudyPlot's order.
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

FigureSheet requestedStyle(const Arguments& arguments)
{
    FigureSheet sheet{.isGrey = arguments.find("--chart-grey") != nullptr};
    if (const Argument* size = arguments.find("--chart-size")) {
        const QStringList sides = toQString(size->text()).split('x');
        sheet.millimetres = {sides.front().toDouble(), sides.back().toDouble()};
        if (sides.size() != 2
            || !QRectF(20, 20, 1980, 1980).contains(sheet.millimetres.width(), sheet.millimetres.height()))
            size->reject("a width and a height from 20 to 2000 mm, such as 170x120");
    }
    if (const Argument* font = arguments.find("--chart-font")) {
        sheet.fontPoints = font->number<double>();
        if (!std::isfinite(sheet.fontPoints) || sheet.fontPoints < 4 || sheet.fontPoints > 72)
            font->reject("a size from 4 to 72 points");
    }
    if (const Argument* title = arguments.find("--chart-title"))
        sheet.title = toQString(title->text());
    if (const Argument* entries = arguments.find("--chart-entry"))
        sheet.entries = toQStrings(entries->values);
    return sheet;
}

} // namespace

std::vector<Option> chartOptions()
{
    return {{"--chart-size", "WxH", "The charts' size on paper, in millimetres"},
            {"--chart-font", "POINTS", "The size of their text. Default: 10"},
            {"--chart-title", "TEXT", "A title above each"},
            {"--chart-entry", "ENTRY", "Show only the entries named so", Presence::Repeated},
            {"--chart-grey", "", "Tell entries apart by greys, dashes and markers"}};
}

std::vector<std::filesystem::path> chartPaths(const Arguments& arguments, bool isSizeSearch)
{
    std::ignore = requestedStyle(arguments); // Its faults are better found before the study.
    const Argument& charts = arguments.at("--chart");
    std::vector<std::filesystem::path> paths;
    paths.reserve(charts.values.size());
    for (const std::string& text : charts.values)
        paths.push_back(chartRequest(text, isSizeSearch).path);
    return paths;
}

void saveCharts(const Arguments& arguments, bool isSizeSearch, const Project& project, const Study& study)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");                         // A desktop's theme would look for its display.
    QLoggingCategory::setFilterRules("default.warning=false"); // Qt complains of a missing desktop session.
    int argumentCount = 1;
    std::string name = "lehr-cli";
    std::array<char*, 2> words{name.data()};
    const QGuiApplication application(argumentCount, words.data());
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
    FigureSheet sheet = requestedStyle(arguments);
    for (const QString& entry : std::as_const(sheet.entries)) {
        if (std::ranges::count(study.entries, entry.toStdString(), &StudyEntry::name) == 0)
            Argument{"--chart-entry", {entry.toStdString()}}.reject("the name of an entry");
    }
    for (const std::string& text : arguments.at("--chart").values) {
        const ChartRequest request = chartRequest(text, isSizeSearch);
        sheet.plots = request.plots;
        sheet.save(request.path, view);
    }
}

} // namespace lehr::cli
