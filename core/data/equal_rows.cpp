#include "core/data/equal_rows.h"

#include "core/data/fingerprint.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace lehr {
namespace {

/// By hashes of 64 bits. Were two to collide, two more rows would stay together, which does no harm.
std::vector<std::pair<std::uint64_t, std::uint32_t>>
sortedByContent(const Table& table, std::span<const ColumnUse> uses, const RowList& rows)
{
    std::vector<std::pair<std::uint64_t, std::uint32_t>> hashed;
    hashed.reserve(rows.size());
    for (const std::uint32_t row : rows)
        hashed.emplace_back(0, row);
    for (std::size_t index = 0; index < uses.size(); ++index) {
        if (uses[index].role == Role::Ignored)
            continue;
        for (auto& [hash, row] : hashed)
            hash = hashWith(hash, hashOf(table.columns[index].values[row]));
    }
    std::ranges::sort(hashed);
    return hashed;
}

/// Keeps those of `repeated` that would seldom come twice if each column were drawn by itself.
void dropChanceRepeats(RowList& repeated, const Table& table, std::span<const ColumnUse> uses, const RowList& rows)
{
    constexpr std::size_t mostSettings = 12;
    const auto rowCount = static_cast<double>(rows.size());
    std::vector<double> expected(repeated.size(), rowCount);
    for (std::size_t index = 0; index < uses.size() && std::ranges::max(expected) >= 1; ++index) {
        if (uses[index].role == Role::Ignored)
            continue;
        const std::vector<double>& values = table.columns[index].values;
        std::unordered_map<std::uint64_t, double> counts;
        bool hasFractions = false;
        for (const std::uint32_t row : rows) {
            ++counts[hashOf(values[row])];
            hasFractions |= values[row] > std::floor(values[row]);
            if (hasFractions && counts.size() > mostSettings)
                return; // A measurement does not repeat by chance.
        }
        for (std::size_t place = 0; place < repeated.size(); ++place)
            expected[place] *= counts[hashOf(values[repeated[place]])] / rowCount;
    }
    RowList copied;
    for (std::size_t place = 0; place < repeated.size(); ++place) {
        if (expected[place] < 1)
            copied.push_back(repeated[place]);
    }
    repeated = std::move(copied);
}

} // namespace

RowList findOriginals(const Table& table, std::span<const ColumnUse> uses, const RowList& rows)
{
    RowList originals(table.rowCount());
    std::iota(originals.begin(), originals.end(), 0);
    RowList repeated;
    const auto hashed = sortedByContent(table, uses, rows);
    for (std::size_t index = 1; index < hashed.size(); ++index) {
        if (hashed[index].first != hashed[index - 1].first)
            continue;
        const std::uint32_t original = originals[hashed[index].second] = originals[hashed[index - 1].second];
        if (repeated.empty() || repeated.back() != original)
            repeated.push_back(original);
    }
    if (repeated.empty())
        return originals;

    dropChanceRepeats(repeated, table, uses, rows);
    std::ranges::sort(repeated);
    for (const std::uint32_t row : rows)
        originals[row] = std::ranges::binary_search(repeated, originals[row]) ? originals[row] : row;
    return originals;
}

} // namespace lehr
