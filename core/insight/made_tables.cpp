#include "core/insight/made_tables.h"

#include "core/expr/parser.h"
#include "core/model/metrics.h"
#include "core/train/starting_weights.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

Tape parseFormula(const std::string& formula)
{
    Graph graph;
    NameScope scope;
    for (int index = 0; const char* name : formulaVariables)
        scope[name] = graph.variable(index++);
    return graph.tape(parseInto(graph, formula, scope));
}

std::vector<std::size_t> variablesOf(const Tape& tape)
{
    std::vector<std::size_t> used;
    for (const Instruction& instruction : tape.instructions) {
        if (instruction.op == Op::Variable)
            used.push_back(static_cast<std::size_t>(instruction.constant));
    }
    std::ranges::sort(used);
    return used;
}

void validateFormulaData(const FormulaData& data, const std::vector<std::size_t>& used)
{
    if (used.empty())
        throw InputError("The formula does not depend on x, y or z, so there is nothing to learn.");
    if (data.rows < 2 || data.rows > maximumFormulaRows)
        throw InputError(fmt::format("The number of rows is {}; it must be 2 to {}.", data.rows, maximumFormulaRows));
    if (!std::isfinite(data.noise) || data.noise < 0)
        throw InputError("The noise must be a number, at least 0.");
    for (const std::size_t variable : used) {
        const auto [low, high] = data.intervals.at(variable);
        if (!std::isfinite(high - low) || low >= high)
            throw InputError(fmt::format("{} must run from one number to a larger one.", formulaVariables[variable]));
    }
}

} // namespace

Table makeFormulaTable(const FormulaData& data)
{
    const Tape tape = parseFormula(data.formula);
    const std::vector<std::size_t> used = variablesOf(tape);
    validateFormulaData(data, used);

    Table table{.name = "formula"};
    for (const std::size_t variable : used)
        table.columns.push_back({.name = formulaVariables[variable]});
    std::vector<double>& results = table.columns.emplace_back(Column{.name = "f"}).values;
    RandomSequence random(data.seed);
    std::array<double, formulaVariables.size()> values{};
    for (int row = 0; row < data.rows; ++row) {
        for (std::size_t column = 0; column < used.size(); ++column) {
            const auto [low, high] = data.intervals[used[column]];
            values[used[column]] = std::lerp(low, high, used.size() == 1 ? row / (data.rows - 1.0) : random.uniform());
            table.columns[column].values.push_back(values[used[column]]);
        }
        const double result = evaluateTape(tape, tape.value, values) + data.noise * drawNormal(random);
        results.push_back(isFiniteAsFloat(result) ? result : notMeasured);
    }
    if (std::ranges::all_of(results, [](double result) { return std::isnan(result); }))
        throw InputError("The formula is undefined everywhere in these ranges.");
    return table;
}

Table makePaintedTable(std::span<const PaintedPoint> points)
{
    Table table{"painted", {{"x"}, {"y"}, {.name = "class", .type = ColumnType::Category, .labels = {"A", "B"}}}};
    for (const PaintedPoint& point : points) {
        table.columns[0].values.push_back(point.x);
        table.columns[1].values.push_back(point.y);
        table.columns[2].values.push_back(point.level);
    }
    return table;
}

} // namespace lehr
