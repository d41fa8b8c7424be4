#pragma once

#include <cstddef>
#include <vector>

namespace lehr {

/// Goes from 0 to 1 as its input goes from one number to another, and is level beyond them.
struct Ramp {
    float from = 0;
    float to = 1;

    /// The ramp is input × factor + shift, held within 0 and 1.
    [[nodiscard]] float factor() const { return 1 / (to - from); }
    [[nodiscard]] float shift() const { return -from * factor(); }
    [[nodiscard]] double at(double input) const;
};

/// A learned function of one input, which is straight between its knots. It is the sum of a ramp for each gap between
/// them, times that ramp's trained height. The ramps lead away from one knot, where the curve is 0.
struct Curve {
    int input = 0;
    std::vector<float> knots; // Ascending.
    int origin = 0;           // The knot at which it is 0.

    [[nodiscard]] std::size_t rampCount() const { return knots.size() - 1; }
    [[nodiscard]] Ramp ramp(std::size_t index) const;
    /// Of all its ramps.
    [[nodiscard]] std::pair<std::vector<float>, std::vector<float>> startsAndEnds() const;
    /// `heights` starts at its own.
    [[nodiscard]] double at(double value, const float* heights) const;
    bool operator==(const Curve&) const = default;
};

/// A few trained numbers for each level of a category. Its input is the level's number from 1; for 0 it gives zeros.
struct Embedding {
    int input = 0;
    int levels = 1;

    bool operator==(const Embedding&) const = default;
};

/// The trained stage between a network's inputs and its first layer. That layer reads the direct inputs, then each
/// curve, then each embedding's numbers.
struct InputStage {
    std::vector<Curve> curves;
    std::vector<Embedding> embeddings;
    int embeddingWidth = 0;
    std::vector<int> indirect; // The inputs that the first layer sees only through those, or not at all. Ascending.

    [[nodiscard]] bool isEmpty() const { return curves.empty() && embeddings.empty() && indirect.empty(); }
    [[nodiscard]] int embeddedCount() const { return static_cast<int>(embeddings.size()) * embeddingWidth; }
    bool operator==(const InputStage&) const = default;
};

} // namespace lehr
