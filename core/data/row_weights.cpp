#include "core/data/row_weights.h"

#include "core/data/text.h"

#include <fmt/format.h>
#include <lehr/error.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

std::vector<double> weightsInColumn(const Column& column, const RowList& rows)
{
    std::vector<double> weights;
    if (column.hasLabels())
        throw InputError(fmt::format("Row weights must be numbers, but {} holds text.", inQuotes(column.name)));
    for (const std::uint32_t row : rows)
        weights.push_back(column.values[row]);
    std::size_t firstBad = column.values.size();
    for (const std::uint32_t row : rows)
        firstBad = column.values[row] >= 0 ? firstBad : std::min<std::size_t>(firstBad, row);
    if (firstBad < column.values.size()) {
        const double bad = column.values[firstBad];
        throw InputError(fmt::format("A row's weight must be 0 or more, but {} is {} in row {}.", inQuotes(column.name),
                                     std::isnan(bad) ? "missing" : column.text(bad), firstBad + 1));
    }
    const double largest = std::ranges::max(weights);
    if (largest == 0)
        throw InputError(fmt::format("Every training row has a weight of 0 in {}.", inQuotes(column.name)));
    for (double& weight : weights)
        weight /= largest; // So that their sum cannot overflow.
    return weights;
}

void balanceClasses(std::vector<double>& weights, const Samples& rows)
{
    std::vector<double> totals(rows.outputWidth);
    std::vector<std::size_t> classes;
    for (const double weight : weights) {
        const auto targets = std::span(rows.targets).subspan(classes.size() * totals.size(), totals.size());
        totals[classes.emplace_back(std::ranges::max_element(targets) - targets.begin())] += weight;
    }
    for (std::size_t row = 0; row < weights.size(); ++row)
        weights[row] = weights[row] > 0 ? weights[row] / totals[classes[row]] : 0;
}

} // namespace

void weighRows(Dataset& dataset, const DataOptions& options)
{
    if (options.rowWeights.empty() && !options.balancesClasses)
        return;
    if (options.balancesClasses && dataset.encoding.task != Task::Classification) {
        throw InputError(fmt::format("Only classes can be balanced, and the target {} is a number.",
                                     inQuotes(dataset.encoding.targets.front().name)));
    }
    Samples& rows = dataset.training;
    const Table& table = *dataset.table;
    std::vector<double> weights =
        options.rowWeights.empty()
            ? std::vector(rows.rowCount(), 1.0)
            : weightsInColumn(table.columns[resolveColumn(table, options.rowWeights)], rows.tableRows);
    if (options.balancesClasses)
        balanceClasses(weights, rows);
    const double mean = std::reduce(weights.begin(), weights.end()) / static_cast<double>(weights.size());
    rows.weights.resize(weights.size());
    std::ranges::transform(weights, rows.weights.begin(),
                           [mean](double weight) { return static_cast<float>(weight / mean); });
}

} // namespace lehr
