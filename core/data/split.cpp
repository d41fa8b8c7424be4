#include "core/data/split.h"

#include "core/data/equal_rows.h"
#include "core/data/random_sequence.h"
#include "core/data/run_rows.h"
#include "core/data/text.h"
#include "core/data/time_order.h"
#include "core/data/timeline.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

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
void takeAtRandom(Split& split, RowList rows, std::size_t wanted, const Column* classes, RandomSequence& random)
{
    const std::size_t earlier = split.heldOut.size();
    random.shuffle(rows);
    if (classes)
        std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return classes->values[row]; });
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const bool isDue = split.heldOut.size() - earlier < std::uint64_t{index + 1} * wanted / rows.size();
        const bool startsClass =
            classes && (index == 0 || classes->values[rows[index]] != classes->values[rows[index - 1]]);
        (isDue && !startsClass ? split.heldOut : split.training).push_back(rows[index]);
    }
}

/// The rows that have copies are drawn first, and the others then make up the number.
void splitAtRandom(Split& split, const RowList& rows, const RowList& originals, double share, const Column* classes,
                   RandomSequence& random)
{
    std::vector<std::size_t> sizes(originals.size());
    for (const std::uint32_t row : rows)
        ++sizes[originals[row]];
    RowList copied;
    RowList single;
    for (const std::uint32_t row : rows) {
        if (sizes[row] > 0)
            (sizes[row] > 1 ? copied : single).push_back(row);
    }
    takeAtRandom(split, copied, heldOutCount(copied.size(), share), classes, random);
    std::size_t wanted = heldOutCount(rows.size(), share);
    for (const std::uint32_t row : split.heldOut)
        wanted -= std::min(wanted, sizes[row]);
    takeAtRandom(split, single, std::min(wanted, single.size()), classes, random);
    dealFolds(split);
}

/// Fold 0 has the newest training rows.
void splitAtEnd(Split& split, const RowList& oldestFirst, const RowList& originals, double share)
{
    const std::size_t boundary = oldestFirst.size() - heldOutCount(oldestFirst.size(), share);
    for (std::size_t index = 0; index < oldestFirst.size(); ++index) {
        if (const std::uint32_t row = oldestFirst[index]; originals[row] == row)
            (index < boundary || split.training.empty() ? split.training : split.heldOut).push_back(row);
    }
    const std::size_t count = split.training.size();
    for (std::size_t index = 0; index < count; ++index)
        split.folds[split.training[index]] = (count - 1 - index) * foldCount / count;
}

/// Groups that share a copied row become one, unless that would leave a single group.
std::vector<RowList> groupRows(const RowList& rows, const Column& column, RowList& originals)
{
    const auto groupOf = [&](std::uint32_t row) {
        return std::isnan(column.values[row]) ? HUGE_VAL : column.values[row];
    };
    std::map<double, double> joinedTo;
    const auto rootOf = [&](double group) {
        for (auto link = joinedTo.find(group); link != joinedTo.end(); link = joinedTo.find(group))
            group = link->second;
        return group;
    };
    for (const std::uint32_t row : rows) {
        const auto [first, second] = std::minmax({rootOf(groupOf(row)), rootOf(groupOf(originals[row]))});
        if (first != second)
            joinedTo[second] = first;
    }
    if (std::ranges::all_of(rows, [&](std::uint32_t row) { return rootOf(groupOf(row)) == rootOf(groupOf(rows[0])); }))
        joinedTo.clear();
    std::iota(originals.begin(), originals.end(), 0); // Each row now goes with its group.

    std::map<double, RowList> byValue;
    for (const std::uint32_t row : rows)
        byValue[rootOf(groupOf(row))].push_back(row);
    std::vector<RowList> groups;
    groups.reserve(byValue.size());
    for (auto& [value, group] : byValue)
        groups.push_back(std::move(group));
    return groups;
}

void splitByGroup(Split& split, std::vector<RowList> groups, std::size_t wanted, const Column& column,
                  RandomSequence& random)
{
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
            {"few-groups",
             fmt::format("{} leaves fewer than {} groups to train on, so validation folds mix them.",
                         inQuotes(column.name), foldCount),
             {column.name}});
    }
}

/// Puts each copy on the side and in the fold of its original.
void addCopies(Split& split, const RowList& rows, const RowList& originals)
{
    std::vector<bool> isHeldOut(originals.size());
    for (const std::uint32_t row : split.heldOut)
        isHeldOut[row] = true;
    for (const std::uint32_t row : rows) {
        if (originals[row] == row)
            continue;
        (isHeldOut[originals[row]] ? split.heldOut : split.training).push_back(row);
        split.folds[row] = split.folds[originals[row]];
    }
}

/// `leaders` has for each row the first of the rows that must stay with it.
void keepEarlierPlaces(Split& split, const RowList& leaders, std::span<const std::int8_t> places)
{
    Split kept;
    for (const RowList* side : {&split.training, &split.heldOut}) {
        for (const std::uint32_t row : *side) {
            const std::int8_t place = leaders[row] < places.size() ? places[leaders[row]] : RunRows::unused;
            const bool isHeldOut = place < RunRows::heldOut ? side == &split.heldOut : place == RunRows::heldOut;
            (isHeldOut ? kept.heldOut : kept.training).push_back(row);
            split.folds[row] = place < 0 ? split.folds[row] : place;
        }
    }
    if (kept.training.empty() || (kept.heldOut.empty() && !split.heldOut.empty()))
        return;
    split.training = std::move(kept.training);
    split.heldOut = std::move(kept.heldOut);
}

