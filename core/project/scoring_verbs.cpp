// The verbs that score runs on rows.
#include "core/project/verbs.h"

#include "core/compute/scoring.h"
#include "core/data/encode_table.h"
#include "core/data/row_condition.h"
#include "core/data/warnings.h"
#include "core/model/verdict.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>

namespace lehr {
namespace {

/// A run from an earlier release has no profiles of its errors, but its project may have the rows.
Run withProfiles(const Project& project, Run run)
{
    const std::optional<Metrics>& heldOut = run.summary.scores.heldOut;
    if (heldOut && heldOut->profiles.empty() && project.table
        && startsWithRows(*project.table, run.rows, run.model.encoding)) {
        const Dataset dataset = datasetOfRun(project, run);
        std::vector<bool> wasHeldOut(dataset.heldOutTable->rowCount());
        for (const std::uint32_t row : dataset.heldOut.tableRows)
            wasHeldOut[row] = project.testTable || row < run.rows.places.size();
        if (std::ranges::count(wasHeldOut, true) > 0)
            run.summary.scores.heldOut = evaluateTable(run.model, *dataset.heldOutTable, wasHeldOut).metrics;
    }
    return run;
}

/// On those wanted rows that follow the run's own. The table must begin with the latter.
std::optional<Drift> driftOnLaterRows(const Project& project, const Table& table, std::vector<bool> isWanted)
{
    const Run& run = *project.current();
    std::fill_n(isWanted.begin(), run.rows.places.size(), false);
    if (encodeTable(table, run.model.encoding, TargetUse::Require, isWanted).samples.rowCount() == 0)
        return std::nullopt;
    return judgeDrift(withProfiles(project, run), table, evaluateTable(run.model, table, isWanted));
}

} // namespace

void checkCanRunFreely(const Model& model)
{
    if (!model.encoding.lookback)
        throw InputError("Only a model with lags can run freely. Set --lags, and train again.");
}

Assessment evaluate(const Project& project, const Table& table, const ScoringRequest& request)
{
    const Run& run = *modelOf(project);
    if (request.runsFreely)
        checkCanRunFreely(run.model);
    const std::vector<bool> isWanted = rowsWhere(table, request.where, UnknownText::Refuse);
    if (!request.where.empty() && std::ranges::count(isWanted, true) == 0)
        throw InputError(fmt::format("No row of {} meets the condition.", table.name));
    Assessment assessment{evaluateTable(run.model, table, isWanted, request.runsFreely)};
    assessment.excludedRows = std::ranges::count(isWanted, false);
    addWarnings(assessment.warnings, metricWarnings(assessment.metrics, run.model.encoding));
    if (request.runsFreely)
        return assessment;
    if (!startsWithRows(table, run.rows, run.model.encoding)) {
        assessment.drift = judgeDrift(withProfiles(project, run), table, assessment);
        return assessment;
    }
    const std::vector<std::int8_t>& places = run.rows.places;
    assessment.trainedRows = std::ranges::count_if(
        assessment.rows, [&](std::uint32_t row) { return row < places.size() && places[row] >= 0; });
    assessment.drift = driftOnLaterRows(project, table, isWanted);
    return assessment;
}

std::optional<Drift> checkNewRows(const Project& project)
{
    const std::shared_ptr<const Run> run = project.current();
    if (!run || !project.table || run->rows.places.size() >= project.table->rowCount()
        || !startsWithRows(*project.table, run->rows, run->model.encoding))
        return std::nullopt;
    return driftOnLaterRows(project, *project.table, rowsWhere(*project.table, run->rows.condition));
}

SideBySide compareRuns(const Project& project, const std::vector<int>& numbers, const Table* table,
                       const std::string& where)
{
    std::ignore = modelOf(project);
    std::vector<std::shared_ptr<const Run>> runs = project.runs;
    std::erase_if(runs,
                  [&](const auto& run) { return !numbers.empty() && std::ranges::count(numbers, run->number) == 0; });
    if (runs.empty() || runs.size() < numbers.size())
        throw InputError("The project lacks a run that is to be compared.");
    const bool isOwn = !table && !project.testTable;
    const Table& rows = table ? *table : isOwn ? *project.table : *project.testTable;
    // Rows that no run was meant for, such as another machine's, are no test of them.
    const bool shareCondition = !table && std::ranges::all_of(runs, [&](const auto& run) {
        return run->rows.condition == runs.front()->rows.condition;
    });
    const std::string& condition = where.empty() && shareCondition ? runs.front()->rows.condition : where;
    return putSideBySide(runs, rows,
                         rowsWhere(rows, condition, where.empty() ? UnknownText::Allow : UnknownText::Refuse), isOwn);
}

} // namespace lehr
