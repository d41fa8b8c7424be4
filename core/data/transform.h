#pragma once

#include "core/data/encoding.h"
#include "core/expr/tape.h"

#include <span>

// The one definition of how a column becomes neurons, and how neurons become a value again. Training and prediction
// compute it, and the exports print it.
namespace lehr {

struct TransformRules {
    MissingInputs missing = MissingInputs::Mean;
    bool clamp = false;   // Holds a number that does not wrap to its trained range.
    bool inFloat = false; // Its constants are floats, and so is the value that the caller passes.
};

/// One neuron of a column.
struct Neuron {
    Tape tape;              // A function of the value. Where it is not finite, the row has no prediction.
    double whenMissing = 0; // NaN if such a row has no prediction.

    /// Both in one, for where a missing value is NaN.
    [[nodiscard]] Tape tapeOrMissing() const;
};

/// The value of a category is the index of its level, and any other number is none of them.
class Transform {
public:
    /// The feature must outlive it. Throws InputError if the rules ask for floats, and those cannot hold the column.
    explicit Transform(const Feature& feature, TransformRules rules = {}, int firstNeuron = 0);

    [[nodiscard]] const Feature& feature() const { return *m_feature; }
    [[nodiscard]] int firstNeuron() const { return m_firstNeuron; }

    /// What the caller subtracts from a value first, where a float could not tell the column's values apart.
    [[nodiscard]] double origin() const { return m_origin; }
    /// The trained range, less the origin.
    [[nodiscard]] double low() const { return m_feature->minimum - m_origin; }
    [[nodiscard]] double high() const;

    [[nodiscard]] std::vector<Neuron> neurons() const;
    /// For a number: its value as a function of its neurons.
    [[nodiscard]] const Tape& inverse() const { return m_tapes.back(); }

    /// Writes its neurons among those of a row, which lie `stride` apart. False if the row then has no prediction.
    bool encode(double value, float* row, std::size_t stride = 1) const
    {
        const double neuron = (value - m_centre) * m_factor + m_shift;
        if (!m_isLinear || !(std::abs(neuron) < 1e38))
            return encodeAny(value, row + m_firstNeuron * stride, stride);
        row[m_firstNeuron * stride] = static_cast<float>(neuron);
        return true;
    }

    /// The value that its neurons among those of a row stand for. For a category, the level of the largest.
    [[nodiscard]] double decode(const float* row, std::size_t stride = 1) const;
    [[nodiscard]] double decode(const double* row) const;

private:
    void fitToFloat();
    bool encodeAny(double value, float* neurons, std::size_t stride) const;
    [[nodiscard]] double whenMissing(int neuron) const;
    template <typename Number>
    [[nodiscard]] double decodeAny(const Number* neurons, std::size_t stride) const;

    const Feature* m_feature;
    TransformRules m_rules;
    int m_firstNeuron;
    bool m_isLinear; // Then its tapes say no more than the three numbers below, which are quicker.
    double m_centre;
    double m_factor;
    double m_shift = 0; // What rounding the centre to a float has lost.
    double m_origin = 0;
    std::vector<Tape> m_tapes; // One a neuron, and for a number then the inverse. None for one-hot levels.
};

/// One for each of a model's inputs, or of its targets.
[[nodiscard]] std::vector<Transform> transformsOf(const std::vector<Feature>& features, TransformRules rules = {});

/// What tells a number's neurons apart, such as "sin" and "cos". One empty name if it has one neuron.
[[nodiscard]] std::vector<std::string_view> neuronNamesOf(const Feature& number);

/// Whether a column's neuron is a straight function of its value.
[[nodiscard]] bool isLinear(const Feature& feature);

/// Whether the column's range holds too few floats to tell its values apart, as some days of Unix time do.
[[nodiscard]] bool isTooFineForFloat(const Feature& number);

/// Throws InputError if the column's numbers are too large or too small for a float.
void checkFitsFloat(const Feature& number);

} // namespace lehr