/// Leaves out the held-out rows that look back at a training row, and the newest fold's that look back at an older
/// fold.
void leaveGaps(Split& split, const Timeline& timeline, const Lookback& lookback)
{
    std::vector<bool> isOlder(split.folds.size());
    const auto eraseAfterOlder = [&](RowList& rows, auto isNewer) {
        const std::vector<bool> isClear = timeline.hasHistory(lookback, isOlder);
        const auto isTooNear = [&](std::uint32_t row) { return isNewer(row) && !isClear[row]; };
        if (std::ranges::count_if(rows, isTooNear) < std::ranges::count_if(rows, isNewer)) // Some must be left.
            std::erase_if(rows, isTooNear);
    };
    for (const std::uint32_t row : split.training)
        isOlder[row] = split.folds[row] > 0;
    const RowList training = split.training;
    eraseAfterOlder(split.training, [&](std::uint32_t row) { return split.folds[row] == 0; });
    for (const std::uint32_t row : training)
        isOlder[row] = true;
    eraseAfterOlder(split.heldOut, [](std::uint32_t) { return true; });
}

Split splitLog(const Table& table, const RowList& rows, const DataOptions& options)
{
    const Lookback lookback = planLookback(table, options);
    const Timeline timeline(table, lookback);
    RowList oldestFirst = timeline.oldestFirst();
    std::erase_if(oldestFirst, [&](std::uint32_t row) { return !std::ranges::binary_search(rows, row); });
    RowList themselves(table.rowCount());
    std::iota(themselves.begin(), themselves.end(), 0);
    Split split{.kind = SplitKind::Last, .folds = std::vector<std::uint8_t>(table.rowCount())};
    splitAtEnd(split, oldestFirst, themselves, options.holdout);
    leaveGaps(split, timeline, lookback);
    RandomSequence(options.splitSeed).shuffle(split.training);
    std::ranges::sort(split.heldOut);
    return split;
}

Warning describeTimeSplit(const Column& column, bool holdsOut)
{
    return {"split-by-time",
            fmt::format("The rows follow the time in {}, so the newest are {}.", inQuotes(column.name),
                        holdsOut ? "held out" : "used for validation"),
            {column.name},
            Remedy{"To split at random", "split", "random"}};
}

} // namespace

Split splitRows(const Table& table, std::span<const ColumnUse> uses, const RowList& rows, const DataOptions& options,
                const Column* classes, std::span<const std::int8_t> earlierPlaces)
{
    if (options.lags != 0 && options.split != SplitKind::Group)
        return splitLog(table, rows, options);
    Split split{.kind = options.split, .folds = std::vector<std::uint8_t>(table.rowCount())};
    RandomSequence random(options.splitSeed);

    std::optional<TimeOrder> log;
    if (options.split == SplitKind::Automatic) {
        log = findTimeOrder(table, uses);
        split.kind = log ? SplitKind::Last : SplitKind::Random;
    }
    if (log) {
        std::erase_if(log->oldestFirst, [&](std::uint32_t row) { return !std::ranges::binary_search(rows, row); });
        split.warnings.push_back(describeTimeSplit(table.columns[log->column], options.holdout > 0));
    }
    // Over time, the same inputs with another target are no replicate, but drift.
    RowList originals =
        findOriginals(table, uses, options.equalRows == EqualRows::Together && options.lags == 0 ? rows : RowList(),
                      split.kind != SplitKind::Last);
    const std::size_t copies = std::ranges::count_if(rows, [&](std::uint32_t row) { return originals[row] != row; });
    // A few equal rows are ordinary, and not worth a word.
    if (4 * copies > rows.size()) {
        split.warnings.push_back(
            {"equal-rows",
             fmt::format("{} of the {} rows repeat the inputs of an earlier row, so equal rows are kept "
                         "on one side of the split. ",
                         copies, rows.size()),
             {},
             Remedy{"To split them like other rows", "equal-rows", "apart"}});
    }

    RowList leaders = originals;
    if (split.kind == SplitKind::Group) {
        const Column& column = table.columns[resolveColumn(table, options.groupColumn)];
        const std::vector<RowList> groups = groupRows(rows, column, originals);
        for (const RowList& group : groups) {
            for (const std::uint32_t row : group)
                leaders[row] = group.front();
        }
        splitByGroup(split, groups, heldOutCount(rows.size(), options.holdout), column, random);
    } else if (split.kind == SplitKind::Last) {
        splitAtEnd(split, log ? log->oldestFirst : rows, originals, options.holdout);
    } else {
        splitAtRandom(split, rows, originals, options.holdout, classes, random);
    }
    addCopies(split, rows, originals);
    if (split.kind != SplitKind::Last && !earlierPlaces.empty())
        keepEarlierPlaces(split, leaders, earlierPlaces);
    random.shuffle(split.training);
    std::ranges::sort(split.heldOut);
    return split;
}

} // namespace lehr
