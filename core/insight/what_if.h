#pragma once

#include "core/model/prediction.h"
#include "core/model/project.h"

#include <vector>

namespace lehr {

/// What a model says of made-up rows, and whether it has any right to.
struct WhatIf {
    enum class Ground {
        Trained,
        BetweenLevels, // An input that has only a few values in the training rows lies between two of them.
        FarFromRows,   // Each input is within its range, but no training row is like this combination.
        OutsideRange,  // An input lies beyond those of all training rows.
    };

    std::vector<InputValues> rows;
    Predictions predictions; // With the usual intervals, if the model has them.
    std::vector<Ground> grounds;
};

/// Asks one model what it would say of rows that are not in its table. Safe to use from several threads.
class WhatIfExplorer {
public:
    /// The model must have its domain.
    explicit WhatIfExplorer(Model model)
        : m_model(std::move(model))
    {
    }

    [[nodiscard]] const Model& model() const { return m_model; }
    [[nodiscard]] InputValues typicalRow() const { return m_model.domain->typicalRow(); }

    /// The value at a share, from 0 to 1, of a number's axis: its trained range, and a margin on each side. It is
    /// rounded, and snaps to a level that is near.
    [[nodiscard]] double valueAlong(std::size_t input, double share) const;
    [[nodiscard]] double shareAlong(std::size_t input, double value) const;

    [[nodiscard]] WhatIf ask(std::vector<InputValues> rows) const;
    /// The row with one input taken through its axis in so many steps, or through each of its levels.
    [[nodiscard]] WhatIf sweep(const InputValues& row, std::size_t input, int steps) const;
    /// The row with two numbers each taken through their axes, as [across][along].
    [[nodiscard]] WhatIf grid(const InputValues& row, std::size_t along, std::size_t across, int steps) const;
    /// The ends of a number's axis.
    [[nodiscard]] std::pair<double, double> endsOfAxis(std::size_t input) const;

    [[nodiscard]] Scenario scenarioOf(const InputValues& row, std::string name) const;
    /// An input that the scenario lacks, or a level that the model lacks, is as in the typical row.
    [[nodiscard]] InputValues rowOf(const Scenario& scenario) const;

private:
    Model m_model;
};

} // namespace lehr
