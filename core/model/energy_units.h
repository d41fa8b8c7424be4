#pragma once

#include "core/data/encoding.h"
#include "core/model/loss.h"

#include <cmath>
#include <string>

namespace lehr {

/// Turns an energy, which is a mean loss on standardised targets, into an error that means something to the user.
struct EnergyUnits {
    std::string name; // Such as "RMSE of strength", or "log loss".
    double factor = 1;
    bool isSquared = false;

    [[nodiscard]] double errorAt(double energy) const { return factor * (isSquared ? std::sqrt(energy) : energy); }
};

/// The target's own units, if there is one target and it is a plain number.
[[nodiscard]] EnergyUnits energyUnitsOf(const Encoding& encoding, Loss loss);

} // namespace lehr
