#pragma once

#include <lehr/error.h>
#include <lehr/scores.h>
#include <lehr/warning.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

// Whatever is given bad data or settings throws InputError.
namespace lehr {

class Predictor;
struct Run;
struct Table;

/// Rows to learn from or to predict, in their own units.
class Data {
public:
    /// A table to add named columns to. As in the window, its last usable column is the default target.
    Data();
    /// NaN is a missing value.
    Data& addNumbers(std::string name, std::vector<double> values);
    /// A category, or as the target, classes. An empty label is a missing value.
    Data& addLabels(std::string name, const std::vector<std::string>& labels);

    /// A table to add rows of finite numbers to. Its columns are x1, x2, ... and y1, y2, ..., and by default no row
    /// is held out.
    Data(int inputCount, int outputCount);
    void add(std::span<const float> inputs, std::span<const float> outputs);
    void add(std::initializer_list<float> inputs, std::initializer_list<float> outputs);
    /// Both are 0 for a table of named columns.
    [[nodiscard]] int inputCount() const { return m_inputCount; }
    [[nodiscard]] int outputCount() const { return m_outputCount; }

    /// For the library's own use.
    explicit Data(Table table);
    [[nodiscard]] std::shared_ptr<const Table> internal() const { return m_table; }

private:
    Table& ownTable();
    Table& tableOfColumns();

    std::shared_ptr<Table> m_table; // Copies share it until one of them changes.
    int m_inputCount = 0;
    int m_outputCount = 0;
};

/// Settings by their names on the command line, without the dashes: {{"target", "price"}, {"trainer", "adam"}}.
/// A flag takes "on".
using NamedSettings = std::vector<std::pair<std::string, std::string>>;

struct Settings {
    std::vector<int> hidden{32, 32}; // The hidden layers' widths. Empty for a linear model.
    std::string activation = {}; // An expression in x, or a preset's name. Empty: tanh, unless Lehr chooses the layers.
    bool regularise = true;      // False fits the rows as closely as it can, noise and all.
    double seconds = 0;          // 0: until it converges, or for 10 s.
    std::string devices = "all"; // Or "gpu", "cpu", "host", or ids such as "0,1".
    std::uint64_t seed = 1;
    NamedSettings named = {}; // Any setting. These take the place of those above.
};

/// A result, and what Lehr has to say about it.
template <typename Value>
struct Reported {
    Value value;
    Warnings warnings;
};

/// A trained network. Immutable, cheap to copy, and safe to use from several threads.
class Network {
public:
    /// For the library's own use.
    explicit Network(std::shared_ptr<const Run> run);
    [[nodiscard]] const std::shared_ptr<const Run>& internal() const { return m_run; }

    [[nodiscard]] int inputCount() const;
    [[nodiscard]] int outputCount() const;
    [[nodiscard]] std::vector<std::string> inputNames() const;
    /// The labels of a category, by index. None for a number.
    [[nodiscard]] const std::vector<std::string>& inputLevels(int input) const;
    /// Those of the targets, or of the classes.
    [[nodiscard]] std::vector<std::string> outputNames() const;

    /// How its training ended. Check for Outcome::Diverged before you use it.
    [[nodiscard]] Outcome outcome() const;
    /// What Lehr decided about the data, and what is doubtful about the result.
    [[nodiscard]] Warnings warnings() const;
    [[nodiscard]] const Scores& scores() const;
    [[nodiscard]] const Baselines& baselines() const;

    /// The outputs for one row, or for many laid end to end. A category goes in as its index, and a classifier gives
    /// one probability a class. Many rows go to an OpenCL device where that is faster.
    [[nodiscard]] std::vector<float> run(std::span<const float> inputs) const;
    [[nodiscard]] std::vector<float> run(std::initializer_list<float> inputs) const;

    /// The outputs for each row of a table whose columns are matched by name. NaN for a row that cannot be predicted.
    [[nodiscard]] Reported<std::vector<std::vector<double>>> predict(const Data& data) const;
    [[nodiscard]] Reported<Metrics> evaluate(const Data& data) const;

    /// The contents of a file: "c", "python", "onnx" or any other format of `lehr-cli export`.
    /// `name` is that of its function, and `clamp` holds each input to its trained range.
    [[nodiscard]] Reported<std::string> exportAs(std::string_view format, const std::string& name = "model",
                                                 bool clamp = false) const;

private:
    std::shared_ptr<const Run> m_run;
    std::shared_ptr<Predictor> m_predictor;
};

struct Improvement {
    Network network;   // It has no scores yet.
    double energy = 0; // The loss: by default the mean squared error, in units of each output's standard deviation.
    double seconds = 0;
};

using OnBetter = std::function<void(const Improvement&)>;

/// Returns the best network, also after a stop request. `onBetter` is called on this thread for each new best.
[[nodiscard]] Network train(const Data& data, const Settings& settings = {}, const OnBetter& onBetter = {},
                            std::stop_token stop = {});

/// Goes on from a network's weights, with its rows, weight decay and settings, but for those that are named.
[[nodiscard]] Network trainOn(const Network& network, const Data& data, const NamedSettings& changes = {},
                              const OnBetter& onBetter = {}, std::stop_token stop = {});

/// Makes training on the processor faster, by changing OpenBLAS for the whole process: each product gets one thread,
/// and a processor that OpenBLAS does not know gets its kernels through OPENBLAS_CORETYPE. Call it first in main(),
/// unless your program uses OpenBLAS itself.
void tuneBlas();

} // namespace lehr
