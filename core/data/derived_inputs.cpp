#include "core/data/derived_inputs.h"

#include "core/data/column_formula.h"
#include "core/data/fit_feature.h"
#include "core/data/text.h"
#include "core/expr/graph.h"

#include <lehr/error.h>

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace lehr {
namespace {

std::pair<std::string, std::string> nameAndFormula(std::string_view entry)
{
    const std::size_t sign = entry.find('=');
    if (sign == std::string_view::npos || trimmed(entry.substr(0, sign)).empty())
        throw InputError(
            fmt::format("--derive takes a name and a formula, such as ratio=width/height, not {}.", inQuotes(entry)));
    return {std::string(trimmed(entry.substr(0, sign))), std::string(trimmed(entry.substr(sign + 1)))};
}

/// The formula's value, as a node of the graph.
Graph::Node addFormula(Graph& graph, const ColumnFormula& formula, const Encoding& encoding, bool clamps)
{
    std::vector<Graph::Node> values;
    for (const int input : formula.columns) {
        const Feature& source = encoding.inputs[input];
        const Graph::Node given = graph.variable(static_cast<int>(values.size()));
        const Graph::Node held = clamps && source.period == 0
                                     ? graph.apply(Op::Min, graph.apply(Op::Max, given, graph.constant(source.minimum)),
                                                   graph.constant(source.maximum))
                                     : given;
        values.push_back(
            graph.apply(Op::Select, graph.apply(Op::Equal, given, given), held, graph.constant(source.fromAxis(0))));
    }
    return graph.splice(formula.tape, values);
}

} // namespace

std::vector<DerivedNeuron> derivedNeurons(const Encoding& encoding, TransformRules rules)
{
    std::vector<DerivedNeuron> neurons;
    for (const auto& [feature, text] : encoding.derived) {
        const ColumnFormula formula(text, featureNames(encoding.inputs));
        const auto isTooFine = [&](int input) { return isTooFineForFloat(encoding.inputs[input]); };
        if (rules.inFloat && (isTooFineForFloat(feature) || std::ranges::any_of(formula.columns, isTooFine)))
            throw InputError(
                fmt::format("A float is too coarse to compute {}. Export Python, which computes in double.",
                            inQuotes(feature.name)));
        Graph graph;
        const Graph::Node value = addFormula(graph, formula, encoding, rules.clamp);
        neurons.push_back(
            {graph.tape(
                 graph.splice(Transform(feature, {.inFloat = rules.inFloat}).neurons().front().tape, {&value, 1})),
             formula.columns, encoding.firstNeuronOf(encoding.inputs.size()) + static_cast<int>(neurons.size())});
    }
    return neurons;
}

std::vector<std::size_t> sourceColumns(const Table& table, const DataOptions& options, std::span<const ColumnUse> uses)
{
    std::vector<std::string> names(table.columns.size());
    std::ranges::transform(table.columns, names.begin(), &Column::name);
    std::vector<std::size_t> sources;
    std::vector<std::string> taken = names;
    for (const std::string& entry : options.derived) {
        const auto [name, text] = nameAndFormula(entry);
        if (std::ranges::count(taken, name) > 0)
            throw InputError(
                fmt::format("There already is a column {}. Give the derived input another name.", inQuotes(name)));
        taken.push_back(name);
        const ColumnFormula formula(text, names);
        if (formula.columns.empty())
            throw InputError(fmt::format("The formula for {} uses no column.", inQuotes(name)));
        for (const int column : formula.columns) {
            if (uses[column].role == Role::Target)
                throw InputError(fmt::format(
                    "The formula for {} uses the target {}, which will not be known when the model predicts.",
                    inQuotes(name), inQuotes(names[column])));
            sources.push_back(column);
        }
    }
    return sources;
}

Column deriveColumn(const std::string& entry, const Table& table, const Encoding& encoding, const RowList& rows)
{
    const auto [name, text] = nameAndFormula(entry);
    const ColumnFormula formula(text, featureNames(encoding.inputs));
    for (const int input : formula.columns) {
        if (encoding.inputs[input].isCategory())
            throw InputError(fmt::format("The formula for {} needs numbers, but {} holds categories.", inQuotes(name),
                                         inQuotes(encoding.inputs[input].name)));
    }
    Graph graph;
    const Tape tape = graph.tape(addFormula(graph, formula, encoding, false));
    Column column{.name = name};
    std::vector<double> values(formula.columns.size());
    for (const std::uint32_t row : rows) {
        std::ranges::transform(formula.columns, values.begin(),
                               [&](int input) { return table.columns[encoding.inputs[input].column].values[row]; });
        const double value = evaluateTape(tape, tape.value, values);
        column.values.push_back(std::isfinite(value) ? value : std::numeric_limits<double>::quiet_NaN());
    }
    return column;
}

void addDerivedInputs(Encoding& encoding, const Table& table, const DataOptions& options, const RowList& rows)
{
    RowList places(options.derived.empty() ? 0 : rows.size());
    std::iota(places.begin(), places.end(), 0);
    for (const std::string& entry : options.derived) {
        const Column column = deriveColumn(entry, table, encoding, rows);
        const std::size_t undefined =
            std::ranges::count_if(column.values, [](double value) { return std::isnan(value); });
        if (2 * undefined > rows.size())
            throw InputError(fmt::format("The formula for {} has no finite value in {} of the {}.",
                                         inQuotes(column.name), undefined, counted(rows.size(), "training row")));
        encoding.derived.push_back({fitNumber(column, places, false, true), nameAndFormula(entry).second});
    }
}

} // namespace lehr
