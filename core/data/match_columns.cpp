#include "core/data/match_columns.h"

#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace lehr {
namespace {

std::vector<int> featureColumns(const std::vector<Feature>& features)
{
    std::vector<int> columns(features.size());
    std::ranges::transform(features, columns.begin(), &Feature::column);
    return columns;
}

bool isMatchedByName(const Table& table, const Encoding& encoding)
{
    if (!table.hasHeader || encoding.hasHeader)
        return table.hasHeader;
    const ColumnFinder finder(table);
    return std::ranges::all_of(encoding.inputs,
                               [&](const Feature& input) { return finder.find(input.name).has_value(); });
}

/// A table without names holds all of the training table's columns or just those that the model uses, with the targets
/// or without. Its width says which.
std::vector<std::size_t> locateByPosition(const Table& table, const Encoding& encoding, TargetUse targetUse,
                                          const std::vector<const Feature*>& features)
{
    const std::vector<int> inputs = featureColumns(encoding.inputs);
    const std::vector<int> targets = featureColumns(encoding.targets);
    std::vector<int> all(encoding.columnCount);
    std::iota(all.begin(), all.end(), 0);
    std::vector<int> used;
    std::ranges::merge(inputs, targets, std::back_inserter(used));
    std::vector<int> withoutTargets;
    std::ranges::set_difference(all, targets, std::back_inserter(withoutTargets));

    std::set<std::vector<std::size_t>> readings;
    for (const std::vector<int>& layout :
         targetUse == TargetUse::Require ? std::vector{all, used} : std::vector{all, withoutTargets, inputs, used}) {
        std::vector<std::size_t> places;
        places.reserve(features.size());
        for (const Feature* feature : features)
            places.push_back(std::ranges::lower_bound(layout, feature->column) - layout.begin());
        if (layout.size() == table.columns.size() && std::ranges::max(places) < layout.size())
            readings.insert(places);
    }
    if (readings.size() == 1)
        return *readings.begin();
    throw InputError(fmt::format(
        "{} has {}, which must be matched by position since there is no header. {}The model needs the {} of its "
        "training "
        "table, or just its {}{}, or a first line that names them.",
        table.name, counted(table.columns.size(), "column"),
        readings.empty() ? ""
                         : "Two layouts have that many: the training table's without the target, and the inputs with "
                           "the target. ",
        counted(all.size(), "column"), counted(inputs.size(), "input"),
        targetUse == TargetUse::Require ? " and " + counted(targets.size(), "target") : ""));
}

std::vector<std::size_t> locateByName(const Table& table, const Encoding& encoding,
                                      const std::vector<const Feature*>& features)
{
    std::set<std::string_view> featureNames;
    for (const auto* list : {&encoding.inputs, &encoding.targets}) {
        for (const Feature& feature : *list)
            featureNames.insert(feature.name);
    }
    const ColumnFinder finder(table);
    std::vector<std::size_t> places;
    std::vector<std::string> missing;
    for (const Feature* feature : features) {
        const std::optional<std::size_t> index = finder.find(feature->name);
        // Where "t" is missing, "T" must not stand in for it if the model has a "T" too.
        if (index
            && (table.columns[*index].name == feature->name || !featureNames.contains(table.columns[*index].name)))
            places.push_back(*index);
        else
            missing.push_back(feature->name);
    }
    if (!missing.empty()) {
        throw InputError(fmt::format("{} lacks {} that the model needs: {}.", table.name,
                                     missing.size() == 1 ? "a column" : "columns", quotedList(missing)));
    }
    return places;
}

ColumnMatch matchLog(const Table& table, const Encoding& encoding, TargetUse targetUse)
{
    const Lookback& lookback = encoding.lookback;
    const Encoding plain = encoding.inTableColumns();
    ColumnMatch match{.unusableRows = table.unusableRows,
                      .warnings = matchColumns(table, plain, TargetUse::Ignore).warnings,
                      .timeline = std::make_shared<const Timeline>(table, lookback)};
    addWarnings(match.warnings, match.timeline->warnings());
    for (const std::size_t column : locateFeatures(table, plain, TargetUse::Ignore)) {
        const BoundFeature& source =
            match.sources.emplace_back(lookback.sources[match.sources.size()], table.columns[column]);
        for (int lag = lookback.horizon; lag <= lookback.span(); ++lag)
            match.inputs.push_back(source.lagged(encoding.inputs[match.inputs.size()], *match.timeline, lag));
    }
    std::vector<bool> isBad(table.rowCount());
    for (const std::uint32_t row : table.unusableRows)
        isBad[row] = true;
    for (const Feature& target : encoding.targets) {
        const BoundFeature& source = match.sources[lookback.sourceOf(target)];
        for (std::size_t row = 0; row < isBad.size(); ++row)
            isBad[row] = isBad[row] || source.isMissing(row);
        if (targetUse == TargetUse::Require)
            match.targets.emplace_back(target, source.column());
    }
    match.hasHistory = match.timeline->hasHistory(lookback, isBad);
    return match;
}

} // namespace

std::vector<std::size_t> locateFeatures(const Table& table, const Encoding& encoding, TargetUse targetUse)
{
    if (encoding.lookback) {
        const std::vector<std::size_t> sources = locateFeatures(table, encoding.inTableColumns(), TargetUse::Ignore);
        std::vector<std::size_t> places;
        for (const Feature* feature : encoding.features(targetUse))
            places.push_back(sources[encoding.lookback.sourceOf(*feature)]);
        return places;
    }
    if (table.image.pixels() > 0 && encoding.image.pixels() > 0 && table.image != encoding.image) {
        throw InputError(fmt::format("The images of {} are {} × {} pixels, and the model takes {} × {}.", table.name,
                                     table.image.width, table.image.height, encoding.image.width,
                                     encoding.image.height));
    }
    const std::vector<const Feature*> features = encoding.features(targetUse);
    return isMatchedByName(table, encoding) ? locateByName(table, encoding, features)
                                            : locateByPosition(table, encoding, targetUse, features);
}

ColumnMatch matchColumns(const Table& table, const Encoding& encoding, TargetUse targetUse)
{
    if (encoding.lookback)
        return matchLog(table, encoding, targetUse);
    const std::vector<std::size_t> places = locateFeatures(table, encoding, targetUse);
    ColumnMatch match{.unusableRows = table.unusableRows};
    for (std::size_t index = 0; const Feature* feature : encoding.features(targetUse)) {
        (index < encoding.inputs.size() ? match.inputs : match.targets)
            .emplace_back(*feature, table.columns[places[index]]);
        ++index;
    }
    if (!isMatchedByName(table, encoding)
        && (table.hasHeader != encoding.hasHeader || std::ssize(table.columns) != encoding.columnCount)) {
        match.warnings.push_back(
            {"matched-by-position", fmt::format("Columns were matched by position, since {} has no header.",
                                                table.hasHeader ? "the training table" : table.name)});
    }
    return match;
}

} // namespace lehr
