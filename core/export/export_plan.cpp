#include "core/export/export_plan.h"

#include "core/data/column_units.h"
#include "core/data/match_columns.h"
#include "core/data/text.h"
#include "core/export/literals.h"
#include "core/export/stored_layer.h"
#include "core/expr/graph.h"
#include "core/model/headline.h"
#include "core/model/run.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>

namespace lehr {
namespace {

constexpr int mostClassesInASet = 64; // The code for a set grows with their square.

std::vector<OutputRule> classOutputs(const Model& model, std::optional<double> interval)
{
    const Feature& target = model.encoding.targets.front();
    std::vector<OutputRule> rules;
    rules.reserve(target.levels.size());
    Graph graph;
    for (const std::string& level : target.levels)
        rules.push_back({level, graph.tape(graph.variable()), {static_cast<int>(rules.size())}});
    if (model.threshold)
        rules.push_back({fmt::format("is {}", target.levels.back()),
                         graph.tape(graph.apply(Op::LessEqual, graph.constant(*model.threshold), graph.variable())),
                         {1}});
    if (!interval)
        return rules;
    if (target.levelCount() > mostClassesInASet)
        throw InputError(fmt::format("An export can give the set of at most {} classes.", mostClassesInASet));
    std::vector<int> all(target.levels.size());
    std::iota(all.begin(), all.end(), 0);
    Graph::Node largest = graph.variable();
    for (const int level : std::span(all).subspan(1))
        largest = graph.apply(Op::Max, largest, graph.variable(level));
    const Graph::Node least = graph.apply(Op::Min, largest, graph.constant(leastProbabilityInSet(model, *interval)));
    for (const int level : all)
        rules.push_back({target.levels[level] + " in set",
                         graph.tape(graph.apply(Op::LessEqual, least, graph.variable(level))), all});
    return rules;
}

std::vector<OutputRule> numberOutputs(const Model& model, std::optional<double> interval)
{
    std::vector<OutputRule> rules;
    for (const Transform& target : transformsOf(model.encoding.targets))
        rules.push_back({target.feature().name,
                         target.inverse(),
                         {target.firstNeuron(), target.firstNeuron() + target.feature().width() - 1}});
    if (interval)
        std::ranges::move(intervalEnds(model, *interval), std::back_inserter(rules));
    return rules;
}

Code printPicked(TapePrinter& printer, const Tape& tape, std::span<const int> picks, std::span<const Code> codes)
{
    std::vector<Code> variables(picks.size());
    std::ranges::transform(picks, variables.begin(), [&](int pick) { return codes[pick]; });
    Code code = printer.printInlineOf(tape, variables);
    if (code.text.size() > longestSpreadsheetFormula)
        throw InputError(
            fmt::format("A formula for this model would pass the limit of {} characters.", longestSpreadsheetFormula));
    return code;
}

std::vector<double> rowsOfTable(const Dataset& dataset)
{
    constexpr std::size_t mostCells = 20'000'000;
    const ColumnMatch match = matchColumns(*dataset.table, dataset.encoding, TargetUse::Ignore);
    RowList used = dataset.training.tableRows;
    if (dataset.heldOutTable == dataset.table)
        used.insert(used.end(), dataset.heldOut.tableRows.begin(), dataset.heldOut.tableRows.end());
    const std::size_t width = match.inputs.size();
    const std::size_t count = std::min(used.size(), mostCells / width);
    std::vector<double> rows(count * width);
    for (std::size_t row = 0; row < count; ++row)
        match.readInputs(used[row * used.size() / count], std::span(rows).subspan(row * width, width));
    return rows;
}

class Describer {
public:
    explicit Describer(const ExportPlan& plan)
        : m_plan(plan)
        , m_encoding(plan.model.encoding)
    {
    }

