#include "ui/results/report.h"

#include "core/data/column_units.h"
#include "core/model/headline.h"
#include "core/model/verdict.h"
#include "core/study/ranking_table.h"
#include "core/study/study_text.h"
#include "ui/charts/fit_plot.h"
#include "ui/charts/history_chart.h"
#include "ui/common/advice.h"
#include "ui/common/messages.h"
#include "ui/common/save_file.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/compare/plots/study_plots.h"
#include "ui/document/run_command.h"
#include "ui/document/wording.h"
#include "ui/results/report_page.h"
#include "ui/results/run_results.h"

#include <QDate>
#include <QFileInfo>

namespace lehr {
namespace {

constexpr int mostReportedTargets = 12;

class ReportWriter {
    Q_DECLARE_TR_FUNCTIONS(lehr::ReportWriter)
public:
    ReportWriter(const Document& document, const Run& run, const std::vector<RunResults>& results)
        : page(tr("Lehr report: %1").arg(document.displayName()))
        , m_run(run)
    {
        page.addText(joinDetails({tr("Run %1").arg(run.number), runName(run),
                                  run.endedAt ? tr("trained on %1").arg(toQString(dayOf(run))) : QString(),
                                  tr("report of %1").arg(QDate::currentDate().toString(Qt::ISODate))}));
        if (!run.note.empty())
            page.addText(toQString(run.note));
        page.addHeading(tr("Scores"));
        const Headline headline =
            headlineOf(run.summary.scores, run.summary.baselines, run.model.encoding, run.summary.loss);
        page.addText(toQString(headline.result + ' ' + headline.comparison));
        page.addTable(RunResults::scores(run));
        page.addText(RunResults::coverage(run));
        for (const QString& warning : inWindowTerms(warningsOf(run)))
            page.addText(warning);
        if (document.drift())
            page.addText(toQString(document.drift()->sentences));
        else if (!results.empty() && !results.front().caveat().isEmpty())
            page.addText(results.front().caveat());
        addData(results.empty() ? nullptr : &results.front().dataset());
        addNetwork();
        addTraining(RunCommand(document, run, RunCommand::Paths::NamesOnly));
        for (const RunResults& target : results)
            addTarget(target);
        if (!results.empty() && results.size() < run.model.encoding.targets.size())
            page.addText(tr("Only the first %1 targets are plotted.").arg(results.size()));
        if (const std::shared_ptr<const Study>& study = document.project().comparison)
            addStudy(*study, tr("Comparison"),
                     comparisonVerdict(*study, rankEntries(*study)) + ' ' + meanRankVerdict(*study), StudyPlot::Errors);
        if (const std::shared_ptr<const Study>& study = document.project().sizeSearch)
            addStudy(*study, tr("Search for the smallest network"), shrinkVerdict(*study), StudyPlot::Sizes);
    }

    ReportPage page;

private:
    void addData(const Dataset* dataset)
    {
        const Scores& scores = m_run.summary.scores;
        page.addHeading(tr("Data"));
        page.addText(
            joinDetails({toQString(dataset ? dataset->table->name : m_run.tableName),
                         tr("%1 training rows").arg(formatCount(scores.training.rows)),
                         tr("%1 held out").arg(formatCount(scores.heldOut.value_or(Metrics{}).rows)),
                         dataset && dataset->heldOutTable != dataset->table ? toQString(dataset->heldOutTable->name)
                         : scores.heldOut                                   ? label(m_run.rows.split).toLower()
                                                                            : QString()}));
        if (scores.excludedRows > 0) {
            page.addText(joinDetails(
                {toQString(exclusionsInWords(scores)),
                 m_run.data.where.empty() ? QString() : tr("only rows where %1").arg(toQString(m_run.data.where)),
                 m_run.data.excludedRows.empty()
                     ? QString()
                     : tr("without the rows %1").arg(toQString(m_run.data.excludedRows).left(400))}));
        }
        TextTable columns{{tr("Column"), tr("Role"), tr("Training values")}};
        const Encoding& encoding = m_run.model.encoding;
        for (const auto* features : {&encoding.inputs, &encoding.targets}) {
            for (const Feature& feature : *features) {
                const QString range =
                    tr("%1 to %2").arg(formatValue(feature, feature.minimum), formatValue(feature, feature.maximum));
                columns.rows << QStringList{
                    toQString(nameWithUnit(feature)), label(features == &encoding.inputs ? Role::Input : Role::Target),
                    feature.isCategory() ? tr("%1 categories").arg(feature.levelCount())
                                         : joinDetails({range, feature.isLog ? tr("log scale") : QString(),
                                                        cycleLabel(feature.period)})};
            }
        }
        page.addTable(columns);
        for (const QString& note :
             dataset ? inWindowTerms(dataset->table->warnings) + inWindowTerms(dataset->warnings) : QStringList())
            page.addText(note);
    }

