#pragma once

#include "core/data/derived_inputs.h"
#include "core/data/level_binder.h"
#include "core/data/transform.h"
#include "core/export/export.h"
#include "core/expr/printer.h"
#include "core/model/intervals.h"

#include <string>
#include <vector>

namespace lehr {

/// What every writer starts from. The model must outlive it.
struct ExportPlan {
    /// Throws InputError if the format computes in float, and a column is beyond that.
    ExportPlan(const Model& exported, ExportOptions chosen, ExportContext known);

    [[nodiscard]] bool computesInFloat() const;
    [[nodiscard]] bool isClassifier() const { return model.encoding.task == Task::Classification; }
    /// Whether it needs the variances among the networks, and the noise network.
    [[nodiscard]] bool hasEnds() const { return options.interval && !isClassifier(); }
    [[nodiscard]] std::vector<std::string> outputNames() const;
    [[nodiscard]] std::size_t weightBytes() const;
    [[nodiscard]] std::size_t multiplyAdds() const;
    /// The code of each derived input's neuron, from that of the inputs' values.
    [[nodiscard]] std::vector<Code> printDerived(TapePrinter& printer, std::span<const Code> values) const;
    /// The code of each number of the bound vector, from that of the neurons before it.
    [[nodiscard]] std::vector<Code> printBoundVector(TapePrinter& printer, std::span<const Code> neurons) const;
    /// The code of each output, from that of the numbers that an OutputRule picks from.
    [[nodiscard]] std::vector<Code> printOutputs(TapePrinter& printer, std::span<const Code> neurons) const;
    /// The code of every input neuron of a row in turn, from that of the inputs' values and of the neurons themselves.
    [[nodiscard]] std::vector<Code> printNeurons(TapePrinter& printer, std::span<const Code> values,
                                                 std::span<const Code> neurons) const;
    /// For people: the run's name, or else what it predicts.
    [[nodiscard]] std::string title() const;
    /// Values to show at first: the means and the commonest levels, which are no row of the table.
    [[nodiscard]] InputValues startingRow() const;
    /// The description, with `marker` in front of each line.
    [[nodiscard]] std::string comment(std::string_view marker) const;

    const Model& model;
    ExportOptions options;
    ExportContext context;
    /// For an integer export: rows from all over the context's table, as [row][input] in its units.
    std::vector<double> tableRows;
    std::vector<Transform> inputs;
    std::vector<Transform> targets;
    std::vector<LevelBinder::Term> boundTerms;
    std::vector<DerivedNeuron> derived;
    std::vector<OutputRule> outputs;      // The predictions, and then any decision, interval or set.
    std::vector<std::string> description; // Lines in which users' text is quoted, and so safe in any line comment.
    Warnings warnings;
};

/// The code of an array's elements, as `pattern` prints each index.
[[nodiscard]] std::vector<Code> elementsOf(std::string_view pattern, std::size_t count, std::size_t first = 0);

} // namespace lehr
