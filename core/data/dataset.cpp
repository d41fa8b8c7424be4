#include "core/data/dataset.h"

#include "core/data/derived_inputs.h"
#include "core/data/directions.h"
#include "core/data/encode_table.h"
#include "core/data/fit_feature.h"
#include "core/data/roles.h"
#include "core/data/row_weights.h"
#include "core/data/split.h"
#include "core/data/suspicion.h"
#include "core/data/text.h"
#include "core/data/treatments.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace lehr {
namespace {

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
        if (task == Task::Regression && !m_options.task && isTargetUntreated() && chooser.findClassCodes())
            task = Task::Classification;
        chooser.complete(m_treatments, task == Task::Regression && m_rules.scalesTargets);
        chooser.dropWildRows(m_treatments, task == Task::Regression);
        fitEncoding(split.training);
        setDirections(m_dataset.encoding, m_table, m_options);
        encode(split);
        weighRows(m_dataset, m_options);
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

    RowList completeRows()
    {
        RowList rows(m_table.rowCount());
        std::iota(rows.begin(), rows.end(), 0);
        dropIncomplete(rows, m_columns.targets, "target");
        if (m_options.missing == MissingInputs::Drop)
            dropIncomplete(rows, m_columns.inputs, "input");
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

        EncodedTable heldOut = m_dataset.heldOutTable
                                   ? encodeTable(*m_dataset.heldOutTable, encoding, TargetUse::Require)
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
    Dataset dataset{.table = std::move(table), .heldOutTable = std::move(testTable)};
    DatasetBuilder(dataset, effective, rules).build(earlierPlaces);
    if (!dataset.heldOutTable)
        dataset.heldOutTable = dataset.table;
    return dataset;
}

} // namespace lehr
