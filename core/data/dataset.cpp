#include "core/data/dataset.h"

#include "core/data/choose_lags.h"
#include "core/data/column_units.h"
#include "core/data/derived_inputs.h"
#include "core/data/directions.h"
#include "core/data/encode_table.h"
#include "core/data/exclusions.h"
#include "core/data/fit_feature.h"
#include "core/data/roles.h"
#include "core/data/row_weights.h"
#include "core/data/split.h"
#include "core/data/suspicion.h"
#include "core/data/text.h"
#include "core/data/timeline.h"
#include "core/data/treatments.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

namespace lehr {
namespace {

constexpr std::size_t fewestLoggedRows = 10;

class DatasetBuilder {
public:
    DatasetBuilder(Dataset& dataset, const DataOptions& options, EncodingRules rules)
        : m_dataset(dataset)
        , m_table(*dataset.table)
        , m_options(options)
        , m_rules(rules)
        , m_columns{.isCategory = namedColumns(m_table, options.categorical)}
        , m_treatments(namedTreatments(m_table, options))
    {
        dataset.encoding.lookback = planLookback(m_table, options);
        dataset.columns = chooseRoles(m_table, options, rules);
        const std::vector<std::size_t> sources = sourceColumns(m_table, options, dataset.columns);
        std::map<std::pair<std::string, bool>, std::vector<std::string>> leftOut;
        for (std::size_t index = 0; index < dataset.columns.size(); ++index) {
            const ColumnUse& use = dataset.columns[index];
            if (m_table.columns[index].hasLabels())
                m_columns.isCategory[index] = true;
            if (use.role != Role::Ignored || std::ranges::count(sources, index) > 0)
                (use.role == Role::Target ? m_columns.targets : m_columns.inputs).push_back(index);
            if (!use.reason.empty())
                leftOut[{use.reason, use.wouldFlatter}].push_back(m_table.columns[index].name);
        }
        for (const auto& [reason, names] : leftOut) {
            const auto& [cause, wouldFlatter] = reason;
            Warning& warning = dataset.warnings.emplace_back(
                Warning{"left-out",
                        fmt::format("{} {} is left out: {}.", names.size() == 1 ? "The column" : "Each of",
                                    quotedList(names), cause),
                        names});
            if (wouldFlatter)
                warning.remedy = {"To use it anyway", "keep", fmt::to_string(fmt::join(names, ","))};
        }
    }

    void build(std::span<const std::int8_t> earlierPlaces)
    {
        const RowList rows = completeRows();
        const bool hasClasses = chooseTask(rows) == Task::Classification;
        Split split = splitRows(m_table, m_dataset.columns, rows, m_options,
                                hasClasses ? &m_table.columns[m_columns.targets[0]] : nullptr, earlierPlaces);
        warnAll(split.warnings);
        m_dataset.split = split.kind;
        m_dataset.isSplitInherited = !earlierPlaces.empty() && split.kind != SplitKind::Last;

        TreatmentChooser chooser(m_table, m_options, m_columns, split, m_dataset.warnings);
        Task& task = m_dataset.encoding.task = chooseTask(split.training);
        if (task == Task::Regression && !m_options.task && !m_timeline && isTargetUntreated()
            && chooser.findClassCodes())
            task = Task::Classification;
        chooser.complete(m_treatments, task == Task::Regression && m_rules.scalesTargets);
        const RowList wild = chooser.dropWildRows(m_treatments, task == Task::Regression);
        for (RowList* side : {&split.training, &split.heldOut})
            dropWithoutHistory(*side, wild);
        fitEncoding(split.training);
        setDirections(m_dataset.encoding, m_table, m_options);
        encode(split);
        weighRows(m_dataset, m_options);
        if (!m_timeline)
            warnAll(suspectInputs(m_dataset));
    }

private:
    std::string nameOf(std::size_t index) const { return inQuotes(m_table.columns[index].name); }
    bool isCategory(std::size_t index) const { return m_columns.isCategory[index]; }
    bool isTargetUntreated() const
    {
        const Treatment& treatment = m_treatments[m_columns.targets.front()];
        return m_columns.targets.size() == 1 && !treatment.isLog && treatment.period == 0;
    }

