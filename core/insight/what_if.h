#pragma once

#include "core/insight/input_relations.h"
#include "core/model/prediction.h"

#include <vector>

namespace lehr {

/// A value for each of a model's inputs: a number in its column's units, or the index of a category's level.
using InputValues = std::vector<double>;

/// What a model says of made-up rows, and whether it has any right to.
struct WhatIf {
    enum class Ground {
        Trained,
        BetweenLevels, // An input that has only a few values in the training rows lies between two of them.
        FarFromRows,   // Each input is within its range, but no training row is like this combination.
        OutsideRange,  // An input lies beyond those of all training rows.
    };

    std::vector<InputValues> rows;
    Predictions predictions;
    std::vector<Ground> grounds;
};

/// Asks one model what it would say of rows that are not in its table. Safe to use from several threads.
class WhatIfExplorer {
public:
    WhatIfExplorer(Model model, const Samples& training);

    [[nodiscard]] const Model& model() const { return m_model; }
    /// The inputs of the training row that is nearest their mean.
    [[nodiscard]] const InputValues& typicalRow() const { return m_typicalRow; }
    /// The value at a share, from 0 to 1, of a number's axis: its trained range, and a margin on each side. It is
    /// rounded,
    /// and snaps to a level that is near.
    [[nodiscard]] double valueAlong(std::size_t input, double share) const;
    [[nodiscard]] double shareAlong(std::size_t input, double value) const;

    [[nodiscard]] WhatIf ask(std::vector<InputValues> rows) const;
    /// The row with one input taken through its axis in so many steps, or through each of its levels.
    [[nodiscard]] WhatIf sweep(const InputValues& row, std::size_t input, int steps) const;

private:
    Model m_model;
    Samples m_rows; // Of a large table, a sample.
    InputRelations m_relations;
    std::vector<std::vector<double>> m_levels; // For each input: the values of a number that has only a few.
    InputValues m_typicalRow;
    double m_farDistance;
};

} // namespace lehr