    void addNetwork()
    {
        const Model& model = m_run.model;
        page.addHeading(tr("Network"));
        page.addText(joinDetails(
            {toQString(model.lead().topology.shape()), tr("%1 weights").arg(formatCount(model.weightCount())),
             label(model.format),
             model.networkCount() > 1 ? tr("the mean of %1 networks").arg(model.networkCount()) : QString()}));
        if (!m_run.summary.candidates.empty()) {
            page.addText(toQString(m_run.summary.recipe));
            TextTable recipes{{tr("Network design"), tr("Validation error"), tr("Networks in the model")}};
            for (const auto& [recipe, validation, members] : m_run.summary.candidates)
                recipes.rows << QStringList{toQString(recipe), formatNumber(validation), QString::number(members)};
            page.addTable(recipes);
            return;
        }
        TextTable layers{{tr("Layer"), tr("Neurons"), tr("Activation")}};
        for (const Layer& layer : model.lead().topology.layers) {
            const bool isOutput = &layer == &model.lead().topology.layers.back();
            layers.rows << QStringList{
                isOutput ? tr("output") : QString::number(layers.rows.size() + 1), QString::number(layer.width),
                isOutput && model.lead().topology.softmax ? "softmax" : toQString(layer.activation.text())};
        }
        page.addTable(layers);
    }

    void addTraining(const RunCommand& command)
    {
        const TrainingSummary& summary = m_run.summary;
        page.addHeading(tr("Settings and training"));
        page.addText(describe(m_run) + ". " + toQString(summary.method));
        TextTable settings{{tr("Setting"), tr("Value")},
                           {{tr("Minimised"), label(summary.loss)},
                            {tr("Starting weights"), label(m_run.options.initialisation)},
                            {tr("Population"), formatCount(summary.population)},
                            {tr("Missing inputs"), label(m_run.data.missing)},
                            {tr("Seed"), QString::number(m_run.options.seed)}}};
        for (const DeviceShare& device : summary.devices)
            settings.rows << QStringList{toQString(device.name), tr("%1 of the work").arg(formatPercent(device.share))};
        page.addTable(settings);
        page.addCode(command.line);
        page.addText(command.notes.join(' '));
        HistoryChart chart;
        chart.setHistory(m_run.history);
        page.addChart(chart, tr("Energy against time: the training loss in blue, the validation loss in green, and the "
                                "temperature in orange."));
    }

    void addTarget(const RunResults& results)
    {
        const FitSample& sample = results.sample();
        page.addHeading(tr("Results for %1").arg(toQString(nameWithUnit(sample.encoding.targets[sample.target]))));
        FitPlot fit;
        if (sample.hasClasses()) {
            fit.setSample(sample, FitPlot::View::Confusion);
            page.addChart(fit, tr("Each row is a measured class, and each column a predicted one."));
            page.addTable(results.classScores());
        } else {
            fit.setSample(sample, sample.curve.empty() ? FitPlot::View::Scatter : FitPlot::View::Curve);
            page.addChart(fit, tr("The fit: training rows in blue, and held-out rows in orange."));
            SeriesPlot plot({});
            const RowSheet& sheet = *results.sheets().front();
            plot.setContent(ResidualCard::contentOf(results.sheets(), m_run, sample.target, sheet.predicted.name));
            page.addChart(plot, tr("The residuals."));
            if (std::ranges::count(sheet.role.values, static_cast<double>(RowRole::New)) > 0) {
                plot.setContent(ResidualCard::contentOf(results.sheets(), m_run, sample.target, sheet.number.name));
                page.addChart(plot, tr("The residuals along the table. The green rows came after the run."));
            }
            plot.setContent(results.residualHistogram());
            page.addChart(plot, tr("How the residuals are spread."));
        }
        page.addText(tr("What it would cost to do without each input:"));
        page.addTable(results.importance());
        page.addText(tr("The worst rows:"));
        TextTable worst = results.worstRows();
        worst.rows = worst.rows.mid(0, 10);
        worst.header.resize(5); // The inputs would not fit on a page.
        for (QStringList& row : worst.rows)
            row.resize(worst.header.size());
        page.addTable(worst);
    }

    void addStudy(const Study& study, const QString& heading, const std::string& verdict, StudyPlot plot)
    {
        if (study.endedTrials() == 0)
            return;
        page.addHeading(heading);
        page.addText(toQString(rulesText(study) + ". " + verdict));
        for (const QString& warning : inWindowTerms(study.warnings))
            page.addText(warning);
        page.addTable(TextTable::of(rankingCells(study)));
        const StudyView view(study);
        page.addChart(
            [&](QPainter& painter, const QSize& size) { paintStudyPlot(painter, QRectF({}, size), plot, view); },
            titleOf(plot));
    }

    const Run& m_run;
    PaperTheme m_paper;
};

} // namespace

void saveReport(const Document& document, QWidget* window)
{
    const std::shared_ptr<const Run> run = document.currentRun();
    const QString filePath =
        askSavePath(window, ReportWriter::tr("Save Report"),
                    {ReportWriter::tr("Web page (*.html)"), ReportWriter::tr("PDF document (*.pdf)")},
                    QFileInfo(document.displayName()).completeBaseName() + "-report");
    if (filePath.isEmpty())
        return;
    std::vector<RunResults> results;
    const auto examine = [&, source = document.project().table ? document.datasetFor(*run) : nullptr] {
        const std::shared_ptr<const Dataset> dataset = source ? source() : nullptr;
        for (int target = 0;
             dataset && target < std::min<int>(std::ssize(dataset->encoding.targets), mostReportedTargets); ++target)
            results.emplace_back(*run, dataset, target);
    };
    if (!runAndWait(window, ReportWriter::tr("The report was not saved."), examine))
        return;
    const ReportPage page = ReportWriter(document, *run, results).page;
    saveBytes(window, filePath, filePath.endsWith(".pdf", Qt::CaseInsensitive) ? page.pdf() : page.html(),
              document.accessOfRows());
}

} // namespace lehr
