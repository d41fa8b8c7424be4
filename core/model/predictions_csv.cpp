#include "core/model/predictions_csv.h"

#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <ranges>
#include <vector>

namespace lehr {

std::vector<std::string> predictionHeadings(const Encoding& encoding, const Predictions& predictions)
{
    std::vector<std::string> headings;
    for (const Feature& target : encoding.targets) {
        headings.push_back(target.name);
        for (const std::string& level : target.levels)
            headings.push_back(target.name + ':' + level);
    }
    for (const Feature& target : encoding.targets) {
        if (predictions.ends)
            headings.insert(headings.end(), {target.name + ":low", target.name + ":high"});
        if (predictions.leastInSet)
            headings.push_back(target.name + ":set");
    }
    if (predictions.areOutside)
        headings.emplace_back("outside");
    if (predictions.distances)
        headings.emplace_back("distance_to_training");
    for (const auto& [name, cells] : predictions.carried | std::views::reverse)
        headings.insert(headings.begin(), std::ranges::count(headings, name) > 0 ? name + ":given" : name);
    return headings;
}

std::vector<std::string> predictionCells(const Encoding& encoding, const Predictions& predictions, std::size_t row,
                                         int digits)
{
    std::vector<std::string> cells;
    cells.reserve(predictions.carried.size() + 3 * predictions.width + 3);
    for (const auto& [name, texts] : predictions.carried)
        cells.push_back(texts[row]);
    if (!predictions.isPredicted(row))
        return cells;
    const std::vector<std::string>& levels = encoding.targets.front().levels;
    const auto addNumber = [&](double value) { cells.push_back(fmt::format("{:.{}g}", value, digits)); };
    if (encoding.task == Task::Classification)
        cells.push_back(levels[*predictions.classOf(row)]);
    std::ranges::for_each(predictions.row(row), addNumber);
    if (predictions.ends)
        std::ranges::for_each(std::span(*predictions.ends).subspan(2 * row * predictions.width, 2 * predictions.width),
                              addNumber);
    if (predictions.leastInSet) {
        std::string& set = cells.emplace_back();
        for (const std::size_t level : predictions.setOf(row))
            set += (set.empty() ? "" : "|") + levels[level];
    }
    if (predictions.areOutside)
        cells.emplace_back((*predictions.areOutside)[row] ? "1" : "0");
    if (predictions.distances)
        cells.push_back(fmt::format("{:.4g}", (*predictions.distances)[row]));
    return cells;
}

std::string csvTextCell(std::string_view text)
{
    // A class such as -1 is a number, which a spreadsheet does not run and a script expects to see unchanged.
    const bool looksLikeFormula = trimmed(text).find_first_of("=+-@") == 0 && !labelNumber(text);
    const bool needsQuotes = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    std::string cell = needsQuotes ? "\"" : "";
    if (looksLikeFormula)
        cell += '\'';
    for (const char character : text)
        cell.append(character == '"' ? 2 : 1, character);
    return needsQuotes ? cell + '"' : cell;
}

std::string predictionsCsv(const Encoding& encoding, const Predictions& predictions)
{
    const std::vector<std::string> headings = predictionHeadings(encoding, predictions);
    std::string csv = csvLine(headings);
    for (std::size_t row = 0; row < predictions.rowCount(); ++row) {
        std::vector<std::string> cells = predictionCells(encoding, predictions, row, 9);
        cells.resize(headings.size());
        csv += csvLine(cells);
    }
    return csv;
}

std::string csvLine(std::span<const std::string> cells)
{
    std::string line;
    for (const std::string& cell : cells)
        line += csvTextCell(cell) + ',';
    line.pop_back();
    return (line.empty() ? "\"\"" : line) + '\n'; // Readers skip a blank line, so a lone empty cell is quoted.
}

} // namespace lehr