    void warn(Warning warning) { m_dataset.warnings.push_back(std::move(warning)); }

    void warnAll(Warnings warnings, const std::string& prefix = {})
    {
        for (Warning& warning : warnings) {
            warning.text.insert(0, prefix);
            warn(std::move(warning));
        }
    }

    void dropIncomplete(RowList& rows, const std::vector<std::size_t>& columns, std::string_view what)
    {
        const std::size_t dropped = std::erase_if(rows, [&](std::uint32_t row) {
            return std::ranges::any_of(columns,
                                       [&](std::size_t c) { return std::isnan(m_table.columns[c].values[row]); });
        });
        if (dropped == 0)
            return;
        std::vector<std::string> spellings = m_table.columns[columns.front()].notation.missingValues;
        std::erase(spellings, keepEveryNumber);
        const bool namesSpellings = columns.size() == 1 && !spellings.empty();
        warn({"dropped-rows", fmt::format("Dropped {} with a missing {}{}.", counted(dropped, "row"), what,
                                          namesSpellings ? fmt::format(" (in {}, that includes {})",
                                                                       nameOf(columns.front()), quotedList(spellings))
                                                         : "")});
    }

    /// Without lags it does nothing.
    void dropWithoutHistory(RowList& rows, const RowList& badRows) const
    {
        if (!m_timeline)
            return;
        std::vector<bool> isBad(m_table.rowCount());
        for (const std::uint32_t row : badRows)
            isBad[row] = true;
        const std::vector<bool> hasHistory = m_timeline->hasHistory(m_dataset.encoding.lookback, isBad);
        std::erase_if(rows, [&](std::uint32_t row) { return !hasHistory[row]; });
    }

    void keepRowsWithHistory(RowList& rows)
    {
        Lookback& lookback = m_dataset.encoding.lookback;
        lookback.step = m_timeline.emplace(m_table, lookback).step();
        for (Warning warning : m_timeline->warnings()) {
            warning.remedy = {"To take the rows as evenly spaced", "ignore", lookback.timeColumn};
            warn(warning);
        }
        RowList incomplete;
        std::ranges::set_difference(std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(m_table.rowCount())),
                                    rows, std::back_inserter(incomplete));
        dropWithoutHistory(rows, incomplete);
        if (rows.size() < fewestLoggedRows) {
            throw InputError(fmt::format(
                "Only {} of {} have the {} before them that the lags need; training takes at least {}.{}",
                counted(rows.size(), "row"), m_table.name, counted(lookback.span(), "unbroken row"), fewestLoggedRows,
                m_timeline->warnings().empty() ? " Use fewer lags." : ' ' + m_dataset.warnings.back().sentence()));
        }
    }

    RowList completeRows()
    {
        RowList rows(m_table.rowCount());
        std::iota(rows.begin(), rows.end(), 0);
        m_dataset.condition = m_options.where;
        m_dataset.isExcluded = findExcludedRows(m_table, m_options);
        m_dataset.excludedRows = std::erase_if(rows, [&](std::uint32_t row) { return m_dataset.isExcluded[row]; });
        if (m_dataset.excludedRows > 0 && rows.size() < 2) {
            throw InputError(fmt::format("The exclusions leave {} of {}; training takes at least 2.",
                                         counted(rows.size(), "row"), m_table.name));
        }
        dropIncomplete(rows, m_columns.targets, "target");
        if (m_options.missing == MissingInputs::Drop)
            dropIncomplete(rows, m_columns.inputs, "input");
        if (m_dataset.encoding.lookback)
            keepRowsWithHistory(rows);
        if (rows.size() < 2) {
            throw InputError(fmt::format("{} has {} with the values needed to learn {}; training takes at least 2.",
                                         m_table.name, counted(rows.size(), "row"), nameOf(m_columns.targets[0])));
        }
        return rows;
    }

