#include "core/project/version_1.h"

#include "core/data/fit_feature.h"
#include "core/data/match_columns.h"
#include "core/data/split.h"

#include <lehr/error.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

RowList completeRows(const Table& table, const Encoding& encoding, const std::vector<std::size_t>& columns)
{
    const auto needed =
        std::span(columns).subspan(encoding.missing == MissingInputs::Drop ? 0 : encoding.inputs.size());
    RowList rows;
    for (std::uint32_t row = 0; row < table.rowCount(); ++row) {
        if (std::ranges::none_of(needed,
                                 [&](std::size_t index) { return std::isnan(table.columns[index].values[row]); }))
            rows.push_back(row);
    }
    return rows;
}

/// The table may have been reloaded since the run. The means that the model holds show whether these are its rows.
bool wasFittedOn(const Run& run, const Table& table, const std::vector<std::size_t>& columns, RowList rows)
{
    std::ranges::sort(rows);
    for (std::size_t index = 0; const Feature* feature : run.model.encoding.features(TargetUse::Require)) {
        const Column& column = table.columns[columns[index++]];
        if (feature->isCategory() || feature->offset == 0)
            continue;
        if (!(std::abs(fitNumber(column, rows, feature->isLog, true).offset - feature->offset)
              <= 1e-9 * std::abs(feature->scale)))
            return false;
    }
    return rows.size() == run.summary.scores.training.rows;
}

/// Version 1 kept only the seed. Its splits are today's with equal rows apart, as the released files' tests check.
RunRows recoverRows(const Run& run, const Table& table)
{
    const Encoding& encoding = run.model.encoding;
    const std::vector<std::size_t> columns = locateFeatures(table, encoding, TargetUse::Require);
    const RowList rows = completeRows(table, encoding, columns);
    DataOptions options = run.data;
    if (rows.size() == run.summary.scores.training.rows)
        options.holdout = 0; // It had a test table.
    const bool isShare = options.holdout >= 0 && options.holdout < 1;
    if (rows.size() < 2 || !isShare || options.split == SplitKind::Automatic)
        return {};
    const Column* classes = encoding.task == Task::Classification ? &table.columns[columns.back()] : nullptr;
    const Split split = splitRows(table, {}, rows, options, classes);
    if (!wasFittedOn(run, table, columns, split.training))
        return {};

    RunRows known{std::vector(table.rowCount(), RunRows::unused), fingerprintOfRows(table, encoding, table.rowCount())};
    for (const std::uint32_t row : split.heldOut)
        known.places[row] = RunRows::heldOut;
    for (const std::uint32_t row : split.training) // It counted the stretches of time from the oldest.
        known.places[row] = static_cast<std::int8_t>(split.kind == SplitKind::Last ? foldCount - 1 - split.folds[row]
                                                                                   : split.folds[row]);
    return known;
}

/// Version 1 split equal rows apart, and treated a column only as it was told to.
void turnLaterRulesOff(DataOptions& data)
{
    data.equalRows = EqualRows::Apart;
    data.zeroFloor = data.dropsWildRows = false;
    data.cyclic = {noColumns};
    if (data.logScale.empty())
        data.logScale = {noColumns};
}

void convertRun(std::shared_ptr<const Run>& stored, const Table* table)
{
    auto run = std::make_shared<Run>(*stored);
    turnLaterRulesOff(run->data);
    try {
        run->rows = table ? recoverRows(*run, *table) : RunRows();
    } catch (const InputError&) {
        run->rows = {}; // The table no longer has its columns.
    }
    run->rows.split = run->data.split;
    stored = std::move(run);
}

} // namespace

void convertVersion1(Project& project)
{
    if (project.options.average == 1) // It was the default, and so no choice.
        project.options.average.reset();
    for (std::shared_ptr<const Run>& run : project.runs)
        convertRun(run, project.table.get());
    for (std::shared_ptr<const Study>* stored : {&project.comparison, &project.sizeSearch}) {
        if (!*stored)
            continue;
        auto study = std::make_shared<Study>(**stored);
        turnLaterRulesOff(study->data);
        for (StudyEntry& entry : study->entries) {
            if (entry.run)
                convertRun(entry.run, project.table.get());
            for (Trial& trial : entry.trials) // It chose without a margin, and its choice stands.
                trial.validationBound = trial.validationError;
        }
        *stored = std::move(study);
    }
    if (project.data.split == SplitKind::Random) // That was the default, not a choice.
        project.data.split = SplitKind::Automatic;
}

} // namespace lehr
