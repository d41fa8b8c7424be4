#include "core/io/table/stacked_header.h"

#include <algorithm>
#include <set>

namespace lehr {
namespace {

using Names = std::vector<std::string>;

std::size_t repeatedNames(Names names)
{
    std::erase(names, "");
    return names.size() - std::set(names.begin(), names.end()).size();
}

/// A name above stands for its own column and the blank ones to its right, as a merged cell does.
Names stacked(const Names& upper, Names lower)
{
    std::string_view group;
    for (std::size_t index = 0; index < lower.size(); ++index) {
        if (index < upper.size() && !upper[index].empty())
            group = upper[index];
        else if (lower[index].empty())
            continue;
        if (!group.empty() && group != lower[index])
            lower[index] = lower[index].empty() ? std::string(group) : std::string(group) + ' ' + lower[index];
    }
    return lower;
}

bool areStacked(const SampledRecord& upper, const SampledRecord& lower, const RowShape& shape)
{
    return upper.nextPosition.line == lower.position.line && upper.isComment == lower.isComment
           && upper.filledWidth <= shape.width && lower.filledWidth <= shape.width
           && (shape.separator != ' ' || upper.fields.size() == lower.fields.size());
}

} // namespace

void stackHeader(Layout& layout, std::span<const SampledRecord> records, std::size_t header)
{
    const auto inner = std::span(layout.names).first(std::min(layout.names.size(), layout.shape.filledWidth));
    const bool hasGaps = inner.size() > 1 && std::ranges::count(inner.subspan(1), "") > 0;
    if (header + 1 < records.size() && (hasGaps || repeatedNames(layout.names) > 0)) {
        const SampledRecord& lower = records[header + 1];
        const Names names = stacked(layout.names, lower.fields);
        if (areStacked(records[header], lower, layout.shape) && !layout.shape.fits(lower)
            && std::ranges::count(lower.contents, Content::Value) == 0 && repeatedNames(names) == 0
            && lower.filledWidth == layout.shape.filledWidth && names.size() >= layout.names.size()) {
            layout.names = names;
            layout.firstRow = lower.nextPosition;
        }
    }
    for (std::size_t index = header; index > 0 && repeatedNames(layout.names) > 0; --index) {
        const Names names = stacked(records[index - 1].fields, layout.names);
        if (!areStacked(records[index - 1], records[index], layout.shape)
            || repeatedNames(names) >= repeatedNames(layout.names))
            break;
        layout.names = names;
        layout.topLine = records[index - 1].position.line;
    }
}

} // namespace lehr