    Task chooseTask(const RowList& rows) const
    {
        const auto category =
            std::ranges::find_if(m_columns.targets, [&](std::size_t index) { return isCategory(index); });
        const bool hasCategory = category != m_columns.targets.end();
        if (m_columns.targets.size() > 1 && (hasCategory || m_options.task == Task::Classification))
            throw InputError("Classification takes one target. Several targets must all be numbers.");
        if (hasCategory && m_options.task == Task::Regression)
            throw InputError(fmt::format("Regression needs numbers, but {} holds categories.", nameOf(*category)));
        const bool hasClasses =
            hasCategory || (m_table.hasLabelFile && m_columns.targets == std::vector{m_table.columns.size() - 1})
            || (isTargetUntreated() && isTwoValued(m_table.columns[m_columns.targets[0]], rows));
        return m_options.task.value_or(hasClasses ? Task::Classification : Task::Regression);
    }

    Feature fit(std::size_t index, const RowList& rows, bool asCategory, bool standardise) const
    {
        const Treatment& treatment = m_treatments[index];
        const Column& column = m_table.columns[index];
        if (treatment.isLog && asCategory)
            throw InputError(fmt::format("The column {} holds categories, which have no logarithm.", nameOf(index)));
        if (treatment.period > 0 && (asCategory || treatment.isLog)) {
            throw InputError(fmt::format("The column {} {}, so it cannot be cyclic.", nameOf(index),
                                         asCategory ? "holds categories" : "has a log scale"));
        }
        if (treatment.isLog) {
            const auto bad = std::ranges::find_if(rows, [&](std::uint32_t row) { return column.values[row] <= 0; });
            if (bad != rows.end()) {
                throw InputError(fmt::format("A log scale needs positive numbers, but {} is {} in row {}.",
                                             nameOf(index), column.values[*bad], *bad + 1));
            }
        }
        const bool isInput = m_dataset.columns[index].role == Role::Input;
        const bool isAutomaticInput = m_rules.isAutomatic && isInput;
        Feature feature = asCategory ? fitCategory(column, rows, isAutomaticInput || (isInput && m_options.binds()))
                          : treatment.period > 0 ? fitCyclic(column, rows, treatment.period)
                                                 : fitNumber(column, rows, treatment.isLog, standardise);
        feature.column = static_cast<int>(index);
        feature.hasZeroFloor = treatment.hasZeroFloor;
        feature.isUnread = m_dataset.columns[index].role == Role::Ignored;
        constexpr int fewestTellingGaps = 10;
        feature.flagsMissing = isAutomaticInput && !asCategory && treatment.period == 0
                               && std::ranges::count_if(rows, [&](std::uint32_t row) {
                                      return std::isnan(column.values[row]);
                                  }) >= fewestTellingGaps;
        return feature;
    }

    void fitEncoding(RowList rows)
    {
        std::ranges::sort(rows); // So that columns are read in order.
        Encoding& encoding = m_dataset.encoding;

        encoding.missing = m_options.missing;
        encoding.columnCount = static_cast<int>(m_table.columns.size());
        encoding.hasHeader = m_table.hasHeader;
        for (const std::size_t index : m_columns.inputs)
            encoding.inputs.push_back(fit(index, rows, isCategory(index), true));
        encoding.image = m_table.image;
        shareScaleOfPixels(encoding.inputs, encoding.image);
        bindCategories(encoding, m_table, m_options);
        addDerivedInputs(encoding, m_table, m_options, rows);
        for (const std::size_t index : m_columns.targets) {
            const Feature& target = encoding.targets.emplace_back(
                fit(index, rows, encoding.task == Task::Classification, m_rules.scalesTargets));
            if (target.isCategory() ? target.width() > 1 : target.minimum < target.maximum)
                continue;
            const std::string fault = fmt::format("The target {} never changes in the training rows", nameOf(index));
            if (m_columns.targets.size() == 1)
                throw InputError(fault + ", so there is nothing to learn.");
            warn({"constant-target", fault + '.', {target.name}});
        }
        if (encoding.lookback)
            lagInputs(rows);
        applyUnits(encoding, m_options.units, &m_table);
    }

