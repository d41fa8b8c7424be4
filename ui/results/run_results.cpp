#include "ui/results/run_results.h"

#include "core/data/column_units.h"
#include "core/data/match_columns.h"
#include "core/insight/confusion.h"
#include "core/model/headline.h"
#include "core/model/intervals.h"
#include "ui/common/advice.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace lehr {
namespace {

constexpr std::size_t worstRowCount = 25;
constexpr std::size_t mostInputsBesideARow = 30;
constexpr int residualBins = 21;

std::vector<Answer> plainAnswers(const std::vector<FitSample::Point>& points)
{
    return {points.begin(), points.end()};
}

} // namespace

RunResults::RunResults(const Run& run, std::shared_ptr<const Dataset> dataset, int target, const std::stop_token& stop)
    : m_dataset(std::move(dataset))
    , m_sample(FitSample::take(run.model, *m_dataset, target, SIZE_MAX))
    , m_sheets(sheetsOf(*m_dataset, &run, m_sample.target))
    , m_ranking(importanceOfInputs(run.model, *m_dataset, m_sample.target, stop))
{
    const std::vector<LearnedCurve> curves = learnedCurves(run.model);
    for (const std::size_t input : rankedInputs(m_ranking)) {
        if (const auto curve = std::ranges::find(curves, input, &LearnedCurve::input); curve != curves.end())
            m_curves.push_back(*curve);
    }

    for (const auto* points : {&m_sample.training, &m_sample.heldOut}) {
        for (const Answer& answer : worstAnswers(plainAnswers(*points), worstRowCount))
            m_worst.emplace_back(answer, points == &m_sample.heldOut);
    }
    std::ranges::stable_sort(m_worst, std::greater(), [](const auto& row) { return row.first.miss; });
    m_worst.resize(std::min(m_worst.size(), worstRowCount));

    if (run.model.encoding.targets.front().levelCount() == 2) {
        const bool hasValidation =
            !run.outOfFold.tableRows.empty() && startsWithRows(*m_dataset->table, run.rows, run.model.encoding);
        m_rocCurves = {hasValidation ? RocCurve(run.outOfFold, m_dataset->training)
                                     : RocCurve(run.model, m_dataset->training),
                       RocCurve(run.model, m_dataset->heldOut)};
    }
    if (run.model.encoding.lookback && !m_sample.hasClasses())
        m_course = courseOf(run.model, *m_dataset, m_sample.target, stop);
    m_caveat = toQString(m_dataset->caveat);
    if (m_caveat.isEmpty() && m_sample.heldOut.size() != run.summary.scores.heldOut.value_or(Metrics{}).rows)
        m_caveat = tr("These scores were measured on other held-out rows than the ones that are shown.");
}

TextTable RunResults::scores(const Run& run)
{
    const TrainingSummary& summary = run.summary;
    const std::vector<Feature>& targets = run.model.encoding.targets;
    const bool hasClasses = run.model.encoding.task == Task::Classification;
    TextTable table{hasClasses ? QStringList{{}, tr("Rows"), tr("Accuracy"), tr("Wrong"), tr("Log loss")}
                               : QStringList{{}, tr("RMSE"), tr("MAE"), tr("Worst"), tr("R²")}};
    for (std::size_t target = 0; target < targets.size(); ++target) {
        if (targets.size() > 1)
            table.rows << QStringList{toQString(nameWithUnit(targets[target]))};
        const auto addRow = [&](const QString& name, const Metrics& metrics) {
            const Errors errors = target < metrics.targets.size() ? metrics.targets[target] : Errors{};
            const double wrong = (1 - metrics.accuracy) * static_cast<double>(metrics.rows);
            table.rows << (hasClasses
                               ? QStringList{name, formatCount(metrics.rows), formatPercent(metrics.accuracy, 1),
                                             formatNumber(std::round(wrong), 1), formatNumber(metrics.logLoss, 3)}
                               : QStringList{name, formatNumber(errors.rmse), formatNumber(errors.mae),
                                             formatNumber(errors.maxError),
                                             std::isfinite(errors.r2)
                                                 ? QString::number(std::abs(errors.r2) < 5e-5 ? 0 : errors.r2, 'f', 4)
                                                 : formatNumber(errors.r2)});
        };
        const auto addRows = [&](const QString& name, const std::function<Metrics(const Scores&)>& part) {
            addRow(name, part(summary.scores));
            addRow(tr("   linear model"), part(summary.baselines.linear));
            if (summary.baselines.persistence)
                addRow(tr("   last value"), part(*summary.baselines.persistence));
            else
                addRow(tr("   constant"), part(summary.baselines.constant));
        };
        if (summary.scores.heldOut)
            addRows(tr("Held out"), [](const Scores& all) { return all.heldOut.value_or(Metrics{}); });
        if (summary.freeRun) {
            addRow(tr("Free run"), summary.freeRun->model);
            addRow(tr("   linear model"), summary.freeRun->linear);
        }
        if (summary.validation)
            addRow(tr("Validation"), *summary.validation);
        addRows(tr("Training"), &Scores::training);
    }
    if (!hasClasses && summary.loss == Loss::Max) { // What was minimised leads.
        table.header.move(3, 1);
        for (QStringList& row : table.rows) {
            if (row.size() > 3)
                row.move(3, 1);
        }
    }
    return table;
}

