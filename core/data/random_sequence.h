#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace lehr {

/// SplitMix64. Unlike the standard library's distributions and shuffle, it gives the same numbers on every system.
class RandomSequence {
public:
    explicit RandomSequence(std::uint64_t seed)
        : m_state(seed)
    {
    }

    std::uint64_t next()
    {
        std::uint64_t bits = m_state += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }

    /// In [0, 1).
    double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    std::size_t below(std::size_t bound) { return static_cast<std::size_t>(next() % bound); }

    template <typename T>
    void shuffle(std::vector<T>& items)
    {
        for (std::size_t count = items.size(); count > 1; --count)
            std::swap(items[count - 1], items[below(count)]);
    }

private:
    std::uint64_t m_state;
};

} // namespace lehr
