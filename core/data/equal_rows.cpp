#include "core/data/equal_rows.h"

#include "core/data/fingerprint.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace lehr {
namespace {

using ColumnList = std::vector<const Column*>;

/// By hashes of 64 bits. Were two to collide, two more rows would stay together, which does no harm.
std::vector<RowList> findEqualRows(const ColumnList& columns, const RowList& rows)
{
    std::vector<std::pair<std::uint64_t, std::uint32_t>> hashed;
    hashed.reserve(rows.size());
    for (const std::uint32_t row : rows)
        hashed.emplace_back(0, row);
    for (const Column* column : columns) {
        for (auto& [hash, row] : hashed)
            hash = hashWith(hash, hashOf(column->values[row]));
    }
    std::ranges::sort(hashed);
    std::vector<RowList> groups;
    for (std::size_t index = 1; index < hashed.size(); ++index) {
        if (hashed[index].first != hashed[index - 1].first)
            continue;
        if (groups.empty() || groups.back().back() != hashed[index - 1].second)
            groups.push_back({hashed[index - 1].second});
        groups.back().push_back(hashed[index].second);
    }
    return groups;
}

/// How often the rows of each group would come if each column were drawn by itself.
struct Chance {
    Chance(const std::vector<RowList>& groups, const ColumnList& columns, const RowList& rows)
        : expected(groups.size(), static_cast<double>(rows.size()))
    {
        constexpr std::size_t mostSettings = 12;
        constexpr double negligible = 0.1;
        for (const Column* column : columns) {
            if (groups.empty() || std::ranges::max(expected) < negligible)
                return;
            std::unordered_map<std::uint64_t, double> counts;
            bool hasFractions = false;
            for (const std::uint32_t row : rows) {
                ++counts[hashOf(column->values[row])];
                hasFractions |= column->values[row] > std::floor(column->values[row]);
            }
            hasMeasurement |= hasFractions && counts.size() > mostSettings;
            for (std::size_t group = 0; group < groups.size(); ++group)
                expected[group] *= counts[hashOf(column->values[groups[group][0]])] / static_cast<double>(rows.size());
        }
    }

    std::vector<double> expected;
    bool hasMeasurement = false; // A whole row that holds one does not repeat by chance.
};

} // namespace

RowList findOriginals(const Table& table, std::span<const ColumnUse> uses, const RowList& rows, bool joinsReplicates)
{
    RowList originals(table.rowCount());
    std::iota(originals.begin(), originals.end(), 0);
    ColumnList inputs;
    ColumnList used;
    for (std::size_t index = 0; index < uses.size(); ++index) {
        if (uses[index].role != Role::Ignored)
            used.push_back(&table.columns[index]);
        if (uses[index].role == Role::Input)
            inputs.push_back(&table.columns[index]);
    }
    const auto join = [&](const RowList& group) {
        for (const std::uint32_t row : group)
            originals[row] = group.front();
    };
    const std::vector<RowList> replicates = findEqualRows(inputs, rows);
    const std::vector<RowList> copies = findEqualRows(used, replicates.empty() ? RowList() : rows);
    const Chance ofCopies(copies, used, rows);
    for (std::size_t group = 0; group < copies.size(); ++group) {
        if (ofCopies.hasMeasurement || ofCopies.expected[group] < 1)
            join(copies[group]);
    }
    if (!joinsReplicates)
        return originals;
    const Chance ofReplicates(replicates, inputs, rows);
    for (std::size_t group = 0; group < replicates.size(); ++group) {
        if (10 * ofReplicates.expected[group] < static_cast<double>(replicates[group].size()))
            join(replicates[group]);
    }
    return originals;
}

} // namespace lehr
