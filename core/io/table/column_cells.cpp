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
        if (spellings.size() < mostSpellings)
            spellings.try_emplace(cell.value, text);
        if (cell.kind == CellKind::EitherOrder)
            daysToOtherOrder.push_back(cell.daysToOtherOrder);
    }
    if (count(cell.kind) == 0)
        firsts[static_cast<std::size_t>(cell.kind)] = {values.size(), std::string(text)};
    return cell.value;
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
