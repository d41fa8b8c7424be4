#include "core/io/table/column_cells.h"

#include "core/data/levels.h"

#include <numeric>

namespace lehr {

std::size_t ColumnCells::count(CellKind first, CellKind last) const
{
    return std::accumulate(counts.begin() + static_cast<int>(first), counts.begin() + static_cast<int>(last) + 1,
                           std::size_t{0});
}

std::vector<ColumnCells::WordUse> ColumnCells::wordUses() const
{
    std::vector<WordUse> uses(words.size());
    for (const auto& [text, number] : words)
        uses[number].text = text;
    for (std::size_t row = 0; row < values.size() && !uses.empty(); ++row) {
        if (kinds[row] != CellKind::Word)
            continue;
        if (WordUse& use = uses[static_cast<std::size_t>(values[row])]; use.rows++ == 0)
            use.firstRow = row;
    }
    return uses;
}

double ColumnCells::numberOfWord(std::string_view text)
{
    auto word = words.find(text);
    if (word == words.end())
        word = words.emplace(text, words.size()).first;
    return static_cast<double>(word->second);
}

void ColumnCells::noteSpelling(double value, std::string_view text)
{
    const auto [spelling, isNew] = spellings.try_emplace(value, text);
    if (isNew || spelling->second == text)
        return;
    const auto plain = [&](std::string_view number) {
        return withoutZeroFraction(number.substr(value == 0 && number.starts_with('-') ? 1 : 0));
    };
    hasTwins |= plain(spelling->second) != plain(text);
}

void ColumnCells::addAny(Cell cell, std::string_view text)
{
    if (cell.kind == CellKind::Word || (keepsText && cell.isValue())) {
        cell = {CellKind::Word, numberOfWord(text)};
    } else if (cell.isTime()) {
        times.push_back(cell.time);
        wantsSpellings = false;
    } else if (cell.isValue()) {
        hasPercentages |= text.back() == '%';
        if (wantsSpellings)
            noteSpelling(cell.value, text);
        wantsSpellings = wantsSpellings && spellings.size() < mostSpellings;
    }
    if (counts[static_cast<std::size_t>(cell.kind)]++ == 0)
        firsts[static_cast<std::size_t>(cell.kind)] = {values.size(), std::string(text)};
    values.push_back(cell.value);
    kinds.push_back(cell.kind);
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
    if (wantsSpellings) {
        for (const auto& [value, text] : more.spellings)
            noteSpelling(value, text);
    }
    wantsSpellings = wantsSpellings && more.wantsSpellings && spellings.size() < mostSpellings;
    hasPercentages |= more.hasPercentages;
    hasTwins |= more.hasTwins;
    values.insert(values.end(), more.values.begin(), more.values.end());
    kinds.insert(kinds.end(), more.kinds.begin(), more.kinds.end());
    times.insert(times.end(), more.times.begin(), more.times.end());
}

void ColumnCells::replace(std::size_t row, const Cell& cell, std::string_view text)
{
    --counts[static_cast<std::size_t>(kinds[row])];
    const auto kind = static_cast<std::size_t>(cell.kind);
    if (counts[kind]++ == 0)
        firsts[kind] = {row, std::string(text)};
    values[row] = cell.kind == CellKind::Word ? numberOfWord(text) : cell.value;
    kinds[row] = cell.kind;
}

void ColumnCells::removeLast()
{
    --counts[static_cast<std::size_t>(kinds.back())];
    values.pop_back();
    kinds.pop_back();
}

} // namespace lehr
