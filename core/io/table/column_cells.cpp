#include "core/io/table/column_cells.h"

#include <numeric>

namespace lehr {

std::size_t ColumnCells::count(CellKind first, CellKind last) const
{
    return std::accumulate(counts.begin() + static_cast<int>(first), counts.begin() + static_cast<int>(last) + 1,
                           std::size_t{0});
}

double ColumnCells::note(Cell cell, std::string_view text)
{
    if (cell.kind == CellKind::Word) {
        auto word = words.find(text);
        if (word == words.end())
            word = words.emplace(text, words.size()).first;
        cell.value = static_cast<double>(word->second);
    } else if (cell.isValue()) {
        hasPercentages |= text.back() == '%';
        if (wantsSpellings && spellings.try_emplace(cell.value, text).second)
            wantsSpellings = spellings.size() < mostSpellings;
        if (cell.kind == CellKind::EitherOrder)
            daysToOtherOrder.push_back(cell.daysToOtherOrder);
    }
    if (count(cell.kind) == 0)
        firsts[static_cast<std::size_t>(cell.kind)] = {values.size(), std::string(text)};
    return cell.value;
}

void ColumnCells::append(ColumnCells more)
{
    std::vector<decltype(words)::node_type> nodes(more.words.size());
    while (!more.words.empty()) {
        auto node = more.words.extract(more.words.begin());
        nodes[node.mapped()] = std::move(node);
    }
    std::vector<double> numbers; // Here, of the words there.
    numbers.reserve(nodes.size());
    for (auto& node : nodes) {
        node.mapped() = words.size();
        numbers.push_back(static_cast<double>(words.insert(std::move(node)).position->second));
    }
    for (std::size_t row = 0; row < more.values.size() && !numbers.empty(); ++row) {
        if (more.kinds[row] == CellKind::Word)
            more.values[row] = numbers[static_cast<std::size_t>(more.values[row])];
    }

    for (std::size_t kind = 0; kind < cellKindCount; ++kind) {
        if (counts[kind] == 0 && more.counts[kind] > 0)
            firsts[kind] = {values.size() + more.firsts[kind].row, std::move(more.firsts[kind].text)};
        counts[kind] += more.counts[kind];
    }
    if (wantsSpellings)
        spellings.merge(more.spellings);
    wantsSpellings = spellings.size() < mostSpellings;
    hasPercentages |= more.hasPercentages;
    values.insert(values.end(), more.values.begin(), more.values.end());
    kinds.insert(kinds.end(), more.kinds.begin(), more.kinds.end());
    daysToOtherOrder.insert(daysToOtherOrder.end(), more.daysToOtherOrder.begin(), more.daysToOtherOrder.end());
}

void ColumnCells::replace(std::size_t row, const Cell& cell, std::string_view text)
{
    --counts[static_cast<std::size_t>(kinds[row])];
    const auto kind = static_cast<std::size_t>(cell.kind);
    if (counts[kind]++ == 0)
        firsts[kind] = {row, std::string(text)};
    values[row] = cell.value;
    kinds[row] = cell.kind;
}

void ColumnCells::removeLast()
{
    --counts[static_cast<std::size_t>(kinds.back())];
    values.pop_back();
    kinds.pop_back();
}

} // namespace lehr
