#include "core/insight/row_sheet.h"

#include "core/compute/predictor.h"
#include "core/data/encode_table.h"
#include "core/data/row_condition.h"
#include "core/insight/answers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

/// A name that the table does not use.
Column columnBeside(const Table& table, std::string name, ColumnType type)
{
    while (std::ranges::count(table.columns, name, &Column::name) > 0)
        name += '_';
    return {.name = std::move(name), .type = type};
}

void addAnswers(RowSheet& sheet, const Model& model, int index)
{
    const Feature& target = model.encoding.targets[index];
    const bool hasClasses = target.isCategory();
    sheet.predicted = columnBeside(*sheet.table, "predicted",
                                   hasClasses      ? ColumnType::Category
                                   : target.isTime ? ColumnType::Time
                                                   : ColumnType::Number);
    sheet.predicted.labels = target.levels;
    sheet.residual = columnBeside(*sheet.table, hasClasses ? "probability" : "residual", ColumnType::Number);
    sheet.predicted.values = sheet.residual.values = std::vector(sheet.table->rowCount(), notMeasured);

    const ColumnMatch match = matchColumns(*sheet.table, model.encoding, TargetUse::Require);
    const BoundFeature& truth = match.targets[index];
    const Samples samples = encodeTable(*sheet.table, model.encoding, TargetUse::Ignore).samples;
    const Predictions predictions = Predictor(model, Predictor::Devices::HostOnly).predict(samples);
    for (std::size_t place = 0; place < samples.rowCount(); ++place) {
        const std::uint32_t row = samples.tableRows[place];
        const double predicted = sheet.predicted.values[row] =
            predictedValue(predictions, place, model.encoding.task, index);
        if (!hasClasses)
            sheet.residual.values[row] = target.difference(truth.number(row), predicted);
        else if (!std::isnan(truth.column().values[row]))
            sheet.residual.values[row] = truth.level(row) < 0 ? 0 : predictions.row(place)[truth.level(row)];
    }
}

} // namespace

RowSheet::RowSheet(const Dataset& dataset, bool ofTestTable, const Run* run, int target)
    : table(ofTestTable ? dataset.heldOutTable : dataset.table)
    , number(columnBeside(*table, "row", ColumnType::Number))
    , role(columnBeside(*table, "role", ColumnType::Category))
{
    number.values.resize(table->rowCount());
    std::iota(number.values.begin(), number.values.end(), 1.0);
    role.labels = {"training", "held out", "new", "excluded", "not used"};
    role.values.assign(table->rowCount(), static_cast<double>(RowRole::Unused));
    const auto assign = [&](const Samples& samples, RowRole given) {
        for (const std::uint32_t row : samples.tableRows)
            role.values[row] = static_cast<double>(given);
    };
    if (table == dataset.heldOutTable)
        assign(dataset.heldOut, RowRole::HeldOut);
    if (!ofTestTable) {
        assign(dataset.training, RowRole::Training);
        if (run && startsWithRows(*table, run->rows, run->model.encoding))
            std::ranges::fill(std::span(role.values).subspan(run->rows.places.size()),
                              static_cast<double>(RowRole::New));
        showExcluded(dataset.isExcluded);
    }
    if (run)
        addAnswers(*this, run->model, target);
}

void RowSheet::showExcluded(const std::vector<bool>& isExcluded)
{
    for (std::size_t row = 0; row < isExcluded.size(); ++row) {
        if (isExcluded[row] || roleOf(row) == RowRole::Excluded)
            role.values[row] = static_cast<double>(isExcluded[row] ? RowRole::Excluded : RowRole::Unused);
    }
}

std::vector<const Column*> RowSheet::columns() const
{
    std::vector all{&number, &role};
    if (!predicted.values.empty())
        all.insert(all.end(), {&predicted, &residual});
    for (const Column& column : table->columns)
        all.push_back(&column);
    return all;
}

RowList RowSheet::arrange(std::string_view condition, std::size_t column, bool isDescending) const
{
    const std::vector<const Column*> all = columns();
    const std::vector<bool> isWanted = rowsWhere(all, condition, UnknownText::Refuse);
    std::vector<std::pair<double, std::uint32_t>> keyed;
    for (std::uint32_t row = 0; row < isWanted.size(); ++row) {
        if (const double value = all.at(column)->values[row]; isWanted[row])
            keyed.emplace_back(std::isnan(value) ? HUGE_VAL : isDescending ? -value : value, row);
    }
    std::ranges::sort(keyed);
    RowList rows(keyed.size());
    std::ranges::transform(keyed, rows.begin(), [](const auto& entry) { return entry.second; });
    return rows;
}

} // namespace lehr
