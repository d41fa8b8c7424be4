#include "core/study/study_split.h"

#include "core/compute/scoring.h"
#include "core/data/split.h"
#include "core/data/text.h"
#include "core/model/prediction.h"
#include "core/study/error_bounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

DataOptions withSeed(DataOptions options, int seed)
{
    options.splitSeed += seed;
    return options;
}

Samples pickRows(const Samples& from, const RowList& rows, std::size_t tableRowCount)
{
    std::vector<std::size_t> places(tableRowCount);
    for (std::size_t place = 0; place < from.rowCount(); ++place)
        places[from.tableRows[place]] = place;
    Samples picked{.inputWidth = from.inputWidth, .outputWidth = from.outputWidth, .tableRows = rows};
    for (const std::uint32_t row : rows) {
        std::copy_n(&from.inputs[places[row] * from.inputWidth], from.inputWidth, std::back_inserter(picked.inputs));
        std::copy_n(&from.targets[places[row] * from.outputWidth], from.outputWidth,
                    std::back_inserter(picked.targets));
        if (!from.weights.empty())
            picked.weights.push_back(from.weights[places[row]]);
    }
    return picked;
}

/// Validation rows are drawn as held-out rows are: by class, group or time.
Dataset withValidationRows(const Dataset& whole, DataOptions options)
{
    const Table& table = *whole.table;
    RowList rows = whole.training.tableRows;
    std::ranges::sort(rows);
    options.holdout = validationShare;
    options.lags = whole.encoding.lookback.lags;
    options.splitSeed = ~options.splitSeed;
    const bool hasClasses = whole.encoding.task == Task::Classification;
    const Split split = splitRows(table, whole.columns, rows, options,
                                  hasClasses ? &table.columns[whole.encoding.targets.front().column] : nullptr);
    if (split.heldOut.empty()) {
        throw InputError(fmt::format("{} has {} to train on, which leaves none to validate on.", table.name,
                                     counted(whole.training.rowCount(), "row")));
    }
    Dataset fitting{whole.table,
                    whole.table,
                    whole.columns,
                    whole.encoding,
                    pickRows(whole.training, split.training, table.rowCount()),
                    pickRows(whole.training, split.heldOut, table.rowCount()),
                    options.split == SplitKind::Group ? split.warnings : Warnings(),
                    split.kind};
    for (const std::uint32_t row : split.training)
        fitting.training.folds.push_back(split.folds[row]);
    return fitting;
}

double standardDeviation(const Column& column, const RowList& rows)
{
    const auto count = static_cast<double>(rows.size());
    double mean = 0;
    for (const std::uint32_t row : rows)
        mean += column.values[row] / count;
    double variance = 0;
    for (const std::uint32_t row : rows)
        variance += std::pow(column.values[row] - mean, 2) / count;
    return std::sqrt(variance);
}

std::vector<double> errorUnits(const Dataset& dataset, const std::vector<TargetTolerance>& tolerances)
{
    const std::vector<Feature>& targets = dataset.encoding.targets;
    std::vector<double> units(targets.size(), tolerances.empty() ? 1 : HUGE_VAL);
    for (const auto& [name, error] : tolerances) {
        const auto column = static_cast<int>(resolveColumn(*dataset.table, name));
        const auto target = std::ranges::find(targets, column, &Feature::column);
        if (target == targets.end() || target->isCategory())
            throw InputError(fmt::format("{} has a tolerance, but is not a numeric target.", inQuotes(name)));
        units[target - targets.begin()] = error;
    }
    for (std::size_t index = 0; tolerances.empty() && targets.size() > 1 && index < targets.size(); ++index) {
        if (targets[index].minimum < targets[index].maximum)
            units[index] = standardDeviation(dataset.table->columns[targets[index].column], dataset.training.tableRows);
    }
    return units;
}

} // namespace

StudySplit::StudySplit(const Project& project, const Study& study, int seed)
    : m_options(withSeed(study.data, study.discovery ? 0 : seed))
    , m_whole(
          makeDataset(project.table, m_options, {.scalesTargets = project.design.scalesTargets()}, project.testTable))
    , m_fitting(withValidationRows(m_whole, withSeed(study.data, seed)))
    , m_metric(study.settings.metric)
    , m_takesWorstTarget(m_metric == ErrorMetric::Max || !study.settings.targetTolerances.empty())
    , m_units(errorUnits(m_whole, study.settings.targetTolerances))
{
}

double StudySplit::combined(const std::vector<double>& errors) const
{
    double worst = 0;
    double squares = 0;
    for (std::size_t index = 0; index < m_units.size(); ++index) {
        const double error = errors[index] / m_units[index];
        worst = std::max(worst, error);
        squares += error * error;
    }
    return m_takesWorstTarget ? worst : std::sqrt(squares / static_cast<double>(m_units.size()));
}

double StudySplit::errorOf(const Metrics& metrics) const
{
    if (metrics.targets.empty())
        return 1 - metrics.accuracy;
    std::vector<double> errors(metrics.targets.size());
    std::ranges::transform(metrics.targets, errors.begin(),
                           m_metric == ErrorMetric::Max ? &Errors::maxError : &Errors::rmse);
    return combined(errors);
}

double StudySplit::boundOf(const Model& model, double lostShare) const
{
    const Samples& rows = m_fitting.heldOut;
    const Scores scores = score(model, m_fitting);
    if (m_whole.encoding.task == Task::Classification)
        return errorRateBound(errorOf(*scores.heldOut), rows.rowCount());
    const Predictions predictions = predictSamples(model, rows);
    std::vector<double> bounds;
    for (const Feature& target : m_whole.encoding.targets) {
        const std::size_t index = bounds.size();
        const std::vector<double>& truths = m_whole.table->columns[target.column].values;
        std::vector<double> errors(rows.rowCount());
        for (std::size_t row = 0; row < errors.size(); ++row)
            errors[row] = std::abs(target.difference(predictions.row(row)[index], truths[rows.tableRows[row]]));
        const double lost = lostShare * (target.maximum - target.minimum);
        bounds.push_back(m_metric == ErrorMetric::Max
                             ? std::max(worstErrorBound(errors), scores.training.targets[index].maxError) + lost
                             : std::hypot(rmseBound(errors), lost / 2));
    }
    return combined(bounds);
}

void StudySplit::judge(const Model& model, Trial& trial) const
{
    const Scores scores = score(model, m_fitting);
    trial.trainingError = errorOf(scores.training);
    trial.validationError = errorOf(*scores.heldOut);
    if (m_whole.heldOut.rowCount() > 0) {
        const Dataset heldOut{.table = m_whole.heldOutTable, .encoding = m_whole.encoding, .training = m_whole.heldOut};
        trial.heldOutError = errorOf(score(model, heldOut).training);
    }
}

} // namespace lehr