    std::vector<std::string> describe(const std::optional<Metrics>& heldOut)
    {
        const Model& model = m_plan.model;
        std::vector<std::string> shapes;
        shapes.reserve(model.groups.size());
        for (const NetworkGroup& group : model.groups)
            shapes.push_back(
                fmt::format("{}{}{}", model.groups.size() > 1 ? fmt::format("{} of ", group.members.size()) : "",
                            group.topology.shape(), group.topology.stage.curves.empty() ? "" : " with curves"));
        add(model.networkCount() == 1
                ? fmt::format("{} is a {} neural network, exported by Lehr.", m_plan.options.name,
                              model.lead().topology.shape())
                : fmt::format("{} is the mean of {} neural networks, {}{}, exported by Lehr.", m_plan.options.name,
                              model.networkCount(), shapes.size() == 1 ? "each " : "", fmt::join(shapes, ", ")));
        describeRun();
        add("");
        describeInputs();
        describeOutputs(heldOut);
        add("");
        add(heldOut ? describeScore(*heldOut) : "No rows were held out, so the error on new rows is not known.");
        if (const Run* run = m_plan.context.run; run && run->summary.scores.excludedRows > 0)
            add(exclusionsInWords(run->summary.scores)
                + (run->data.where.empty() ? ""
                                           : fmt::format(" The model is for rows where {}.", quote(run->data.where))));
        if (m_plan.options.format != ExportFormat::CInt)
            add(fmt::format("{} of {} weights; {} a row. The arithmetic is {}.", counted(m_plan.weightBytes(), "byte"),
                            nameOf(model.format), counted(m_plan.multiplyAdds(), "multiply-add"),
                            m_plan.computesInFloat() ? "float" : "double"));
        return m_lines;
    }

private:
    void add(std::string line) { m_lines.push_back(std::move(line)); }

    [[nodiscard]] std::string quote(std::string_view text) const
    {
        // Some shader compilers reject other bytes even in a comment.
        return quotedText(text, m_plan.options.format == ExportFormat::Glsl ? Alphabet::Ascii : Alphabet::Unicode);
    }

    void describeRun()
    {
        const Run* run = m_plan.context.run;
        if (!run || run->number == 0)
            return;
        add(fmt::format("It is run {}{}{}{}.", run->number, run->name.empty() ? "" : ", " + quote(run->name),
                        run->endedAt ? ", trained on " + dayOf(*run) : "",
                        run->tableName.empty() ? "" : ", from the table " + quote(run->tableName)));
        if (!run->note.empty())
            add("Note: " + quote(run->note));
    }

    [[nodiscard]] std::string withUnit(const std::string& name, const Feature& feature) const
    {
        return quote(name) + (unitOf(feature).empty() ? "" : " in " + quote(unitOf(feature)));
    }

    void describeInputs()
    {
        if (const Lookback& lookback = m_encoding.lookback) {
            add(fmt::format(
                "It predicts row t of a log from earlier rows{}: [t-{}] is {} back.",
                lookback.step > 0 ? fmt::format(", {:g} apart in {}", lookback.step, quote(lookback.timeColumn)) : "",
                lookback.horizon, counted(lookback.horizon, "row")));
        }
        add(m_plan.options.clamp ? "Inputs, each held to the range it was trained on:"
                                 : "Inputs, with the ranges they were trained on:");
        for (std::size_t index = 0; index < m_encoding.inputs.size(); ++index) {
            const Feature& input = m_encoding.inputs[index];
            const double origin = m_plan.inputs[index].origin();
            const std::string start = fmt::format("  [{}] {}", index, withUnit(input.name, input));
            if (input.isCategory()) {
                add(start + ", as an index:");
                describeLevels(input);
            } else {
                add(fmt::format("{}{}{}, {:.12g} to {:.12g}", start, input.isTime ? " in seconds since 1970" : "",
                                origin == 0 ? "" : fmt::format(" MINUS {}, an offset that fits a float", origin),
                                input.minimum - origin, input.maximum - origin));
                if (input.period > 0)
                    m_lines.back() += fmt::format(", repeating every {:.12g}", input.period);
            }
        }
    }

