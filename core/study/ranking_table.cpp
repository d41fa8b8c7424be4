#include "core/study/ranking_table.h"

#include "core/study/study_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

using TableCells = std::vector<std::vector<std::string>>;

TableCells crossedCells(const Study& study, const std::vector<MeanRank>& ranks)
{
    TableCells cells{{"#", "Entry", "Mean rank"}};
    for (const auto& [name, rank] : ranks)
        cells.push_back({std::to_string(cells.size()), name, fmt::format("{:.2f}", rank)});
    for (std::size_t index = 0; index < study.partCount(); ++index) {
        const Study& part = study.part(index);
        cells.front().push_back(part.label);
        for (const EntryStanding& standing : rankEntries(part)) {
            const auto place = std::ranges::find(ranks, part.entries[standing.entry].name, &MeanRank::name);
            if (place != ranks.end())
                cells[place - ranks.begin() + 1].push_back(threeDigits(standing.validation.median));
        }
    }
    return cells;
}

std::string latexText(std::string_view text)
{
    constexpr std::string_view named = "\\^~<>|";
    constexpr std::array names{"backslash", "asciicircum", "asciitilde", "less", "greater", "bar"};
    std::string escaped;
    for (const char character : text) {
        if (const std::size_t place = named.find(character); place != std::string_view::npos)
            escaped += fmt::format("\\text{}{{}}", names.at(place));
        else if (std::string_view("#$%&_{}").find(character) != std::string_view::npos)
            escaped += {'\\', character};
        else
            escaped += character == '\n' ? ' ' : character;
    }
    return escaped;
}

std::string markdownText(std::string_view text)
{
    std::string escaped;
    for (const char character : text) {
        if (std::string_view("\\`*_[]<>|&~$").find(character) != std::string_view::npos)
            escaped += '\\';
        escaped += character == '\n' ? ' ' : character;
    }
    return escaped;
}

std::string joinedCells(std::vector<std::string> row, std::string (*escape)(std::string_view), std::string_view between)
{
    std::ranges::transform(row, row.begin(), escape);
    return fmt::format("{}", fmt::join(row, between));
}

} // namespace

TableCells rankingCells(const Study& study)
{
    if (const std::vector<MeanRank> ranks = meanRanks(study); !ranks.empty())
        return crossedCells(study, ranks);
    TableCells cells{{"#", "Entry", "Median " + errorName(study), "95% interval", "Held out", "Tied with"}};
    for (const EntryStanding& standing : rankEntries(study)) {
        cells.push_back(
            {std::to_string(cells.size()), study.entries[standing.entry].name,
             standing.succeeded == 0 && standing.failed > 0 ? "failed" : threeDigits(standing.validation.median),
             intervalText(standing.interval), threeDigits(standing.heldOut.median), placesText(standing.tiedWith)});
    }
    return cells;
}

std::string rankingLatex(const Study& study)
{
    const TableCells cells = rankingCells(study);
    std::string text = fmt::format("% {}. Needs \\usepackage{{booktabs}}.\n\\begin{{tabular}}{{rl{}}}\n\\toprule\n",
                                   rulesText(study), std::string(cells.front().size() - 2, 'r'));
    for (const auto& row : cells)
        text += joinedCells(row, latexText, " & ") + (&row == &cells.front() ? " \\\\\n\\midrule\n" : " \\\\\n");
    return text + "\\bottomrule\n\\end{tabular}\n";
}

std::string rankingMarkdown(const Study& study)
{
    const TableCells cells = rankingCells(study);
    std::string text;
    for (const auto& row : cells) {
        text += fmt::format("| {} |\n", joinedCells(row, markdownText, " | "));
        if (&row == &cells.front())
            text += fmt::format("|{}|\n", fmt::join(std::vector<std::string>(row.size(), "---"), "|"));
    }
    return text;
}

} // namespace lehr
