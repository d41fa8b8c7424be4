#pragma once

#include <cstddef>
#include <vector>

namespace lehr {

/// What validation showed of a model's errors, and all that its prediction intervals need. It holds no rows.
///
/// A number's score is its error divided by the spread that is expected there: the root of the sum of the squared noise
/// and the variance among the networks. A class's score is 1 less the probability given to it.
struct Calibration {
    std::vector<std::vector<float>> scores; // For each target, ascending. Of many rows, only evenly spaced quantiles.

    // For numbers: a network of one tanh layer, which gives the logarithm of each target's noise.
    std::vector<int> noiseInputs = {}; // Among the input neurons, followed by the means of the output neurons.
    int noiseWidth = 0;
    std::vector<float> noiseWeights = {};
};

} // namespace lehr