    void lagInputs(const RowList& rows)
    {
        Encoding& encoding = m_dataset.encoding;
        std::vector<Feature>& sources = encoding.lookback.sources = std::move(encoding.inputs);
        for (const Feature& target : encoding.targets) {
            Feature& source = sources.emplace_back(fit(target.column, rows, target.isCategory(), true));
            source.hasZeroFloor = false;
        }
        std::ranges::sort(sources, {}, &Feature::column);
        if (sources.size() * encoding.lookback.lags > maximumColumns) {
            throw InputError(fmt::format("{} of {} make more than {} inputs. Use fewer of either.",
                                         counted(encoding.lookback.lags, "lag"), counted(sources.size(), "column"),
                                         maximumColumns));
        }
        encoding.inputs = encoding.lookback.laggedInputs();
        encoding.image = {};
    }

    void encode(const Split& split)
    {
        const Encoding& encoding = m_dataset.encoding;
        const ColumnMatch match = matchColumns(m_table, encoding, TargetUse::Require);
        EncodedTable training = encodeRows(match, encoding, split.training, RangeCheck::Off);
        warnAll(training.warnings);
        m_dataset.training = std::move(training.samples);
        for (const std::uint32_t row : m_dataset.training.tableRows)
            m_dataset.training.folds.push_back(split.folds[row]);

        EncodedTable heldOut = m_dataset.heldOutTable ? encodeTestTable(m_dataset)
                                                      : encodeRows(match, encoding, split.heldOut, RangeCheck::Off);
        warnAll(heldOut.warnings, "Held-out rows: ");
        m_dataset.heldOut = std::move(heldOut.samples);
    }

    Dataset& m_dataset;
    const Table& m_table;
    const DataOptions& m_options;
    EncodingRules m_rules;
    UsedColumns m_columns;
    std::vector<Treatment> m_treatments;
    std::optional<Timeline> m_timeline;
};

} // namespace

Dataset makeDataset(std::shared_ptr<const Table> table, const DataOptions& options, EncodingRules rules,
                    std::shared_ptr<const Table> testTable, std::span<const std::int8_t> earlierPlaces)
{
    if (std::isnan(options.holdout) || options.holdout < 0 || options.holdout >= 1)
        throw InputError(fmt::format("The held-out share is {}; it must be at least 0 and below 1.", options.holdout));
    DataOptions effective = options;
    if (testTable)
        effective.holdout = 0;
    const int mostLags = options.lags == automaticLags ? mostLagsToTry(*table, options) : 0;
    if (options.lags == automaticLags) {
        effective.lags = mostLags;
        effective.lags = chooseLags(makeDataset(table, effective, {rules.scalesTargets}));
    }
    Dataset dataset{.table = std::move(table), .heldOutTable = std::move(testTable)};
    DatasetBuilder(dataset, effective, rules).build(earlierPlaces);
    if (options.lags == automaticLags) {
        dataset.warnings.push_back({"chosen-lags",
                                    fmt::format("The model looks back at {}, {}.", counted(effective.lags, "row"),
                                                effective.lags < mostLags ? "since more did not help in validation"
                                                                          : "the most that Lehr tried on this table"),
                                    {},
                                    Remedy{"To look back twice as far", "lags", std::to_string(2 * effective.lags)}});
    }
    if (!dataset.heldOutTable)
        dataset.heldOutTable = dataset.table;
    return dataset;
}

} // namespace lehr
