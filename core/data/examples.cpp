#include "core/data/examples.h"

#include "core/data/random_sequence.h"
#include "core/data/text.h"

#include <lehr/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <set>

namespace lehr {
namespace {

Table emptyTable(std::string name, std::initializer_list<const char*> columnNames)
{
    Table table{.name = std::move(name)};
    for (const char* columnName : columnNames)
        table.columns.push_back({.name = columnName});
    return table;
}

void appendRow(Table& table, std::initializer_list<double> values)
{
    auto column = table.columns.begin();
    for (const double value : values)
        (column++)->values.push_back(value);
}

Table sqrtTable()
{
    Table table = emptyTable("sqrt", {"x", "y"});
    for (int i = 0; i < 256; ++i)
        appendRow(table, {i / 256.0, std::sqrt(i / 256.0)});
    return table;
}

Table orTable()
{
    Table table = emptyTable("or", {"a", "b", "y"});
    for (int i = 0; i < 32; ++i) {
        for (int j = 0; j < 32; ++j)
            appendRow(table, {i / 32.0, j / 32.0, i >= 16 || j >= 16 ? 1.0 : 0.0});
    }
    return table;
}

Table sortTable()
{
    Table table = emptyTable("sort", {"a", "b", "c", "low", "middle", "high"});
    RandomSequence random(1);
    for (int i = 0; i < 4000; ++i) {
        const std::array drawn{random.uniform(), random.uniform(), random.uniform()};
        std::array sorted = drawn;
        std::ranges::sort(sorted);
        appendRow(table, {drawn[0], drawn[1], drawn[2], sorted[0], sorted[1], sorted[2]});
    }
    return table;
}

Table spiralsTable()
{
    Table table = emptyTable("spirals", {"x", "y", "spiral"});
    for (int i = 0; i <= 384; ++i) {
        const double angle = i * std::numbers::pi / 64;
        const double radius = 6.5 * (416 - i) / 416;
        appendRow(table, {radius * std::sin(angle), radius * std::cos(angle), 1});
        appendRow(table, {-radius * std::sin(angle), -radius * std::cos(angle), 0});
    }
    return table;
}

Table sincTable()
{
    Table table = emptyTable("sinc", {"x", "y"});
    for (int i = -150; i <= 150; ++i) {
        const double x = i / 10.0;
        appendRow(table, {x, i == 0 ? 1 : std::sin(x) / x});
    }
    return table;
}

Table tanksTable()
{
    Table table = emptyTable("tanks", {"time_s", "pump", "level"});
    RandomSequence random(1);
    double pump = 0.5;
    double upper = 2;
    double lower = 2;
    for (int row = 0; row < 3000; ++row) {
        pump = random.below(30) == 0 ? std::round(100 * random.uniform()) / 100 : pump;
        const double noise = 0.06 * (random.uniform() + random.uniform() - 1);
        appendRow(table, {4.0 * row, pump, std::round(1000 * (lower + noise)) / 1000});
        for (int second = 0; second < 4; ++second) {
            const double between = 0.08 * std::sqrt(upper);
            upper = std::clamp(upper + 0.28 * pump - between, 0.0, 10.0);
            lower = std::clamp(lower + between - 0.08 * std::sqrt(lower), 0.0, 10.0);
        }
    }
    return table;
}

Column embeddedColumn(const std::vector<std::string_view>& cells)
{
    Column column{.name = std::string(cells.front())};
    std::set<std::string_view> labels;
    for (const std::string_view cell : std::span(cells).subspan(1)) {
        if (!cell.empty() && !labelNumber(cell))
            labels.insert(cell);
    }
    column.labels.assign(labels.begin(), labels.end());
    column.type = labels.empty() ? ColumnType::Number : ColumnType::Category;
    for (const std::string_view cell : std::span(cells).subspan(1)) {
        column.values.push_back(labels.contains(cell)
                                    ? static_cast<double>(std::distance(labels.begin(), labels.find(cell)))
                                    : labelNumber(cell).value_or(std::numeric_limits<double>::quiet_NaN()));
    }
    return column;
}

/// The files of resources/examples have a header, commas and no quotes.
Table embeddedTable(std::string name, std::string_view text)
{
    std::vector<std::vector<std::string_view>> cells(std::ranges::count(text.substr(0, text.find('\n')), ',') + 1);
    for (std::size_t index = 0; !text.empty(); ++index) {
        const std::size_t end = text.find_first_of(",\n");
        cells[index % cells.size()].push_back(trimmed(text.substr(0, end)));
        text.remove_prefix(end + 1);
    }
    Table table{.name = std::move(name)};
    std::ranges::transform(cells, std::back_inserter(table.columns), embeddedColumn);
    return table;
}

Table penguinsTable()
{
    return embeddedTable("penguins",
#include "embedded/penguins.csv.inc"
    );
}

Table carsTable()
{
    return embeddedTable("cars",
#include "embedded/cars.csv.inc"
    );
}

std::vector<Example> makeExamples()
{
    const DataOptions everyRow{.task = Task::Regression, .holdout = 0};
    const DataOptions sorted{.targets = {"low", "middle", "high"}, .task = Task::Regression, .holdout = 0};
    const DataOptions everyPoint{.task = Task::Classification, .holdout = 0};
    return {
        {"sqrt", "The square root of 256 numbers from 0 to 1", sqrtTable, everyRow, {10, 20, 10}, "x*exp(x)"},
        {"or", "1 where either of two inputs reaches 0.5, otherwise 0", orTable, everyRow, {10, 20, 10}, "x*exp(x)"},
        {"sort", "Three numbers in, the same three out in order", sortTable, sorted, {10, 20, 10}, "tanh(x)"},
        {"spirals",
         "Two interlocked spirals, after K. Lang and M. Witbrock",
         spiralsTable,
         everyPoint,
         {32, 16},
         "swish"},
        {"sinc", "sin(x)/x from -15 to 15", sincTable, everyRow, {12, 12}, "tanh(x)"},
        {"penguins",
         "A penguin's species from its size (K. Gorman, Palmer Station)",
         penguinsTable,
         {},
         {8},
         "tanh(x)"},
        {"cars", "The fuel economy of 398 cars (D. Donoho, E. Ramos)", carsTable, {}, {12, 8}, "tanh(x)"},
        {"tanks",
         "A log over time: a pump fills one tank, which drains into another",
         tanksTable,
         {.lags = automaticLags},
         {16},
         "tanh(x)"},
    };
}

} // namespace

std::span<const Example> examples()
{
    static const std::vector<Example> all = makeExamples();
    return all;
}

const Example& findExample(std::string_view name)
{
    std::vector<std::string> names;
    for (const Example& example : examples()) {
        if (example.name == name)
            return example;
        names.push_back(example.name);
    }
    throw InputError(
        fmt::format("There is no example {}. The examples are {}.", inQuotes(name), fmt::join(names, ", ")));
}

} // namespace lehr
