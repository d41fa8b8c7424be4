#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <memory>
#include <numbers>
#include <utility>
#include <vector>

namespace lehr::test {

inline Column numbers(std::string name, std::vector<double> values)
{
    return {.name = std::move(name), .values = std::move(values)};
}

inline Column categories(std::string name, std::vector<double> indices, std::vector<std::string> labels)
{
    return {std::move(name), ColumnType::Category, std::move(indices), std::move(labels)};
}

inline Dataset datasetOf(std::vector<Column> columns, const DataOptions& options = {.holdout = 0})
{
    return makeDataset(std::make_shared<const Table>(Table{"table", std::move(columns)}), options);
}

/// y = 10 + 4 * (x - 1)/2 = 8 + 2x.
inline Model lineModel()
{
    return {.encoding = {.inputs = {{.name = "x", .offset = 1, .scale = 2, .minimum = 0, .maximum = 5}},
                         .targets = {{.name = "y", .offset = 10, .scale = 4}}},
            .groups = {{{1, {{1, Expression()}}}, {{{1, 0}}}}}};
}

/// The second class has the probability sigmoid(x).
inline Model signModel(std::vector<std::string> levels)
{
    return {.encoding = {.task = Task::Classification,
                         .inputs = {{.name = "x", .minimum = -5, .maximum = 5}},
                         .targets = {{.name = "kind", .levels = std::move(levels)}}},
            .groups = {{{1, {{2, Expression()}}, true}, {{{0, 1, 0, 0}}}}}};
}

inline Feature numberFeature(std::string name, double low, double high, bool isLog = false)
{
    Feature feature{.name = std::move(name), .isLog = isLog, .minimum = low, .maximum = high};
    const double range = feature.toAxis(high) - feature.toAxis(low);
    feature.offset = feature.toAxis(low) + 0.4713 * range;
    feature.scale = range > 0 ? 0.29 * range : 1;
    return feature;
}

inline Feature cyclicFeature(std::string name, double start, double period)
{
    return {.name = std::move(name),
            .offset = start,
            .scale = period / (2 * std::numbers::pi),
            .minimum = start,
            .maximum = start + period,
            .period = period};
}

} // namespace lehr::test