QString RunResults::coverage(const Run& run)
{
    if (const std::string obstacle = intervalObstacle(run.model, usualProbability); !obstacle.empty())
        return inWindowTerms(toQString(obstacle));
    return toQString(coverageInWords(run.summary.scores.judged(), run.model.encoding));
}

TextTable RunResults::importance() const
{
    TextTable table{{tr("Without"), m_sample.hasClasses() ? tr("Accuracy falls by") : tr("RMSE rises by")}};
    const auto nameOf = [this](const Importance& single) {
        return toQString(m_sample.encoding.inputs[single.inputs.front()].name);
    };
    const auto addRow = [&](const QString& name, double rise) {
        rise = std::max(rise, 0.0); // Below 0 it is only chance.
        table.rows << QStringList{name, m_sample.hasClasses() ? formatPercent(rise, 1) : formatNumber(rise, 2)};
    };
    for (const Importance& entry : m_ranking) {
        const std::size_t count = entry.members.size();
        addRow(count == 0   ? nameOf(entry)
               : count == 2 ? tr("both of these")
                            : tr("all %1 of these").arg(count),
               entry.rise);
        for (const Importance& member : entry.members)
            addRow("   " + nameOf(member), member.rise);
    }
    return table;
}

QList<double> RunResults::importanceBars() const
{
    QList<double> bars;
    const auto addBar = [&](double rise) { bars << (rise > 0 ? std::min(1.0, rise / m_ranking.front().rise) : 0); };
    for (const Importance& entry : m_ranking) {
        addBar(entry.rise);
        for (const Importance& member : entry.members)
            addBar(member.rise);
    }
    return bars;
}

TextTable RunResults::worstRows() const
{
    const Feature& target = m_sample.encoding.targets[m_sample.target];
    const auto inputs =
        std::span(m_sample.encoding.inputs).first(std::min(m_sample.encoding.inputs.size(), mostInputsBesideARow));
    TextTable table{{tr("Row"), tr("Role"),
                     m_sample.hasClasses() ? tr("Probability of the true class") : tr("Residual"), tr("Measured"),
                     tr("Predicted")}};
    for (const Feature& input : inputs)
        table.header << toQString(nameWithUnit(input));
    const std::array matches{matchColumns(*m_dataset->table, m_dataset->encoding, TargetUse::Ignore),
                             matchColumns(*m_dataset->heldOutTable, m_dataset->encoding, TargetUse::Ignore)};
    for (const auto& [answer, isHeldOut] : m_worst) {
        const Column& roles = (isHeldOut ? m_sheets.back() : m_sheets.front())->role;
        QStringList cells{QString::number(answer.tableRow + 1), toQString(roles.text(roles.values[answer.tableRow])),
                          m_sample.hasClasses() ? formatPercent(1 - answer.miss, 1) : formatNumber(answer.residual, 3),
                          formatValue(target, answer.measured), formatValue(target, answer.predicted)};
        for (const BoundFeature& input : std::span(matches[isHeldOut ? 1 : 0].inputs).first(inputs.size()))
            cells << toQString(input.column().textAsRead(input.column().values[input.cellOf(answer.tableRow)]));
        table.rows << cells;
    }
    return table;
}

