#include "app/cli/text_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr::cli {
namespace {

std::size_t characterCount(const std::string& text)
{
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

} // namespace

std::string aligned(const TextTable& table)
{
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : table) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            widths[column] = std::max(widths[column], characterCount(row[column]));
    }
    std::string text;
    for (const std::vector<std::string>& row : table) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            line += fmt::format("{:{}}  ", row[column], widths[column]);
        // A name from a file must not break the line or steer the terminal.
        std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
        text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string numberCell(double value)
{
    return std::isnan(value) ? "-" : fmt::format("{:.6g}", value);
}

} // namespace lehr::cli
