#include "core/io/table/labels.h"

#include "core/data/text.h"
#include "core/io/table/vocabulary.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

namespace lehr {
namespace {

/// The numbers and times among labels are labels too.
void turnValuesIntoWords(ColumnCells& cells)
{
    const Column numbers{.type = ColumnType::Number};
    const Column times{.type = ColumnType::Time};
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        const Cell cell{cells.kinds[row], cells.values[row]};
        if (!cell.isValue())
            continue;
        const auto spelling = cells.spellings.find(cell.value);
        std::string text =
            spelling != cells.spellings.end() ? spelling->second : (cell.isTime() ? times : numbers).text(cell.value);
        cells.values[row] =
            static_cast<double>(cells.words.try_emplace(std::move(text), cells.words.size()).first->second);
        cells.kinds[row] = CellKind::Word;
    }
}

/// Gives labels that differ only by case or Unicode form the commonest of their spellings.
void mergeSpellings(std::vector<std::string>& labels, const std::vector<std::size_t>& counts)
{
    std::map<std::string, std::vector<std::size_t>> alike;
    for (std::size_t word = 0; word < labels.size(); ++word)
        alike[matchKey(labels[word])].push_back(word);
    for (const auto& [key, words] : alike) {
        const std::string commonest =
            labels[std::ranges::max(words, {}, [&](std::size_t word) { return counts[word]; })];
        for (const std::size_t word : words)
            labels[word] = commonest;
    }
}

bool isFreeText(std::size_t distinct, std::size_t present)
{
    return distinct > maximumLevels || (distinct > 20 && distinct * 2 > present)
           || (distinct > 5 && distinct * 10 > present * 9);
}

} // namespace

void makeLabels(Column& column, ColumnCells cells)
{
    turnValuesIntoWords(cells);
    std::vector<std::size_t> counts(cells.words.size());
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        if (cells.kinds[row] == CellKind::Word)
            ++counts[static_cast<std::size_t>(cells.values[row])];
    }
    std::vector<std::string> labels(cells.words.size());
    for (const auto& [text, word] : cells.words)
        labels[word] = meansMissing(text) || counts[word] == 0 ? std::string() : cleanLabel(text);
    cells.words = {};
    if (labels.size() <= 10 * maximumLevels) // More are free text however they merge.
        mergeSpellings(labels, counts);

    std::vector<std::size_t> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t word) -> const std::string& { return labels[word]; });
    constexpr double missing = std::numeric_limits<double>::quiet_NaN();
    std::vector<double> indices(labels.size(), missing);
    std::size_t present = 0;
    for (const std::size_t word : order) {
        if (labels[word].empty())
            continue;
        if (column.labels.empty() || column.labels.back() != labels[word])
            column.labels.push_back(std::move(labels[word]));
        indices[word] = static_cast<double>(column.labels.size() - 1);
        present += counts[word];
    }
    for (std::size_t row = 0; row < cells.values.size(); ++row)
        cells.values[row] =
            cells.kinds[row] == CellKind::Word ? indices[static_cast<std::size_t>(cells.values[row])] : missing;

    column.values = std::move(cells.values);
    column.type = present == 0                                ? ColumnType::Empty
                  : isFreeText(column.labels.size(), present) ? ColumnType::Text
                                                              : ColumnType::Category;
}

} // namespace lehr
