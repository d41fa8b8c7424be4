#pragma once

#include "core/data/table.h"

#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace lehr {

constexpr std::array<const char*, 3> formulaVariables{"x", "y", "z"};
constexpr int maximumFormulaRows = 1'000'000;

struct FormulaData {
    struct Interval {
        double low = -3;
        double high = 3;
    };

    std::string formula; // In the language of activations, with any of formulaVariables.
    std::array<Interval, formulaVariables.size()> intervals;
    int rows = 400;
    double noise = 0; // The standard deviation of the normal noise on the result.
    std::uint64_t seed = 1;
};

/// A column for each variable that the formula uses, and the result as "f". One variable is spaced evenly; several
/// are drawn at random. Where the formula is undefined the result is missing. Throws InputError.
[[nodiscard]] Table makeFormulaTable(const FormulaData& data);

struct PaintedPoint {
    double x = 0;
    double y = 0;
    int level = 0; // 0 or 1.
};

/// The columns "x", "y" and "class", whose labels are A and B.
[[nodiscard]] Table makePaintedTable(std::span<const PaintedPoint> points);

} // namespace lehr
