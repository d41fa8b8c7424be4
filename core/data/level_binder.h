#pragma once

#include "core/data/encoding.h"
#include "core/expr/tape.h"

#include <array>
#include <cstdint>
#include <vector>

namespace lehr {

/// Makes one vector of all of a row's categories. Each level has a random vector, which is bound to its column's key;
/// a crossed pair's two vectors are bound to each other too; and the results are summed. The random numbers are a hash
/// of the level's number, which floats compute exactly, so that neither Lehr nor an export needs a table of them.
///
/// For Fourier binding the vector holds Fourier coefficients, as cosines and sines. A circular convolution then adds
/// their phases. For permutations it holds signs, and a key is an order of them.
class LevelBinder {
public:
    /// What one column or pair adds to the vector.
    struct Term {
        std::vector<int> neurons; // They hold the levels' numbers.
        std::vector<Tape> tapes;  // For each of the vector's numbers, as a function of those neurons.
    };

    /// It does nothing for an encoding without binding.
    explicit LevelBinder(const Encoding& encoding);

    /// Computes the last neurons of a row, which lie `stride` apart, from the others.
    void bind(float* row, std::size_t stride = 1) const;
    /// The same, for exports to print.
    [[nodiscard]] std::vector<Term> terms() const;

private:
    /// A level's phase in 256ths of a turn is low × its number + high × (its number / 256) + shift.
    struct Hash {
        std::uint8_t low = 0;
        std::uint8_t high = 0;
        std::uint8_t shift = 0;
    };
    struct Factor {
        int neuron = 0;
        int levels = 0;
        std::vector<Hash> hashes; // For each of the vector's numbers, with the key applied.
    };

    [[nodiscard]] std::vector<Hash> levelHashes(std::size_t input) const;
    void addTerm(const Encoding& encoding, const std::vector<int>& inputs);
    [[nodiscard]] Tape tapeOf(const std::vector<Factor>& term, int place) const;

    bool m_isFourier;
    int m_width;
    int m_firstNeuron;
    double m_amplitude; // It gives each term a length of 1.
    std::array<float, 256> m_wave{};
    std::vector<std::vector<Factor>> m_terms;
};

} // namespace lehr
