#pragma once

#include "core/io/table/cell.h"

#include <array>
#include <bit>
#include <string>
#include <unordered_map>
#include <vector>

namespace lehr {

/// A column as it is read, before it is known what type it has and how its file writes numbers and dates.
struct ColumnCells {
    struct TextHash {
        using is_transparent = void; // NOLINT(readability-identifier-naming): the standard's name.
        std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
    };
    /// std::hash<double> goes through the bytes, and is a large part of the cost of a cell.
    struct BitsHash {
        std::size_t operator()(double value) const noexcept { return std::bit_cast<std::uint64_t>(value + 0.0); }
    };
    /// The first cell of a kind.
    struct Instance {
        std::size_t row = 0;
        std::string text;
    };

    std::vector<double> values; // For a word, its number in `words`.
    std::vector<CellKind> kinds;
    std::vector<TimeParts> times; // One for each time.
    std::unordered_map<std::string, std::size_t, TextHash, std::equal_to<>> words;
    std::unordered_map<double, std::string, BitsHash> spellings; // Of the first few different numbers.
    std::array<std::size_t, cellKindCount> counts{};
    std::array<Instance, cellKindCount> firsts;
    bool wantsSpellings = true; // Until there are mostSpellings.
    bool keepsText = false;     // Every cell is taken as a word.
    bool hasPercentages = false;
    bool hasTwins = false; // Two of those numbers are equal, and differ as labels: 1.1 and 1.10.

    static constexpr std::size_t mostSpellings = 256;

    [[nodiscard]] std::size_t count(CellKind kind) const { return counts[static_cast<std::size_t>(kind)]; }
    [[nodiscard]] std::size_t count(CellKind first, CellKind last) const;
    [[nodiscard]] std::size_t numberCount() const { return count(CellKind::Unmarked, CellKind::CommaOrThousands); }
    [[nodiscard]] std::size_t timeCount() const { return count(CellKind::Time, CellKind::ShortDate); }
    [[nodiscard]] const Instance& first(CellKind kind) const { return firsts[static_cast<std::size_t>(kind)]; }

    /// One of `words`, and where it stands.
    struct WordUse {
        std::string_view text;
        std::size_t rows = 0;
        std::size_t firstRow = 0;
    };
    /// By their numbers.
    [[nodiscard]] std::vector<WordUse> wordUses() const;

    [[gnu::always_inline]] void add(const Cell& cell, std::string_view text)
    {
        if (!cell.isValue() || count(cell.kind) == 0 || wantsSpellings || text.back() == '%')
            return addAny(cell, text);
        if (cell.isTime())
            times.push_back(cell.time);
        values.push_back(cell.value);
        kinds.push_back(cell.kind);
        ++counts[static_cast<std::size_t>(cell.kind)];
    }

    /// As if each of their cells had been added.
    void append(ColumnCells more);
    /// Turns a cell into a number or a word, as if it had been read so. It leaves `times` as it is.
    void replace(std::size_t row, const Cell& cell, std::string_view text);
    void removeLast();

private:
    void addAny(Cell cell, std::string_view text);
    double numberOfWord(std::string_view text);
    void noteSpelling(double value, std::string_view text);
};

} // namespace lehr
