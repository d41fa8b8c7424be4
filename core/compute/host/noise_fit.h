#pragma once

#include "core/model/calibration.h"

namespace lehr {

/// A model's errors on rows that its networks did not learn from, in the units of its output neurons.
struct ValidationErrors {
    std::size_t targetCount = 1;
    std::size_t featureCount = 0;
    std::vector<float> features;  // [row]: what the noise may depend on, as Calibration::noiseInputs counts them.
    std::vector<float> sizes;     // [row][target]
    std::vector<float> variances; // [row][target]: among the networks.
};

/// Learns where the errors are large. Each row's score comes from a noise network that did not learn from that row.
[[nodiscard]] Calibration fitNoise(const ValidationErrors& errors);

} // namespace lehr
