#include "core/data/roles.h"

#include "core/data/doubts.h"
#include "core/data/suspicion.h"
#include "core/data/target_copies.h"
#include "core/data/text.h"
#include "core/data/time_order.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace lehr {
namespace {

/// Why a column is of little use, from the mildest reason to the gravest.
enum class Flaw { None, Clock, Groups, Identifier, TargetCopy, MostlyMissing, Constant, ManyLevels, FreeText, Empty };

std::string flawText(Flaw flaw)
{
    constexpr std::array texts{"",
                               "",
                               "it names the groups of the split",
                               "it is an identifier",
                               "it is a copy of the target",
                               "it is mostly missing",
                               "it never changes",
                               "it has over 1000 different values, which only an automatic model can use",
                               "it is free text",
                               "it is empty"};
    return texts.at(static_cast<std::size_t>(flaw));
}

Flaw findFlaw(const Table& table, std::size_t index, bool isCategorical)
{
    const Column& column = table.columns[index];
    if (index < table.image.pixels())
        return Flaw::None; // A picture keeps its blank margin.
    const auto isPresent = [](double value) { return !std::isnan(value); };
    const std::size_t present = std::ranges::count_if(column.values, isPresent);
    if (present == 0)
        return Flaw::Empty;
    if (present * 2 < column.values.size())
        return Flaw::MostlyMissing;
    const double first = *std::ranges::find_if(column.values, isPresent);
    if (std::ranges::all_of(column.values, [&](double value) { return value == first || !isPresent(value); }))
        return Flaw::Constant;
    if (isCategorical)
        return Flaw::None;
    if (column.type == ColumnType::Text)
        return Flaw::FreeText;
    if (column.hasLabels() && column.labels.size() > maximumLevels)
        return Flaw::ManyLevels;
    return isNamedAsIdentifier(table, index) ? Flaw::Identifier : Flaw::None;
}

std::vector<bool> defaultTargets(const Table& table, const std::vector<Flaw>& flaws, const std::vector<bool>& taken)
{
    std::vector<bool> targets(flaws.size());
    if (table.image.pixels() == flaws.size())
        throw InputError(fmt::format("{} holds images without labels. Give its label file too.", table.name));
    std::vector<std::size_t> free;
    for (std::size_t index = 0; index < flaws.size(); ++index) {
        if (taken[index] || flaws[index] == Flaw::Empty)
            continue;
        free.push_back(index);
        targets[index] = index + table.declaredTargets >= flaws.size();
    }
    if (std::ranges::count(targets, true) > 0)
        return targets;
    if (free.empty())
        throw InputError(fmt::format("{} has no column left to predict.", table.name));

    // A lone usable column is the input if something could follow from it, as in "t, y" with y constant.
    const auto usableCount = std::ranges::count(flaws, Flaw::None);
    const auto last = std::find_if(free.rbegin(), free.rend(), [&](std::size_t index) {
        if (isClock(table.columns[index]) || flaws[index] == Flaw::Clock)
            return false;
        return flaws[index] == Flaw::None
               || (usableCount < 2 && flaws[index] != Flaw::FreeText && flaws[index] != Flaw::ManyLevels);
    });
    targets[last == free.rend() ? free.back() : *last] = true;
    return targets;
}

void findTargetCopies(const Table& table, const std::vector<bool>& targets, const std::vector<bool>& categorical,
                      std::vector<Flaw>& flaws)
{
    RowList rows(table.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    for (std::size_t target = 0; target < targets.size(); ++target) {
        if (!targets[target])
            continue;
        const Column& column = table.columns[target];
        const bool hasClasses = categorical[target] || column.hasLabels() || isTwoValued(column, rows);
        for (std::size_t index = table.image.pixels(); index < flaws.size(); ++index) {
            if (!targets[index] && flaws[index] == Flaw::None && copiesTarget(table.columns[index], column, hasClasses))
                flaws[index] = Flaw::TargetCopy;
        }
    }
}

/// Takes back the least flawed columns if the defaults left no input at all.
void ensureAnInput(const Table& table, std::vector<ColumnUse>& uses, const std::vector<Flaw>& flaws)
{
    if (std::ranges::count(uses, Role::Input, &ColumnUse::role) > 0)
        return;
    Flaw mildest = Flaw::Empty;
    for (std::size_t index = 0; index < uses.size(); ++index) {
        if (!uses[index].reason.empty())
            mildest = std::min(mildest, flaws[index]);
    }
    if (mildest == Flaw::Empty) {
        throw InputError(fmt::format("{} has no column left as an input. It has {}, and needs an input and a target.",
                                     table.name, counted(uses.size(), "column")));
    }
    for (std::size_t index = 0; index < uses.size(); ++index) {
        if (!uses[index].reason.empty() && flaws[index] == mildest)
            uses[index] = {Role::Input};
    }
}

} // namespace

bool isTwoValued(const Column& column, const RowList& rows)
{
    std::set<double> distinct;
    for (auto row = rows.begin(); row != rows.end() && distinct.size() <= 2; ++row) {
        if (!std::isnan(column.values[*row]))
            distinct.insert(column.values[*row]);
    }
    return distinct.size() == 2 && rows.size() > 2;
}

std::vector<bool> namedColumns(const Table& table, const std::vector<std::string>& names)
{
    std::vector<bool> named(table.columns.size());
    const ColumnFinder finder(table);
    for (const std::string& name : names)
        named[finder.resolve(name)] = true;
    return named;
}

std::vector<ColumnUse> chooseRoles(const Table& table, const DataOptions& options, EncodingRules rules)
{
    const std::size_t count = table.columns.size();
    std::vector<bool> ignored = namedColumns(table, options.ignored);
    const std::size_t weights = options.rowWeights.empty() ? count : resolveColumn(table, options.rowWeights);
    if (weights < count)
        ignored[weights] = true;
    if (options.lags != 0 && !options.series.empty())
        ignored[resolveColumn(table, options.series)] = true;
    const std::vector<bool> kept = namedColumns(table, options.kept);
    const std::vector<bool> categorical = namedColumns(table, options.categorical);
    const std::size_t group = options.split == SplitKind::Group ? resolveColumn(table, options.groupColumn) : count;

    std::vector<Flaw> flaws(count);
    std::vector<bool> taken(count);
    for (std::size_t index = 0; index < count; ++index) {
        flaws[index] = findFlaw(table, index, categorical[index]);
        // Every held-out row would be of a category that training never saw.
        if (index == group && flaws[index] == Flaw::None && (categorical[index] || table.columns[index].hasLabels()))
            flaws[index] = Flaw::Groups;
        if (options.lags != 0 && tellsTime(table.columns[index]))
            flaws[index] = Flaw::Clock;
        taken[index] = ignored[index] || kept[index] || index == group;
    }
    const std::vector<bool> targets =
        options.targets.empty() ? defaultTargets(table, flaws, taken) : namedColumns(table, options.targets);

    for (std::size_t index = 0; (rules.isAutomatic || options.binds()) && index < count; ++index) {
        if (flaws[index] == Flaw::ManyLevels)
            flaws[index] = index == group                      ? Flaw::Groups
                           : isNamedAsIdentifier(table, index) ? Flaw::Identifier
                                                               : Flaw::None;
    }
    if (options.lags == 0) // What is known of earlier rows flatters nothing.
        findTargetCopies(table, targets, categorical, flaws);

    std::vector<ColumnUse> uses(count);
    for (std::size_t index = 0; index < count; ++index) {
        if (targets[index] && ignored[index]) {
            throw InputError(fmt::format("The column {} cannot be both a target and {}.",
                                         inQuotes(table.columns[index].name),
                                         index == weights ? "the row weights" : "ignored"));
        }
        if (targets[index])
            uses[index] = {Role::Target};
        else if (ignored[index] || (flaws[index] == Flaw::Clock && !kept[index]))
            uses[index] = {Role::Ignored};
        else if (flaws[index] == Flaw::Empty || (flaws[index] != Flaw::None && !kept[index]))
            uses[index] = {Role::Ignored, flawText(flaws[index]),
                           flaws[index] == Flaw::Identifier || flaws[index] == Flaw::TargetCopy};
    }
    refuseDoubts(table, uses, options.targets.empty());
    if (options.derived.empty() && options.lags == 0)
        ensureAnInput(table, uses, flaws);
    return uses;
}

std::vector<std::string> entriesOf(const Table& table, const std::vector<std::string>& list)
{
    const bool isNone =
        list == std::vector<std::string>{noColumns} && std::ranges::count(table.columns, noColumns, &Column::name) == 0;
    return isNone ? std::vector<std::string>() : list;
}

std::vector<double> periodsOf(const Table& table, const DataOptions& options)
{
    std::vector<double> periods(table.columns.size());
    for (const std::string& entry : entriesOf(table, options.cyclic)) {
        const std::string column = columnOfEntry(entry);
        const double period =
            labelNumber(trimmed(std::string_view(entry).substr(std::min(column.size() + 1, entry.size())))).value_or(0);
        if (period <= 0 || !std::isfinite(period)) {
            throw InputError(fmt::format("--cyclic takes a column and a period above 0, such as angle=360, not {}.",
                                         inQuotes(entry)));
        }
        periods[resolveColumn(table, column)] = period;
    }
    return periods;
}

} // namespace lehr
