#include "core/data/match_columns.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace lehr {
namespace {

std::vector<int> featureColumns(const std::vector<Feature>& features)
{
    std::vector<int> columns(features.size());
    std::ranges::transform(features, columns.begin(), &Feature::column);
    return columns;
}

/// Which of the training table's columns a table of this width holds: all, or those that the model uses, with the
/// targets or without.
std::vector<int> layoutOfWidth(const Table& table, const Encoding& encoding, TargetUse targetUse)
{
    const std::vector<int> inputs = featureColumns(encoding.inputs);
    const std::vector<int> targets = featureColumns(encoding.targets);
    std::vector<int> all(encoding.columnCount);
    std::iota(all.begin(), all.end(), 0);
    std::vector<int> used;
    std::ranges::merge(inputs, targets, std::back_inserter(used));
    std::vector<int> withoutTargets;
    std::ranges::set_difference(all, targets, std::back_inserter(withoutTargets));

    const std::vector layouts =
        targetUse == TargetUse::Require ? std::vector{all, used} : std::vector{all, withoutTargets, inputs, used};
    for (const std::vector<int>& layout : layouts) {
        if (layout.size() == table.columns.size())
            return layout;
    }
    throw InputError(fmt::format(
        "{} has {}, which must be matched by position for want of a header. The model needs the {} of its training "
        "table, or just its {}{}.",
        table.name, counted(table.columns.size(), "column"), counted(all.size(), "column"),
        counted(inputs.size(), "input"),
        targetUse == TargetUse::Require ? " and " + counted(targets.size(), "target") : ""));
}

} // namespace

ColumnMatch matchColumns(const Table& table, const Encoding& encoding, TargetUse targetUse)
{
    if (table.image.pixels() > 0 && encoding.image.pixels() > 0 && table.image != encoding.image) {
        throw InputError(fmt::format("The images of {} are {} × {} pixels, and the model takes {} × {}.", table.name,
                                     table.image.width, table.image.height, encoding.image.width,
                                     encoding.image.height));
    }
    const auto isNamed = [&](const Feature& feature) { return findColumn(table, feature.name).has_value(); };
    const bool byName = table.hasHeader && (encoding.hasHeader || std::ranges::all_of(encoding.inputs, isNamed));
    const std::vector<int> layout = byName ? std::vector<int>() : layoutOfWidth(table, encoding, targetUse);

    const auto isFeature = [&](const std::string& name) {
        return std::ranges::count(encoding.inputs, name, &Feature::name) > 0
               || std::ranges::count(encoding.targets, name, &Feature::name) > 0;
    };

    ColumnMatch match;
    std::vector<std::string> missing;
    const auto bind = [&](const std::vector<Feature>& features, std::vector<BoundFeature>& bound) {
        for (const Feature& feature : features) {
            const std::optional<std::size_t> index =
                byName ? findColumn(table, feature.name) : std::ranges::find(layout, feature.column) - layout.begin();
            // Where "t" is missing, "T" must not stand in for it if the model has a "T" too.
            const bool isTaken =
                byName && index && table.columns[*index].name != feature.name && isFeature(table.columns[*index].name);
            if (index && *index < table.columns.size() && !isTaken)
                bound.emplace_back(feature, table.columns[*index]);
            else
                missing.push_back(feature.name);
        }
    };
    bind(encoding.inputs, match.inputs);
    if (targetUse == TargetUse::Require)
        bind(encoding.targets, match.targets);
    if (!missing.empty()) {
        throw InputError(fmt::format("{} lacks {} that the model needs: {}.", table.name,
                                     missing.size() == 1 ? "a column" : "columns", quotedList(missing)));
    }
    if (!byName && (table.hasHeader != encoding.hasHeader || std::ssize(layout) != encoding.columnCount)) {
        match.warnings.push_back(fmt::format("Columns were matched by position, since {} has no header.",
                                             table.hasHeader ? "the training table" : table.name));
    }
    return match;
}

} // namespace lehr
