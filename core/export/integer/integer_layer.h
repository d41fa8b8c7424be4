#pragma once

#include "core/export/integer/program.h"
#include "core/export/stored_layer.h"

namespace lehr {

/// The weighted sums of a layer, in integers. Its bounds hold for every value that its inputs can take.
class IntegerLayer {
public:
    /// In an integer format, all inputs must have one scale. `largestSum` is the largest size that a result needs.
    IntegerLayer(StoredLayer stored, WeightFormat format, std::vector<FixedPoint> inputs, double largestSum);

    /// The finest step that its results can have, from the wanted one up.
    [[nodiscard]] double usableScale(double wanted) const;
    /// `results` must have such a step. Throws InputError if a sum could overflow.
    [[nodiscard]] IntegerStep step(Place in, Place out, const FixedPoint& results) const;

    /// How large the integers may be that a layer reads.
    [[nodiscard]] static int inputReach(const StoredLayer& stored, WeightFormat format);

private:
    /// The sum where every input's integer is 0.
    [[nodiscard]] double restingSum(int unit) const;
    void appendWide(Words& data, const FixedPoint& results) const;
    void appendPacked(Words& data, const FixedPoint& results) const;

    StoredLayer m_stored;
    WeightFormat m_format;
    std::vector<FixedPoint> m_inputs;
    double m_finestScale = 0;
};

} // namespace lehr