    void describeLevels(const Feature& input)
    {
        constexpr std::size_t lineWidth = 100;
        for (std::size_t level = 0; level < input.levels.size(); ++level) {
            const std::string entry = fmt::format(" {} {}", level, quote(input.levels[level]));
            if (m_lines.back().size() + entry.size() > lineWidth)
                add("     ");
            m_lines.back() += entry + (level + 1 < input.levels.size() ? "," : "");
        }
    }

    void describeOutputs(const std::optional<Metrics>& heldOut)
    {
        add(m_plan.isClassifier() ? fmt::format("Outputs, the {} of each class of {}:",
                                                m_plan.model.lead().topology.softmax ? "probability" : "score",
                                                quote(m_encoding.targets.front().name))
                                  : "Outputs:");
        const std::vector<std::string> names = m_plan.outputNames();
        for (std::size_t index = 0; index < names.size(); ++index) {
            add(fmt::format("  [{}] {}", index,
                            index < m_encoding.targets.size() && !m_plan.isClassifier()
                                ? withUnit(names[index], m_encoding.targets[index])
                                : quote(names[index])));
            if (heldOut && heldOut->targets.size() > 1 && index < heldOut->targets.size())
                m_lines.back() += fmt::format(", held-out RMSE {:.4g}", heldOut->targets[index].rmse);
        }
        if (m_plan.model.threshold)
            add(fmt::format("Output [2] is the decision: 1 if output [1] is at least {}, and otherwise 0.",
                            *m_plan.model.threshold));
        if (const auto& probability = m_plan.options.interval)
            add(fmt::format("With a probability of {}, {}.", *probability,
                            m_plan.isClassifier() ? "the true class is among those whose \"in set\" output is 1"
                                                  : "the true value lies between its low and its high end"));
    }

    [[nodiscard]] std::string describeScore(const Metrics& heldOut) const
    {
        const std::string rows = counted(heldOut.rows, "held-out row");
        if (m_plan.isClassifier())
            return fmt::format("On {}: {:.4g}% correct.", rows, 100 * heldOut.accuracy);
        return fmt::format("On {}{}: RMSE {:.4g}, worst error {:.4g}.", rows,
                           heldOut.targets.size() > 1 ? ", all outputs pooled" : "", heldOut.overall.rmse,
                           heldOut.overall.maxError);
    }

