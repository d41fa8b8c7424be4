#pragma once

#include "core/data/dataset.h"

#include <span>

namespace lehr {

/// Tells whether encoded inputs lie much further from every training row than those rows lie from each other.
/// A large table is represented by a sample of its rows.
class TrainingReach {
public:
    explicit TrainingReach(const Samples& training);

    [[nodiscard]] bool isFar(std::span<const float> inputs) const;

private:
    /// Rows that are equal to `inputs` count only if `mayCoincide`.
    [[nodiscard]] double squaredDistance(std::span<const float> inputs, bool mayCoincide) const;

    Samples m_rows;
    double m_squaredLimit = 0;
};

} // namespace lehr
