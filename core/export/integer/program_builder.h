#pragma once

#include "core/export/integer/integer_layer.h"
#include "core/export/integer/value_range.h"

#include <optional>

namespace lehr {

/// Some neighbouring values of one kind.
struct Values {
    Place place;
    int count = 1;
    FixedPoint number;
};

/// Appends the steps for the parts that models are made of.
class ProgramBuilder {
public:
    ProgramBuilder(std::vector<IntegerStep>& steps, double tolerance)
        : m_steps(steps)
        , m_tolerance(tolerance)
    {
    }

    void add(IntegerStep step) { m_steps.push_back(std::move(step)); }
    /// It joins the step before where it can, and is left out where it would change nothing.
    void addFunction(const RealFunction& function, const Values& from, Place out, const FixedPoint& to);
    /// With its activation. The results lie within ±reach, and are as `wanted` only if that costs nothing.
    Values addLayer(const IntegerLayer& layer, Place in, Place out, const RealFunction& activation, ValueRange sums,
                    int reach, const std::optional<FixedPoint>& wanted);
    /// The scores must lie within ±16383.
    Values addSoftmax(const Values& scores);
    /// Gives the mean as it will be after the last of `count` calls.
    Values addToMean(const Values& values, std::size_t number, std::size_t count);
    /// Of a sine and the cosine after it, as a share of a turn.
    FixedPoint addAngle(Place sine, Place out);
    /// If all curves are straight, a smaller and faster routine takes them over.
    void finish();

private:
    [[nodiscard]] double toleranceWithin(int reach) const { return std::max(m_tolerance * reach / largestWord, 0.5); }

    std::vector<IntegerStep>& m_steps;
    double m_tolerance;
    std::size_t m_lastCurve = 0; // Where it starts in the last step's data.
};

} // namespace lehr
