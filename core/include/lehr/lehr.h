#pragma once

#include <lehr/error.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace lehr {

/// Rows to learn from, in their own units.
class Data {
public:
    Data(int inputCount, int outputCount);

    /// Throws InputError if a size is wrong or a value is not finite.
    void add(std::span<const float> inputs, std::span<const float> outputs);
    void add(std::initializer_list<float> inputs, std::initializer_list<float> outputs);

    [[nodiscard]] int inputCount() const { return m_inputCount; }
    [[nodiscard]] int outputCount() const { return m_outputCount; }
    /// [row][inputs, then outputs]
    [[nodiscard]] std::span<const float> values() const { return m_values; }

private:
    int m_inputCount;
    int m_outputCount;
    std::vector<float> m_values;
};

struct Settings {
    std::vector<int> hidden{32, 32};    // The hidden layers' widths. Empty for a linear model.
    std::string activation = "tanh(x)"; // An expression in x, or a preset's name.
    bool regularise = true;             // False fits the rows as closely as it can, noise and all.
    double seconds = 0;                 // 0: until it converges, or for 10 s.
    std::string devices = "all";        // Or "gpu", "cpu", "host", or ids such as "0,1".
    std::uint64_t seed = 1;
};

class Predictor;
struct Run;

/// A trained network. Immutable, cheap to copy, and safe to use from several threads.
class Network {
public:
    /// For the library's own use.
    explicit Network(std::shared_ptr<const Run> run);
    [[nodiscard]] const std::shared_ptr<const Run>& internal() const { return m_run; }

    [[nodiscard]] int inputCount() const;
    [[nodiscard]] int outputCount() const;

    /// The outputs for one row, or for many laid end to end. A category goes in as its index, and a classifier gives
    /// one probability a class. Many rows go to an OpenCL device where that is faster.
    /// Throws InputError if the size is no multiple of inputCount().
    [[nodiscard]] std::vector<float> run(std::span<const float> inputs) const;
    [[nodiscard]] std::vector<float> run(std::initializer_list<float> inputs) const;

private:
    std::shared_ptr<const Run> m_run;
    std::shared_ptr<Predictor> m_predictor;
};

struct Improvement {
    Network network;
    double energy = 0; // The mean squared error, in units of each output's standard deviation.
    double seconds = 0;
};

/// Anneals a network on all of the rows and returns the best, also after a stop request. `onBetter` is called on this
/// thread whenever there is a new best. Throws InputError for data or settings that cannot work.
[[nodiscard]] Network train(const Data& data, const Settings& settings = {},
                            const std::function<void(const Improvement&)>& onBetter = {}, std::stop_token stop = {});

} // namespace lehr
