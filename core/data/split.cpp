#include "core/data/split.h"

#include "core/data/dataset.h"
#include "core/data/random_sequence.h"
#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace lehr {
namespace {

std::size_t heldOutCount(std::size_t rows, double share)
{
    const double count = static_cast<double>(rows) * share;
    return count < 1 ? 0 : std::min(static_cast<std::size_t>(std::llround(count)), rows - 1);
}

void dealFolds(Split& split)
{
    for (std::size_t index = 0; index < split.training.size(); ++index)
        split.folds[split.training[index]] = index % foldCount;
}

/// Takes evenly spaced rows from a shuffled list that has each class together.
void splitAtRandom(Split& split, RowList rows, std::size_t wanted, const Column* classes, RandomSequence& random)
{
    random.shuffle(rows);
    if (classes)
        std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return classes->values[row]; });
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const bool isDue = split.heldOut.size() < std::uint64_t{index + 1} * wanted / rows.size();
        const bool startsClass =
            classes && (index == 0 || classes->values[rows[index]] != classes->values[rows[index - 1]]);
        (isDue && !startsClass ? split.heldOut : split.training).push_back(rows[index]);
    }
    dealFolds(split);
}

void splitAtEnd(Split& split, const RowList& rows, std::size_t wanted)
{
    const auto boundary = rows.end() - static_cast<std::ptrdiff_t>(wanted);
    split.training.assign(rows.begin(), boundary);
    split.heldOut.assign(boundary, rows.end());
    for (std::size_t index = 0; index < split.training.size(); ++index)
        split.folds[rows[index]] = index * foldCount / split.training.size();
}

std::vector<RowList> groupRows(const RowList& rows, const Column& column)
{
    std::map<double, RowList> byValue;
    for (const std::uint32_t row : rows) {
        const double value = column.values[row];
        byValue[std::isnan(value) ? std::numeric_limits<double>::infinity() : value].push_back(row);
    }
    std::vector<RowList> groups;
    groups.reserve(byValue.size());
    for (auto& [value, group] : byValue)
        groups.push_back(std::move(group));
    return groups;
}

void splitByGroup(Split& split, const RowList& rows, std::size_t wanted, const Column& column, RandomSequence& random)
{
    std::vector<RowList> groups = groupRows(rows, column);
    if (groups.size() < 2)
        throw InputError(fmt::format("The column {} has one value, so it cannot group rows.", inQuotes(column.name)));
    random.shuffle(groups);
    // The smallest group goes if every one would overshoot.
    if (wanted > 0 && std::ranges::all_of(groups, [&](const RowList& group) { return group.size() >= 2 * wanted; })) {
        std::swap(groups.front(), *std::ranges::min_element(groups, {}, [](const RowList& g) { return g.size(); }));
        wanted = groups.front().size();
    }

    std::array<std::size_t, foldCount> foldSizes{};
    for (const RowList& group : groups) {
        const bool isOnlyTrainingGroup = split.training.empty() && &group == &groups.back();
        if (2 * split.heldOut.size() + group.size() < 2 * wanted && !isOnlyTrainingGroup) {
            split.heldOut.insert(split.heldOut.end(), group.begin(), group.end());
            continue;
        }
        const auto smallest = std::ranges::min_element(foldSizes);
        *smallest += group.size();
        for (const std::uint32_t row : group)
            split.folds[row] = smallest - foldSizes.begin();
        split.training.insert(split.training.end(), group.begin(), group.end());
    }
    if (std::ranges::min(foldSizes) == 0) {
        random.shuffle(split.training);
        dealFolds(split);
        split.warnings.push_back(
            fmt::format("{} leaves fewer than {} groups to train on, so validation folds mix them.",
                        inQuotes(column.name), foldCount));
    }
}

} // namespace

Split splitRows(const Table& table, RowList rows, const DataOptions& options, const Column* classes)
{
    Split split;
    split.folds.resize(table.rowCount());
    RandomSequence random(options.splitSeed);
    const std::size_t wanted = heldOutCount(rows.size(), options.holdout);
    switch (options.split) {
    case SplitKind::Random:
        splitAtRandom(split, std::move(rows), wanted, classes, random);
        break;
    case SplitKind::Last:
        splitAtEnd(split, rows, wanted);
        break;
    case SplitKind::Group:
        splitByGroup(split, rows, wanted, table.columns[resolveColumn(table, options.groupColumn)], random);
        break;
    }
    random.shuffle(split.training);
    std::ranges::sort(split.heldOut);
    return split;
}

} // namespace lehr
