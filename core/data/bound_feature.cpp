#include "core/data/bound_feature.h"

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
        matchLevels();
    } else if (column.hasLabels()) {
        for (const std::string& label : column.labels)
            m_labelNumbers.push_back(labelNumber(label).value_or(std::numeric_limits<double>::quiet_NaN()));
        if (!column.labels.empty() && std::ranges::all_of(m_labelNumbers, [](double x) { return std::isnan(x); })) {
            throw InputError(fmt::format("The model needs numbers in {}, which holds text such as {}.",
                                         inQuotes(column.name), inQuotes(column.labels.front())));
        }
    }
}

void BoundFeature::matchLevels()
{
    std::map<std::string, int> byKey;
    std::map<double, int> byNumber;
    for (int level = 0; level < m_feature->width(); ++level) {
        byKey.emplace(matchKey(m_feature->levels[level]), level);
        if (const auto number = labelNumber(m_feature->levels[level]))
            byNumber.emplace(*number, level);
    }
    for (const double value : m_column->values) {
        if (std::isnan(value) || m_levels.contains(value))
            continue;
        const std::string text = m_column->text(value);
        const std::optional<double> number = m_column->hasLabels() ? labelNumber(text) : value;
        int level = -1;
        if (const auto same = byKey.find(matchKey(text)); same != byKey.end())
            level = same->second;
        else if (number && byNumber.contains(*number))
            level = byNumber[*number];
        m_levels.emplace(value, level);
    }
}

double BoundFeature::number(std::size_t row) const
{
    const double value = m_column->values[row];
    return m_labelNumbers.empty() || std::isnan(value) ? value : m_labelNumbers[static_cast<std::size_t>(value)];
}

int BoundFeature::level(std::size_t row) const
{
    const double value = m_column->values[row];
    if (std::isnan(value))
        return m_feature->levels.front().empty() ? 0 : -1;
    return m_levels.at(value);
}

bool BoundFeature::isMissing(std::size_t row) const
{
    return std::isnan(number(row));
}

} // namespace lehr
