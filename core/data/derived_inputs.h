#pragma once

#include "core/data/dataset.h"
#include "core/data/transform.h"

namespace lehr {

/// How one derived input's neuron follows from the values of the inputs, of which a missing one counts as its mean.
struct DerivedNeuron {
    Tape tape;
    std::vector<int> inputs; // For each of the tape's variables.
    int place = 0;           // Among the input neurons.

    /// `valueOf` gives an input's value. The result is not finite for a row that has no prediction.
    template <typename ValueOf>
    [[nodiscard]] float compute(const ValueOf& valueOf) const
    {
        std::vector<double> values(inputs.size());
        std::ranges::transform(inputs, values.begin(), valueOf);
        return static_cast<float>(evaluateTape(tape, tape.value, values));
    }
};

/// Throws InputError if the rules ask for floats, and those cannot hold what a formula uses.
[[nodiscard]] std::vector<DerivedNeuron> derivedNeurons(const Encoding& encoding, TransformRules rules = {});

/// The columns that the options' formulas use. Throws InputError for a formula that cannot be used.
[[nodiscard]] std::vector<std::size_t> sourceColumns(const Table& table, const DataOptions& options,
                                                     std::span<const ColumnUse> uses);

/// The values of an entry NAME=FORMULA over these rows, as a column. They are NaN where they are not finite.
[[nodiscard]] Column deriveColumn(const std::string& entry, const Table& table, const Encoding& encoding,
                                  const RowList& rows);

/// Fits the derived inputs to the training rows, once the encoding has its other inputs. Throws InputError.
void addDerivedInputs(Encoding& encoding, const Table& table, const DataOptions& options, const RowList& rows);

} // namespace lehr
