#pragma once

#include "core/data/dataset.h"

#include <memory>
#include <span>
#include <vector>

namespace lehr {

/// How a table's inputs depend on one another, by regression on the training rows.
class InputRelations {
public:
    InputRelations(const Encoding& encoding, const Samples& training);
    ~InputRelations();
    InputRelations(const InputRelations&) = delete;
    InputRelations& operator=(const InputRelations&) = delete;

    /// Sets of two or more inputs that can stand in for one another, such as two sensors side by side, or parts and
    /// their sum.
    [[nodiscard]] std::vector<std::vector<std::size_t>> standIns() const;

    /// What the other inputs suggest for the neurons of these, in each row: [row][neuron].
    [[nodiscard]] std::vector<float> estimate(std::span<const std::size_t> inputs, const Samples& rows) const;

    /// Where the neurons of these inputs lie in a row.
    [[nodiscard]] std::vector<int> neuronsOf(std::span<const std::size_t> inputs) const;

private:
    struct Fit;
    std::unique_ptr<const Fit> m_fit;
};

} // namespace lehr
