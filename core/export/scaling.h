#pragma once

#include "core/data/encoding.h"
#include "core/expr/tape.h"

#include <vector>

// Between a column's own units and the network's, in a form that keeps its digits in float.
namespace lehr {

/// The caller passes x, the column's value less `origin`. Its neuron is (x - centre) * factor + shift, with
/// log(x / centre) in place of the difference on a log scale. For a category only the range matters.
struct InputScaling {
    double origin = 0;
    double centre = 0;
    double factor = 1;
    double shift = 0; // What rounding the centre to a float has lost.
    double low = 0;   // The trained range of x.
    double high = 0;
};

/// Whether the column's range holds fewer than about a thousand floats, as a day of Unix time does.
[[nodiscard]] bool isTooFineForFloat(const Feature& number);
/// Throws InputError if the column's numbers are too large or too small for a float.
void checkFitsFloat(const Feature& number);

[[nodiscard]] InputScaling scaleInDouble(const Feature& input);
/// Throws InputError.
[[nodiscard]] InputScaling scaleInFloat(const Feature& input);

struct InputHandling {
    bool clamp = false;
    bool fillMissing = false; // NaN counts as the training mean.
};

/// One function of x for each of the input's neurons.
[[nodiscard]] std::vector<Tape> encodingTapes(const Feature& input, const InputScaling& scaling,
                                              InputHandling handling);
/// From an output neuron to its target's units. The identity for a class.
[[nodiscard]] Tape decodingTape(const Encoding& encoding, std::size_t output);

} // namespace lehr