std::vector<InputValues> RunResults::inputRows() const
{
    const ColumnMatch match = matchColumns(*m_dataset->table, m_dataset->encoding, TargetUse::Ignore);
    const std::size_t width = match.inputs.size();
    std::vector rows(std::min({m_dataset->training.rowCount(), std::size_t{3000}, 300'000 / width}),
                     InputValues(width));
    for (std::size_t row = 0; row < rows.size(); ++row)
        match.readInputs(m_dataset->training.tableRows[row], rows[row]);
    return rows;
}

TextTable RunResults::classScores() const
{
    const std::vector<std::string>& levels = m_sample.encoding.targets.front().levels;
    Confusion confusion(levels.size());
    for (const Answer& answer : m_sample.heldOut.empty() ? m_sample.training : m_sample.heldOut)
        confusion.add(answer);
    TextTable table{{tr("Class"), tr("Rows"), tr("Precision"), tr("Recall")}};
    for (int level = 0; level < std::ssize(levels); ++level) {
        table.rows << QStringList{levelLabel(levels[level]), formatCount(confusion.rows(level)),
                                  formatPercent(confusion.precision(level), 1),
                                  formatPercent(confusion.recall(level), 1)};
    }
    return table;
}

std::vector<std::optional<std::uint32_t>> RunResults::worstTableRows() const
{
    std::vector<std::optional<std::uint32_t>> rows(m_worst.size());
    std::ranges::transform(m_worst, rows.begin(), [this](const auto& worst) {
        return worst.second && m_sample.hasTestTable ? std::nullopt : std::optional(worst.first.tableRow);
    });
    return rows;
}

SeriesPlot::Content RunResults::overTime() const
{
    const std::vector<CoursePoint>& points = m_course.points;
    if (points.empty())
        return {};
    const double origin = m_course.hasDates ? points.front().time : 0;
    const bool isLong = points.back().time - origin > 3 * secondsPerDay;
    const double unit = !m_course.hasDates ? 1 : isLong ? secondsPerDay : 3600;
    const QString since = (isLong ? tr("days since %1") : tr("hours since %1")).arg(toQString(timeText(origin)));
    SeriesPlot::Content content{m_course.hasDates           ? since
                                : m_course.timeName.empty() ? tr("row")
                                                            : toQString(m_course.timeName),
                                toQString(nameWithUnit(m_sample.encoding.targets[m_sample.target])),
                                {{tr("measured"), Tone::Muted},
                                 {tr("one step"), Tone::Accent, {}, true},
                                 {tr("free run"), Tone::Warm, {}, true}}};
    content.marksZero = false;
    for (const CoursePoint& point : points) {
        for (auto series = content.series.begin();
             const double value : {point.measured, point.oneStep, point.freeRun}) {
            if (point.startsStretch)
                series->points.emplace_back(NAN, NAN);
            (series++)->points.emplace_back((point.time - origin) / unit, value);
        }
    }
    return content;
}

SeriesPlot::Content RunResults::residualHistogram() const
{
    const std::vector<Answer> training = plainAnswers(m_sample.training);
    const std::vector<Answer> heldOut = plainAnswers(m_sample.heldOut);
    const double reach = std::max(largestResidual(training), largestResidual(heldOut));
    SeriesPlot::Content content{
        toQString(nameWithUnit(tr("residual").toStdString(), unitOf(m_sample.encoding.targets[m_sample.target]))),
        tr("% of rows"),
        {{tr("training"), Tone::Accent}, {tr("held out"), Tone::Warm}}};
    for (auto series = content.series.begin(); const auto* answers : {&training, &heldOut}) {
        const ResidualHistogram histogram = binResiduals(*answers, reach, residualBins);
        content.barWidth = 2 * histogram.reach / residualBins;
        for (int bin = 0; !answers->empty() && bin < residualBins; ++bin)
            series->points.emplace_back((bin - (residualBins - 1) / 2.0) * content.barWidth,
                                        100 * histogram.shares[bin]);
        ++series;
    }
    return content;
}

} // namespace lehr
