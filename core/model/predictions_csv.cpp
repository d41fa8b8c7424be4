#include "core/model/predictions_csv.h"

#include "core/data/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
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
    if (predictions.distances)
        headings.emplace_back("distance_to_training");
    return headings;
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
    std::vector<std::string> headings = predictionHeadings(encoding, predictions);
    std::ranges::transform(headings, headings.begin(), csvTextCell);
    // Readers skip a blank line, so a lone empty cell is quoted.
    const std::string emptyLine = (headings.size() == 1 ? "\"\"" : std::string(headings.size() - 1, ',')) + '\n';

    std::string csv = fmt::format("{}\n", fmt::join(headings, ","));
    for (std::size_t row = 0; row < predictions.rowCount(); ++row) {
        if (!predictions.isPredicted(row)) {
            csv += emptyLine;
            continue;
        }
        if (encoding.task == Task::Classification)
            csv += csvTextCell(encoding.targets.front().levels[*predictions.classOf(row)]) + ',';
        fmt::format_to(std::back_inserter(csv), "{:.9g}", fmt::join(predictions.row(row), ","));
        if (predictions.distances)
            fmt::format_to(std::back_inserter(csv), ",{:.4g}", (*predictions.distances)[row]);
        csv += '\n';
    }
    return csv;
}

} // namespace lehr
