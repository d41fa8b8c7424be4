#include "core/data/run_rows.h"

#include "core/data/encode_table.h"
#include "core/data/fingerprint.h"
#include "core/data/row_condition.h"
#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>

namespace lehr {

std::uint64_t fingerprintOfRows(const Table& table, const Encoding& encoding, std::size_t rowCount)
{
    std::uint64_t hash = 0;
    for (const std::size_t index : locateFeatures(table, encoding, TargetUse::Require)) {
        const Column& column = table.columns[index];
        // A new label changes the numbers that stand for the others.
        std::vector<std::uint64_t> labelHashes;
        labelHashes.reserve(column.labels.size());
        for (const std::string& label : column.labels)
            labelHashes.push_back(hashOf(label));
        for (const double value : std::span(column.values).first(rowCount)) {
            const bool isLabel = column.hasLabels() && !std::isnan(value);
            hash = hashWith(hash, isLabel ? labelHashes[static_cast<std::size_t>(value)] : hashOf(value));
        }
    }
    return hash;
}

bool startsWithRows(const Table& table, const RunRows& rows, const Encoding& encoding)
{
    try {
        return !rows.places.empty() && rows.places.size() <= table.rowCount()
               && fingerprintOfRows(table, encoding, rows.places.size()) == rows.fingerprint;
    } catch (const InputError&) {
        return false; // It lacks one of the run's columns.
    }
}

RunRows rowsOf(const Dataset& dataset)
{
    const Table& table = *dataset.table;
    RunRows rows{std::vector(table.rowCount(), RunRows::unused),
                 fingerprintOfRows(table, dataset.encoding, table.rowCount()), dataset.split, dataset.isSplitInherited,
                 dataset.condition};
    for (std::size_t row = 0; row < dataset.isExcluded.size(); ++row)
        rows.places[row] = dataset.isExcluded[row] ? RunRows::excluded : RunRows::unused;
    for (std::size_t index = 0; index < dataset.training.rowCount(); ++index)
        rows.places[dataset.training.tableRows[index]] = static_cast<std::int8_t>(dataset.training.folds[index]);
    for (std::size_t index = 0; dataset.heldOutTable == dataset.table && index < dataset.heldOut.rowCount(); ++index)
        rows.places[dataset.heldOut.tableRows[index]] = RunRows::heldOut;
    return rows;
}

Dataset restoreDataset(const RunRows& rows, const Encoding& encoding, std::shared_ptr<const Table> table,
                       std::shared_ptr<const Table> testTable)
{
    Dataset dataset{.table = std::move(table),
                    .encoding = encoding,
                    .split = rows.split,
                    .isSplitInherited = rows.isInherited,
                    .condition = rows.condition};
    dataset.heldOutTable = testTable ? std::move(testTable) : dataset.table;
    const std::size_t rowCount = dataset.table->rowCount();
    std::vector<std::int8_t> places = rows.places;
    if (!startsWithRows(*dataset.table, rows, encoding)) {
        places.clear();
        dataset.caveat = "This run's scores were measured on an earlier table. It may have been trained "
                         "on any row of this one, so none is shown as held out.";
    } else if (places.size() < rowCount) {
        dataset.caveat =
            fmt::format("The table has gained {} since this run was scored.", counted(rowCount - places.size(), "row"));
    }
    if (places.size() < rowCount) {
        const std::int8_t newPlace = places.empty() ? 0 : RunRows::heldOut;
        const std::vector<bool> isWanted = rowsWhere(*dataset.table, rows.condition);
        while (places.size() < rowCount)
            places.push_back(isWanted[places.size()] ? newPlace : RunRows::excluded);
    }

    RowList training;
    RowList heldOut;
    for (std::uint32_t row = 0; row < rowCount; ++row) {
        dataset.isExcluded.push_back(places[row] == RunRows::excluded);
        if (places[row] >= RunRows::heldOut)
            (places[row] == RunRows::heldOut ? heldOut : training).push_back(row);
    }
    dataset.excludedRows = std::ranges::count(places, RunRows::excluded);
    RandomSequence(rows.fingerprint).shuffle(training);
    const ColumnMatch match = matchColumns(*dataset.table, encoding, TargetUse::Require);
    dataset.training = encodeRows(match, encoding, training, RangeCheck::Off).samples;
    if (dataset.training.rowCount() == 0)
        throw InputError("The table no longer has a row that this model can read.");
    for (const std::uint32_t row : dataset.training.tableRows)
        dataset.training.folds.push_back(places[row]);
    dataset.heldOut = dataset.heldOutTable == dataset.table
                          ? encodeRows(match, encoding, heldOut, RangeCheck::Off).samples
                          : encodeTestTable(dataset).samples;

    dataset.columns.assign(dataset.table->columns.size(), {Role::Ignored});
    for (std::size_t index = 0; const std::size_t column : locateFeatures(*dataset.table, encoding, TargetUse::Require))
        dataset.columns[column].role = index++ < encoding.inputs.size() ? Role::Input : Role::Target;
    return dataset;
}

} // namespace lehr
