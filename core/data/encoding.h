#pragma once

#include "core/data/data_options.h"
#include "core/data/table.h"

#include <algorithm>
#include <string>
#include <vector>

namespace lehr {

/// What was fitted to one column. A Transform makes neurons of it.
struct Feature {
    std::string name;
    std::vector<std::string> levels; // "" first if missing is a level. Empty for a number.
    bool isLog = false;
    double offset = 0;
    double scale = 1;
    double minimum = 0; // Over the training rows, in the column's own units.
    double maximum = 0;
    int column = 0;      // Where it stood in the training table, from 0.
    bool isTime = false; // Its unit is seconds since 1970.
    Notation notation;
    double period = 0;         // Of a number that wraps round, such as an angle. Its turn then starts at `offset`.
    bool hasZeroFloor = false; // A target that is never predicted below 0.
    bool isEmbedded = false;   // A category in one neuron: its level's number from 1, or 0 for none of them.
    bool flagsMissing = false; // A number with one more neuron, which is 1 where it is missing.
    bool isUnread = false;     // An input that the network sees only through the derived ones.
    int direction = 0;         // 1 if the targets never fall as this input rises, and -1 if they never rise.
    std::string unit = {};     // Only a label, if the user gave one.

    [[nodiscard]] bool isCategory() const { return !levels.empty(); }
    [[nodiscard]] int levelCount() const { return static_cast<int>(levels.size()); }
    /// The neurons that it takes.
    [[nodiscard]] int width() const;

    /// Between a number and its place on an axis of standard deviations about the mean.
    [[nodiscard]] double toAxis(double value) const;
    [[nodiscard]] double fromAxis(double place) const;
    /// How far a number lies, from 0 to 1, through the trained range, on that axis.
    [[nodiscard]] double shareOfRange(double value) const;
    /// To so many digits of the trained range, which hides the rounding errors of floats.
    [[nodiscard]] double rounded(double value, int digits) const;

    /// How far a number lies above another; the short way round, if it wraps.
    [[nodiscard]] double difference(double value, double other) const;
    /// Whether a number, or the same place in another turn, lies within the range of the training rows.
    [[nodiscard]] bool covers(double value) const;

    bool operator==(const Feature&) const = default;
};

/// A value for each of a model's inputs: a number in its column's units, or the index of a category's level.
using InputValues = std::vector<double>;

/// What the network that is to be trained asks of the encoding.
struct EncodingRules {
    bool scalesTargets = true; // A network with an output activation learns them as they are.
    /// For an automatic model, a category with many levels is embedded, and a number that is often missing gets a flag.
    bool isAutomatic = false;

    bool operator==(const EncodingRules&) const = default;
};

/// A category with more levels than this is embedded, where the rules allow it.
constexpr std::size_t mostUnembeddedLevels = 64;

enum class TargetUse { Ignore, Require };

constexpr int maximumBindWidth = 4096;

/// The input neurons after those of the columns and the derived inputs, which a LevelBinder makes of all categories.
/// Each category is then marked as embedded, and the network does not read its neuron.
struct BoundVector {
    BindKind kind = BindKind::None;
    int width = 0;
    std::vector<int> crossed; // Among the inputs. Each two are a pair.

    bool operator==(const BoundVector&) const = default;
};

/// A number that is computed from the inputs. Its one neuron follows theirs.
struct DerivedInput {
    Feature feature;
    std::string formula;

    bool operator==(const DerivedInput&) const = default;
};

/// How a model reads a log. Its inputs are then each source's values in `lags` earlier rows, the newest first.
struct Lookback {
    int lags = 0; // 0 for a model that takes each row by itself.
    int horizon = 1;
    std::vector<Feature> sources = {}; // The input and target columns, in the table's order.
    // These two columns may be unnamed, and a new table may lack them.
    std::string seriesColumn = {};
    std::string timeColumn = {};
    double step = 0; // The usual time between rows.

    explicit operator bool() const { return lags > 0; }
    /// How many earlier rows a prediction needs.
    [[nodiscard]] int span() const { return lags + horizon - 1; }
    /// The place among the sources of a target's column, or an input's.
    [[nodiscard]] std::size_t sourceOf(const Feature& feature) const
    {
        return std::ranges::find(sources, feature.column, &Feature::column) - sources.begin();
    }
    /// With names such as "level[t-2]".
    [[nodiscard]] std::vector<Feature> laggedInputs() const;

    bool operator==(const Lookback&) const = default;
};

/// Everything a model needs to read a table. Fitted on the training rows alone.
struct Encoding {
    Task task = Task::Regression;
    std::vector<Feature> inputs;  // In the table's order.
    std::vector<Feature> targets; // Numbers, or one category for classification.
    MissingInputs missing = MissingInputs::Mean;
    int columnCount = 0; // Of the training table. With these, a table without names is matched by position.
    bool hasHeader = true;
    ImageSize image;
    BoundVector bound = {};
    std::vector<DerivedInput> derived = {};
    Lookback lookback = {};

    [[nodiscard]] int inputWidth() const;
    [[nodiscard]] int firstNeuronOf(std::size_t input) const;
    [[nodiscard]] int outputWidth() const;
    /// The numbers in a prediction: one a target, or one a class.
    [[nodiscard]] int predictionWidth() const;
    /// Their names: those of the targets, or of the classes.
    [[nodiscard]] std::vector<std::string> predictionNames() const;
    /// The inputs, and then the targets if they are required.
    [[nodiscard]] std::vector<const Feature*> features(TargetUse targetUse) const;
    /// What a table must hold for it. With a lookback, the sources are the inputs, and there are no targets.
    [[nodiscard]] Encoding inTableColumns() const;
    /// Whether it has inputs that only EncodingRules::isAutomatic gives.
    [[nodiscard]] bool needsAutomatic() const;
    /// Whether both turn a row into the same neurons, however their tables were written.
    [[nodiscard]] bool hasSameNeurons(Encoding other) const;

    bool operator==(const Encoding&) const = default;
};

[[nodiscard]] inline std::vector<std::string> featureNames(const std::vector<Feature>& features)
{
    std::vector<std::string> names(features.size());
    std::ranges::transform(features, names.begin(), &Feature::name);
    return names;
}

} // namespace lehr
