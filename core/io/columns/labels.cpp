#include "core/io/columns/labels.h"

#include "core/data/add_columns.h"
#include "core/data/levels.h"
#include "core/io/columns/near_numbers.h"
#include "core/io/columns/spellings.h"
#include "core/io/table/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lehr {
namespace {

using LabelUses = std::vector<ColumnCells::WordUse>;

void turnNumbersIntoWords(ColumnCells& cells)
{
    for (std::size_t row = 0; row < cells.values.size() && cells.numberCount() > 0; ++row) {
        if (cells.kinds[row] >= CellKind::Unmarked)
            cells.replace(row, {CellKind::Word}, cells.spellings.at(cells.values[row]));
    }
}

/// Among "EU" and "SA" it is North America, and among "MALE" and "FEMALE" it is missing.
bool isNaALabel(const ColumnReading& reading, const LabelUses& words)
{
    if (reading.feature)
        return std::ranges::count(reading.feature->levels, "NA") > 0;
    bool hasTwoLetterCode = false;
    for (const auto& [text, rows, firstRow] : words) {
        if (meansMissing(text))
            continue;
        if (std::ranges::any_of(text, [](char c) { return c < 'A' || c > 'Z'; }))
            return false;
        hasTwoLetterCode |= text.size() == 2 && !isAmong(text, {"NO", "OK", "ON", "NG", "UP"});
    }
    return hasTwoLetterCode;
}

/// Empty for those that mean a missing value.
std::vector<std::string> cleanLabels(const ColumnReading& reading, const LabelUses& words)
{
    const bool hasNa = reading.cells.words.contains("NA") && !reading.isNamedMissing("NA");
    const bool keepsNa = hasNa && isNaALabel(reading, words);
    if (keepsNa && !reading.feature) {
        reading.warn("na-label",
                     fmt::format("In {}, \"NA\" is spelt like the other labels, and was read as one.", reading.name()),
                     Remedy{"If it means a missing value", "missing-value", "NA"});
    } else if (hasNa && !keepsNa) {
        reading.column.notation.missingValues.emplace_back("NA");
    }
    std::vector<std::string> labels;
    labels.reserve(words.size());
    for (const auto& [text, rows, firstRow] : words) {
        const bool isMissing = (meansMissing(text) && !(keepsNa && text == "NA"))
                               || (text != keepEveryNumber && reading.isNamedMissing(text));
        labels.push_back(isMissing || rows == 0 ? std::string() : cleanLabel(text));
    }
    return labels;
}

/// Fills in the column's labels, and returns each row's index among them.
std::vector<double> indexLabels(Column& column, const ColumnCells& cells, std::vector<std::string> labelOfWord)
{
    std::vector<std::size_t> order(labelOfWord.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t word) -> const std::string& { return labelOfWord[word]; });
    std::vector<double> indices(order.size(), std::nan(""));
    for (const std::size_t word : order) {
        if (labelOfWord[word].empty())
            continue;
        if (column.labels.empty() || column.labels.back() != labelOfWord[word])
            column.labels.push_back(std::move(labelOfWord[word]));
        indices[word] = static_cast<double>(column.labels.size() - 1);
    }
    std::vector<double> values(cells.values.size());
    for (std::size_t row = 0; row < values.size(); ++row)
        values[row] =
            cells.kinds[row] == CellKind::Word ? indices[static_cast<std::size_t>(cells.values[row])] : std::nan("");
    return values;
}

void checkLabelsDecoded(const ColumnReading& reading, const LabelUses& words)
{
    const auto damaged = std::ranges::find_if(
        words, [](const auto& word) { return word.text.find("\uFFFD") != std::string_view::npos; });
    if (damaged != words.end()) {
        reading.doubt(fmt::format("In {}, the label {} has bytes that could not be decoded, so different labels may "
                                  "have become one. Name the file's encoding, as in --encoding windows-1252.",
                                  reading.name(), reading.quote(damaged->text, damaged->firstRow)));
    }
}

} // namespace

bool lacksTextOfValues(const ColumnCells& cells)
{
    return cells.timeCount() > 0 || (cells.numberCount() > 0 && (cells.hasTwins || !cells.wantsSpellings));
}

void makeLabels(const ColumnReading& reading)
{
    Column& column = reading.column;
    ColumnCells& cells = reading.cells;
    turnNumbersIntoWords(cells);
    const LabelUses words = cells.wordUses();
    std::vector<std::string> labels = cleanLabels(reading, words);
    std::size_t present = 0;
    for (std::size_t word = 0; word < words.size(); ++word)
        present += labels[word].empty() ? 0 : words[word].rows;

    // A model matches each label to its levels by itself, and very many labels are free text however they merge.
    const bool mayMerge = !reading.feature && labels.size() <= 10 * maximumLevels;
    const std::vector<std::string> notes =
        mayMerge ? mergeSpellings(reading, words, labels) : std::vector<std::string>();
    column.values = indexLabels(column, cells, std::move(labels));
    column.type = present == 0                                                    ? ColumnType::Empty
                  : !reading.feature && isFreeText(column.labels.size(), present) ? ColumnType::Text
                                                                                  : ColumnType::Category;
    if (column.type == ColumnType::Category) {
        checkLabelsDecoded(reading, words);
        for (const std::string& note : notes)
            reading.warn("similar-labels", note);
    }
    if (!reading.feature)
        checkLabelsAreNoNumbers(reading, words);
}

void addLabelsToNumbers(Column& column, const ColumnCells& text)
{
    std::vector<std::string> labels;
    for (const ColumnCells::WordUse& word : text.wordUses())
        labels.emplace_back(std::isnan(column.values[word.firstRow]) ? "" : cleanLabel(withoutZeroFraction(word.text)));
    if (labels.size() > 2 * maximumLevels)
        return;
    column.speltAs = indexLabels(column, text, std::move(labels));
}

} // namespace lehr
