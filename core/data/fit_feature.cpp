#include "core/data/fit_feature.h"

#include "core/data/levels.h"
#include "core/data/roles.h"
#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <utility>

namespace lehr {

Feature fitNumber(const Column& column, const RowList& rows, bool isLog, bool standardise)
{
    Feature feature{
        .name = column.name, .isLog = isLog, .isTime = column.type == ColumnType::Time, .notation = column.notation};
    std::vector<double> values;
    values.reserve(rows.size());
    for (const std::uint32_t row : rows) {
        if (!std::isnan(column.values[row]))
            values.push_back(column.values[row]);
    }
    if (values.empty())
        return feature;
    const auto [minimum, maximum] = std::ranges::minmax(values);
    feature.minimum = minimum;
    feature.maximum = maximum;
    if (!standardise)
        return feature;

    // Sums are taken within the range, where squares neither overflow nor vanish.
    const double low = feature.toAxis(minimum);
    const double range = feature.toAxis(maximum) - low;
    if (!std::isfinite(range))
        throw InputError(fmt::format("The numbers in {} are too far apart to scale.", inQuotes(column.name)));
    if (range == 0) {
        feature.offset = low;
        return feature;
    }
    double mean = 0;
    for (double& value : values) {
        value = (feature.toAxis(value) - low) / range;
        mean += value;
    }
    mean /= static_cast<double>(values.size());
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    feature.offset = low + mean * range;
    feature.scale = std::sqrt(squares / static_cast<double>(values.size())) * range;
    return feature;
}

Feature fitCyclic(const Column& column, const RowList& rows, double period)
{
    Feature feature = fitNumber(column, rows, false, false);
    feature.period = period;
    feature.scale = period / (2 * std::numbers::pi);
    const double slack = 1e-3 * period; // For rounded numbers, such as 3.1416.
    const double wholeTurns = std::floor((feature.minimum + slack) / period) * period;
    const auto holdsRows = [&](double start) {
        return feature.minimum >= start - slack && feature.maximum <= start + period + slack;
    };
    feature.offset = holdsRows(wholeTurns) ? wholeTurns : holdsRows(-period / 2) ? -period / 2 : feature.minimum;
    return feature;
}

Feature fitCategory(const Column& column, const RowList& rows, bool mayEmbed)
{
    const std::size_t most = mayEmbed ? maximumEmbeddedLevels : maximumLevels;
    std::set<double> distinct;
    Feature feature{.name = column.name, .notation = column.notation};
    const std::vector<double>& keys = column.labelKeys();
    for (const std::uint32_t row : rows) {
        if (std::isnan(keys[row]))
            feature.levels.resize(1);
        else
            distinct.insert(keys[row]);
        if (distinct.size() > most) {
            throw InputError(fmt::format("The column {} has more than {} different values, too many for a category.",
                                         inQuotes(column.name), most));
        }
    }
    for (const double key : distinct)
        feature.levels.push_back(column.labelOf(key));
    sortLevels(feature.levels);
    feature.isEmbedded = mayEmbed && feature.levels.size() > mostUnembeddedLevels;
    return feature;
}

void shareScaleOfPixels(std::vector<Feature>& inputs, ImageSize image)
{
    std::vector<Feature*> pixels;
    double minimum = HUGE_VAL;
    double maximum = -HUGE_VAL;
    for (Feature& input : inputs) {
        if (std::cmp_less(input.column, image.pixels()) && !input.isCategory() && !input.isLog) {
            pixels.push_back(&input);
            minimum = std::min(minimum, input.minimum);
            maximum = std::max(maximum, input.maximum);
        }
    }
    for (Feature* pixel : pixels) {
        pixel->scale = minimum < maximum ? maximum / 2 - minimum / 2 : 1;
        pixel->minimum = minimum;
        pixel->maximum = maximum;
    }
}

void bindCategories(Encoding& encoding, const Table& table, const DataOptions& options)
{
    if (!options.binds())
        return;
    if (std::ranges::none_of(encoding.inputs, &Feature::isCategory))
        throw InputError(
            "No input is a category, so there is nothing to bind. Mark a column as one with --categorical.");
    if (options.crossed.size() % 2 != 0)
        throw InputError(
            fmt::format("Columns are crossed in pairs, but {} has no partner.", inQuotes(options.crossed.back())));
    if (options.bindWidth < 2 || options.bindWidth > maximumBindWidth)
        throw InputError(fmt::format("The bound vector's width is {}; it must be from 2 to {}.", options.bindWidth,
                                     maximumBindWidth));
    BoundVector& bound =
        encoding.bound = {options.bind == BindKind::None ? BindKind::Fourier : options.bind, options.bindWidth};
    for (Feature& input : encoding.inputs)
        input.isEmbedded = input.isCategory();
    for (const std::string& name : options.crossed) {
        const std::vector<bool> named = namedColumns(table, {name});
        const auto input =
            std::ranges::find_if(encoding.inputs, [&](const Feature& each) { return named[each.column]; });
        if (input == encoding.inputs.end() || !input->isCategory())
            throw InputError(
                fmt::format("Only inputs that are categories can be crossed, and {} is not one.", inQuotes(name)));
        bound.crossed.push_back(static_cast<int>(input - encoding.inputs.begin()));
        if (bound.crossed.size() % 2 == 0 && bound.crossed.back() == bound.crossed.end()[-2])
            throw InputError(fmt::format("The column {} cannot be crossed with itself.", inQuotes(name)));
    }
}

} // namespace lehr
