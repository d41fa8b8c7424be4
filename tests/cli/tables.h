#pragma once

#include "core/data/random_sequence.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <sstream>
#include <string>
#include <vector>

namespace lehr::test {

inline double normal(RandomSequence& random)
{
    const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
    return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

/// CSV text, with a line from each call of `makeLine`.
inline std::string csvOf(const std::string& header, int rows, std::uint64_t seed,
                         const std::function<std::string(RandomSequence&)>& makeLine)
{
    RandomSequence random(seed);
    std::string text = header + '\n';
    for (int row = 0; row < rows; ++row)
        text += makeLine(random) + '\n';
    return text;
}

/// The cells of CSV text that has no quotes, by their column's name.
struct Columns {
    explicit Columns(const std::string& csv)
    {
        std::istringstream lines(csv);
        for (std::string line; std::getline(lines, line);) {
            std::istringstream parts(line + ',');
            const bool isHeader = names.empty();
            std::size_t index = 0;
            for (std::string cell; std::getline(parts, cell, ','); ++index)
                (isHeader ? names : cells[names.at(index)]).push_back(cell);
        }
    }

    /// NaN for an empty cell.
    [[nodiscard]] std::vector<double> numbers(const std::string& name) const
    {
        std::vector<double> values;
        for (const std::string& cell : cells.at(name))
            values.push_back(cell.empty() || cell == "\"\"" ? std::nan("") : std::stod(cell));
        return values;
    }

    std::vector<std::string> names;
    std::map<std::string, std::vector<std::string>> cells;
};

} // namespace lehr::test