    const ExportPlan& m_plan;
    const Encoding& m_encoding;
    std::vector<std::string> m_lines;
};

} // namespace

ExportPlan::ExportPlan(const Model& exported, ExportOptions chosen, ExportContext known)
    : model(exported)
    , options(std::move(chosen))
    , context(std::move(known))
    , tableRows(options.format == ExportFormat::CInt && context.dataset ? rowsOfTable(*context.dataset)
                                                                        : std::vector<double>())
    , inputs(transformsOf(model.encoding.inputs, {model.encoding.missing, options.clamp, computesInFloat()}))
    , targets(transformsOf(model.encoding.targets))
    , boundTerms(LevelBinder(model.encoding).terms())
    , derived(derivedNeurons(model.encoding, {model.encoding.missing, options.clamp, computesInFloat()}))
    , outputs(isClassifier() ? classOutputs(model, options.interval) : numberOutputs(model, options.interval))
{
    for (const Transform& transform : inputs) {
        const Feature& input = transform.feature();
        if (const double origin = transform.origin(); origin != 0) {
            warnings.push_back({"float-offset",
                                fmt::format("A float cannot tell the values of {} apart, so this export takes it as an "
                                            "offset: subtract {} first, in double or in integers.",
                                            inQuotes(input.name), origin),
                                {input.name}});
        }
    }
    for (const Feature& target : model.encoding.targets) {
        if (!computesInFloat() || target.isCategory())
            continue;
        checkFitsFloat(target);
        if (isTooFineForFloat(target)) {
            warnings.push_back({"float-precision",
                                fmt::format("A float holds {} only roughly. Subtract a constant from that column and "
                                            "train again, or export Python, which computes in double.",
                                            inQuotes(target.name)),
                                {target.name}});
        }
    }
    description = Describer(*this).describe(context.heldOut);
}

bool ExportPlan::computesInFloat() const
{
    using enum ExportFormat;
    return options.format == C || options.format == OpenCl || options.format == Glsl || options.format == Onnx;
}

std::size_t ExportPlan::weightBytes() const
{
    const bool takesWholeBytes = options.format == ExportFormat::Onnx;
    return storedBytes(model, std::max(bitsPerWeight(model.format), takesWholeBytes ? 8 : 0));
}

std::size_t ExportPlan::multiplyAdds() const
{
    return model.multiplyAddCount();
}

std::vector<Code> ExportPlan::printBoundVector(TapePrinter& printer, std::span<const Code> neurons) const
{
    std::vector<Code> sums(model.encoding.bound.width, {{}, Binding::Sum});
    for (const LevelBinder::Term& term : boundTerms) {
        const std::array levels{neurons[term.neurons.front()], neurons[term.neurons.back()]};
        for (auto tape = term.tapes.begin(); Code & sum : sums)
            sum.text +=
                (sum.text.empty() ? "" : " + ") + printer.printInlineOf(*tape++, levels).within(Binding::Product);
    }
    return sums;
}

std::vector<Code> ExportPlan::printOutputs(TapePrinter& printer, std::span<const Code> neurons) const
{
    std::vector<Code> codes(outputs.size());
    std::ranges::transform(outputs, codes.begin(), [&](const OutputRule& rule) {
        return printPicked(printer, rule.tape, rule.variables, neurons);
    });
    return codes;
}

std::vector<Code> ExportPlan::printDerived(TapePrinter& printer, std::span<const Code> values) const
{
    std::vector<Code> codes(derived.size());
    std::ranges::transform(derived, codes.begin(), [&](const DerivedNeuron& neuron) {
        return printPicked(printer, neuron.tape, neuron.inputs, values);
    });
    return codes;
}

std::vector<Code> ExportPlan::printNeurons(TapePrinter& printer, std::span<const Code> values,
                                           std::span<const Code> neurons) const
{
    std::vector<Code> codes;
    for (auto value = values.begin(); const Transform& input : inputs) {
        for (const Neuron& neuron : input.neurons())
            codes.push_back(printer.printInline(neuron.tapeOrMissing(), *value));
        ++value;
    }
    std::ranges::move(printDerived(printer, values), std::back_inserter(codes));
    std::ranges::move(printBoundVector(printer, neurons), std::back_inserter(codes));
    return codes;
}

std::string ExportPlan::title() const
{
    return context.run && !context.run->name.empty()
               ? context.run->name
               : fmt::format("A model of {}", fmt::join(featureNames(model.encoding.targets), ", "));
}

InputValues ExportPlan::startingRow() const
{
    InputValues row;
    for (const Feature& input : model.encoding.inputs) {
        const InputHabit habit = model.domain ? model.domain->inputs[row.size()] : InputHabit();
        const double mean = input.period > 0 ? std::midpoint(input.minimum, input.maximum) : input.fromAxis(0);
        if (input.isCategory())
            row.push_back(static_cast<double>(std::min<std::ptrdiff_t>(
                std::ranges::max_element(habit.shares) - habit.shares.begin(), input.levelCount() - 1)));
        else
            row.push_back(std::clamp(habit.isWhole ? std::round(mean) : input.rounded(mean, 3), input.minimum,
                                     std::max(input.minimum, input.maximum)));
    }
    return row;
}

std::vector<std::string> ExportPlan::outputNames() const
{
    std::vector<std::string> names(outputs.size());
    std::ranges::transform(outputs, names.begin(), &OutputRule::name);
    return names;
}

std::string ExportPlan::comment(std::string_view marker) const
{
    std::string text;
    for (const std::string& line : description)
        text += fmt::format("{}{}\n", line.empty() ? trimmed(marker) : marker, line);
    return text;
}

std::vector<Code> elementsOf(std::string_view pattern, std::size_t count, std::size_t first)
{
    std::vector<Code> elements(count);
    for (std::size_t index = 0; index < count; ++index)
        elements[index] = {fmt::format(fmt::runtime(pattern), first + index)};
    return elements;
}

} // namespace lehr
