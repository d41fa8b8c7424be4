#include "core/data/bound_feature.h"

#include "core/data/levels.h"
#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace lehr {

BoundFeature::BoundFeature(const Feature& feature, const Column& column)
    : m_feature(&feature)
    , m_column(&column)
{
    if (feature.isCategory()) {
        const LevelFinder finder(feature.levels);
        for (const double key : column.labelKeys()) {
            if (!std::isnan(key) && !m_levels.contains(key))
                m_levels.emplace(key, finder.find(column.labelOf(key)).value_or(-1));
        }
    } else if (column.hasLabels()) {
        for (const std::string& label : column.labels)
            m_labelNumbers.push_back(labelNumber(label).value_or(std::numeric_limits<double>::quiet_NaN()));
        if (!column.labels.empty() && std::ranges::all_of(m_labelNumbers, [](double x) { return std::isnan(x); })) {
            throw InputError(fmt::format("The model needs numbers in {}, which holds text such as {}.",
                                         inQuotes(column.name), inQuotes(column.labels.front())));
        }
    }
}

BoundFeature BoundFeature::lagged(const Feature& feature, const Timeline& timeline, int lag) const
{
    BoundFeature bound = *this;
    bound.m_feature = &feature;
    bound.m_timeline = &timeline;
    bound.m_lag = lag;
    return bound;
}

double BoundFeature::number(std::size_t row) const
{
    const double value = reachesBack(row) ? m_column->values[cellOf(row)] : std::nan("");
    return m_labelNumbers.empty() || std::isnan(value) ? value : m_labelNumbers[static_cast<std::size_t>(value)];
}

int BoundFeature::level(std::size_t row) const
{
    const double key = reachesBack(row) ? m_column->labelKeys()[cellOf(row)] : std::nan("");
    if (std::isnan(key))
        return m_feature->levels.front().empty() ? 0 : -1;
    return m_levels.at(key);
}

bool BoundFeature::isMissing(std::size_t row) const
{
    return std::isnan(number(row));
}

} // namespace lehr
