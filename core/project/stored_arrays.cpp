#include "core/project/stored_arrays.h"

#include "core/data/column_formula.h"
#include "core/data/transform.h"
#include "core/expr/graph.h"
#include "core/model/design.h"
#include "core/model/intervals.h"
#include "core/model/training_options.h"
#include "core/project/npy.h"

#include <lehr/error.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <stdexcept>
#include <utility>

namespace lehr {
namespace {

void requireSound(bool isSound, const std::string& part)
{
    if (!isSound)
        throw InputError("it has a fault in " + part);
}

bool fitsIn(ImageSize image, std::size_t columns)
{
    return image.width >= 0 && image.height >= 0 && image.pixels() <= columns;
}

void checkEncoding(const Encoding& encoding)
{
    const auto isSound = [&](const Feature& feature) {
        return feature.column >= 0 && feature.column < encoding.columnCount && std::isfinite(feature.offset)
               && std::isfinite(feature.scale) && feature.scale != 0 && (feature.isCategory() || !feature.isEmbedded);
    };
    const auto classCount = std::ranges::count_if(encoding.targets, &Feature::isCategory);
    requireSound(
        std::cmp_less_equal(encoding.columnCount, maximumColumns) && std::ranges::all_of(encoding.inputs, isSound)
            && std::ranges::all_of(encoding.targets, isSound)
            && std::ranges::none_of(encoding.targets, &Feature::isEmbedded)
            && fitsIn(encoding.image, encoding.columnCount)
            && (encoding.task == Task::Regression ? classCount == 0 : classCount == 1 && encoding.targets.size() == 1),
        "a model's columns");
}

void checkBoundVector(const Encoding& encoding)
{
    const auto isCategory = [&](int input) {
        return input >= 0 && input < std::ssize(encoding.inputs) && encoding.inputs[input].isCategory();
    };
    const auto isBound = [](const Feature& input) { return input.isEmbedded == input.isCategory(); };
    const BoundVector& bound = encoding.bound;
    requireSound(bound.width == 0
                     || (bound.width > 0 && bound.width <= maximumBindWidth
                         && std::ranges::all_of(encoding.inputs, isBound)
                         && std::ranges::any_of(encoding.inputs, &Feature::isCategory)
                         && std::ranges::all_of(bound.crossed, isCategory)),
                 "a model's bound categories");
}

void checkLookback(const Encoding& encoding)
{
    const Lookback& lookback = encoding.lookback;
    const auto isSource = [&](const Feature& target) {
        const std::size_t source = lookback.sourceOf(target);
        return source < lookback.sources.size() && lookback.sources[source].levels == target.levels;
    };
    requireSound(!lookback
                     || (lookback.lags <= maximumLags && lookback.horizon >= 1 && lookback.horizon <= maximumLags
                         && lookback.sources.size() * lookback.lags == encoding.inputs.size()
                         && lookback.laggedInputs() == encoding.inputs
                         && std::ranges::all_of(encoding.targets, isSource) && encoding.derived.empty()
                         && encoding.bound.width == 0),
                 "a model's lags");
}

void checkDerivedInputs(const Encoding& encoding)
{
    for (const auto& [feature, formula] : encoding.derived)
        requireSound(isLinear(feature) && !feature.isEmbedded && feature.scale > 0
                         && !ColumnFormula(formula, featureNames(encoding.inputs)).columns.empty(),
                     "a model's derived inputs");
}

void checkCalibration(const Calibration& calibration, const Encoding& encoding)
{
    const auto areScores = [](const std::vector<float>& scores) {
        return !scores.empty() && std::ranges::all_of(scores, isFiniteAsFloat);
    };
    const auto isInput = [&](int input) {
        return input >= 0 && input < encoding.inputWidth() + encoding.outputWidth();
    };
    requireSound(calibration.scores.size() == encoding.targets.size()
                     && std::ranges::all_of(calibration.scores, areScores)
                     && (encoding.task == Task::Classification
                         || (calibration.noiseWidth > 0 && !calibration.noiseInputs.empty()
                             && std::ranges::all_of(calibration.noiseInputs, isInput)
                             && noiseNetwork(calibration).topology.weightCount() == calibration.noiseWeights.size())),
                 "a model's intervals");
}

/// Whether every number that the stage looks up is there.
bool isSoundStage(const InputStage& stage, const Encoding& encoding)
{
    std::vector<int> levels; // For each input neuron: those of its embedded category, or 0.
    for (const Feature& input : encoding.inputs)
        levels.insert(levels.end(), input.width(), input.isEmbedded ? input.levelCount() : 0);
    levels.resize(encoding.inputWidth());
    const auto isInput = [&](int input) { return input >= 0 && input < std::ssize(levels); };
    const auto isAscending = [](const auto& values) {
        return std::ranges::adjacent_find(values, std::not_fn(std::less())) == values.end();
    };
    const auto isCurve = [&](const Curve& curve) {
        return isInput(curve.input) && curve.knots.size() >= 2 && isAscending(curve.knots);
    };
    const auto isEmbedding = [&](const Embedding& each) {
        return isInput(each.input) && each.levels > 0 && each.levels == levels[each.input] && stage.embeddingWidth > 0;
    };
    return std::ranges::all_of(stage.curves, isCurve) && std::ranges::all_of(stage.embeddings, isEmbedding)
           && std::ranges::all_of(stage.indirect, isInput) && isAscending(stage.indirect) && stage.embeddingWidth >= 0
           && stage.embeddingWidth <= 64;
}

void checkTopology(const Topology& topology, const Encoding& encoding)
{
    const auto isSound = [](const Layer& layer) {
        return layer.width >= 1 && std::cmp_less_equal(layer.width, maximumWeightCount);
    };
    requireSound(!topology.layers.empty() && topology.layers.size() <= maximumHiddenLayers + 1
                     && std::ranges::all_of(topology.layers, isSound) && topology.inputCount >= 1
                     && topology.inputCount == encoding.inputWidth() && topology.outputCount() == encoding.outputWidth()
                     && isSoundStage(topology.stage, encoding) && topology.fanIn(0) > 0
                     && (topology.directions.empty() || std::ssize(topology.directions) == topology.inputCount)
                     && topology.weightCount() <= maximumWeightCount,
                 "a model's layers");
}

template <typename T>
StoredMatrix<T> readMatrix(PartReader& parts, const std::string& name, std::size_t mostRows, std::size_t columns)
{
    constexpr std::size_t roomForHeader = 1 << 20;
    StoredMatrix<T> matrix = fromNpy<T>(parts.read(name, mostRows * columns * sizeof(T) + roomForHeader));
    requireSound(matrix.rows >= 1 && matrix.rows <= mostRows && matrix.columns == columns, name);
    return matrix;
}

StoredMatrix<float> readIntegers(PartReader& parts, const std::string& name, std::size_t columns, WeightFormat format)
{
    const auto integers = readMatrix<std::int8_t>(parts, name, maximumAverage, columns);
    const auto isInRange = [&](std::int8_t integer) { return std::abs(integer) <= largestInteger(format); };
    requireSound(std::ranges::all_of(integers.values, isInRange), "a model's integers");
    return {integers.rows, columns, {integers.values.begin(), integers.values.end()}};
}

/// The blocks of one kind share a part, one after the other.
std::map<std::string, std::vector<ParameterBlock>> blocksByPart(const Topology& topology, const std::string& folder)
{
    std::map<std::string, std::vector<ParameterBlock>> parts;
    for (const ParameterBlock& block : topology.blocks())
        parts[folder + block.name + ".npy"].push_back(block);
    return parts;
}

std::size_t totalSize(const std::vector<ParameterBlock>& blocks)
{
    std::size_t size = 0;
    for (const ParameterBlock& block : blocks)
        size += block.size();
    return size;
}

std::string speltAsPart(const std::string& folder, std::size_t column)
{
    return folder + "spelt_as/" + std::to_string(column) + ".npy";
}

std::int8_t storedInteger(float weight, float scale, WeightFormat format)
{
    const float integer = scale == 0 ? 0 : std::round(weight / scale);
    if (!(std::abs(integer) <= static_cast<float>(largestInteger(format))) || integer * scale != weight)
        throw std::logic_error("A weight of an integer model is not a multiple of its layer's scale.");
    return static_cast<std::int8_t>(integer);
}

void writeGroup(PartWriter& parts, const std::string& folder, const NetworkGroup& group, WeightFormat format)
{
    const bool hasIntegers = format != WeightFormat::Float;
    for (const auto& [name, blocks] : blocksByPart(group.topology, folder)) {
        const bool areIntegers = hasIntegers && blocks.front().isQuantised;
        StoredMatrix<float> floats{group.members.size(), totalSize(blocks)};
        StoredMatrix<std::int8_t> integers{floats.rows, floats.columns};
        for (const Weights& member : group.members) {
            for (const ParameterBlock& block : blocks) {
                for (const float value : block.in(member.values)) {
                    if (areIntegers)
                        integers.values.push_back(storedInteger(value, member.scales.at(block.layer), format));
                    else
                        floats.values.push_back(value);
                }
            }
        }
        parts.add(name, areIntegers ? toNpy(integers) : toNpy(floats));
    }
    StoredMatrix<float> scales{group.members.size(), group.topology.layers.size()};
    for (const Weights& member : group.members)
        std::ranges::copy(member.scales, std::back_inserter(scales.values));
    if (hasIntegers)
        parts.add(folder + "scales.npy", toNpy(scales));
}

void readGroup(PartReader& parts, const std::string& folder, NetworkGroup& group, WeightFormat format)
{
    const Topology& topology = group.topology;
    StoredMatrix<float> scales;
    if (format != WeightFormat::Float)
        scales = readMatrix<float>(parts, folder + "scales.npy", maximumAverage, topology.layers.size());

    // All parts are read first, so that a damaged file cannot ask for more memory than it fills.
    const auto blocksOfParts = blocksByPart(topology, folder);
    std::map<std::string, StoredMatrix<float>> matrices;
    std::size_t members = scales.rows;
    for (const auto& [name, blocks] : blocksOfParts) {
        const bool areIntegers = format != WeightFormat::Float && blocks.front().isQuantised;
        const StoredMatrix<float>& matrix = matrices[name] =
            areIntegers ? readIntegers(parts, name, totalSize(blocks), format)
                        : readMatrix<float>(parts, name, maximumAverage, totalSize(blocks));
        requireSound(members == 0 || matrix.rows == members, "a model's members");
        members = matrix.rows;
    }
    for (std::size_t index = 0; index < members; ++index) {
        Weights& member = group.members.emplace_back(Weights{std::vector<float>(topology.weightCount())});
        if (scales.rows > 0)
            member.scales.assign(scales.row(index).begin(), scales.row(index).end());
        for (const auto& [name, blocks] : blocksOfParts) {
            auto stored = matrices[name].row(index).begin();
            for (const ParameterBlock& block : blocks) {
                for (float& value : block.in(member.values))
                    value = *stored++ * (block.isQuantised && scales.rows > 0 ? member.scales[block.layer] : 1);
            }
        }
        requireSound(std::ranges::all_of(member.values, [](float value) { return std::isfinite(value); }),
                     "a model's weights");
    }
}

std::string groupFolder(const std::string& folder, std::size_t index)
{
    return index == 0 ? folder : folder + "more_groups/" + std::to_string(index - 1) + '/';
}

} // namespace

void writeWeights(PartWriter& parts, const std::string& folder, const Model& model)
{
    for (std::size_t index = 0; index < model.groups.size(); ++index)
        writeGroup(parts, groupFolder(folder, index), model.groups[index], model.format);
}

void readWeights(PartReader& parts, const std::string& folder, Model& model)
{
    checkEncoding(model.encoding);
    checkBoundVector(model.encoding);
    checkDerivedInputs(model.encoding);
    checkLookback(model.encoding);
    if (model.calibration)
        checkCalibration(*model.calibration, model.encoding);
    requireSound(!model.domain || model.domain->suits(model.encoding), "a model's domain");
    requireSound(!model.threshold
                     || (model.encoding.targets.size() == 1 && model.encoding.targets.front().levelCount() == 2
                         && *model.threshold > 0 && *model.threshold < 1),
                 "a model's threshold");
    for (std::size_t index = 0; NetworkGroup & group : model.groups) {
        checkTopology(group.topology, model.encoding);
        readGroup(parts, groupFolder(folder, index++), group, model.format);
        const auto isSound = [](const Upbringing& each) {
            return each.fold >= noFold && each.fold < foldCount && each.weightDecay >= 0;
        };
        requireSound(group.topology.softmax == model.lead().topology.softmax
                         && group.upbringings.size() == (model.isRaced() ? group.members.size() : 0)
                         && std::ranges::all_of(group.upbringings, isSound)
                         && (model.format == WeightFormat::Float || group.topology.stage.isEmpty()),
                     "a model's groups");
    }
}

void writeOutOfFold(PartWriter& parts, const std::string& folder, const OutOfFold& predictions)
{
    const std::size_t rows = predictions.tableRows.size();
    if (rows == 0)
        return;
    parts.add(folder + "out_of_fold.npy",
              toNpy(StoredMatrix<float>{rows, predictions.values.size() / rows, predictions.values}));
    parts.add(folder + "out_of_fold_rows.npy",
              toNpy(StoredMatrix<double>{1, rows, {predictions.tableRows.begin(), predictions.tableRows.end()}}));
}

void readOutOfFold(PartReader& parts, const std::string& folder, Run& run)
{
    if (!parts.contains(folder + "out_of_fold.npy"))
        return;
    const std::size_t tableRows = run.rows.places.size();
    auto values = readMatrix<float>(parts, folder + "out_of_fold.npy", tableRows, run.model.encoding.predictionWidth());
    for (const double row : readMatrix<double>(parts, folder + "out_of_fold_rows.npy", 1, values.rows).values) {
        requireSound(row >= 0 && row < static_cast<double>(tableRows), "a run's out-of-fold rows");
        run.outOfFold.tableRows.push_back(static_cast<std::uint32_t>(row));
    }
    run.outOfFold.values = std::move(values.values);
}

void writeRunRows(PartWriter& parts, const std::string& folder, const RunRows& rows)
{
    if (!rows.places.empty())
        parts.add(folder + "rows.npy", toNpy(StoredMatrix<std::int8_t>{1, rows.places.size(), rows.places}));
}

void readRunRows(PartReader& parts, const std::string& folder, RunRows& rows)
{
    if (parts.contains(folder + "rows.npy"))
        rows.places = fromNpy<std::int8_t>(parts.read(folder + "rows.npy", UINT32_MAX)).values;
    const auto isPlace = [](std::int8_t place) { return place >= RunRows::excluded && place < foldCount; };
    requireSound(std::ranges::all_of(rows.places, isPlace), "a run's rows");
}

void writeValues(PartWriter& parts, const std::string& folder, const Table& table)
{
    StoredMatrix<double> matrix{table.columns.size(), table.rowCount()};
    matrix.values.reserve(matrix.rows * matrix.columns);
    for (const Column& column : table.columns)
        matrix.values.insert(matrix.values.end(), column.values.begin(), column.values.end());
    parts.add(folder + "values.npy", toNpy(matrix));
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        if (const std::vector<double>& keys = table.columns[index].speltAs; !keys.empty())
            parts.add(speltAsPart(folder, index), toNpy(StoredMatrix<double>{1, keys.size(), keys}));
    }
}

void readValues(PartReader& parts, const std::string& folder, Table& table)
{
    const auto matrix = fromNpy<double>(parts.read(folder + "values.npy", (maximumSavedCells + 1000) * sizeof(double)));
    requireSound(matrix.rows == table.columns.size() && matrix.rows <= maximumColumns, "a table's size");
    requireSound(fitsIn(table.image, matrix.rows), "a table's image size");
    for (std::size_t index = 0; index < matrix.rows; ++index) {
        Column& column = table.columns[index];
        column.values.assign(matrix.row(index).begin(), matrix.row(index).end());
        if (!column.hasLabels() && !column.labels.empty())
            column.speltAs = readMatrix<double>(parts, speltAsPart(folder, index), 1, matrix.columns).values;
        const auto isLabel = [&](double value) {
            return std::isnan(value)
                   || (value >= 0 && value < static_cast<double>(column.labels.size()) && value == std::floor(value));
        };
        const auto isSound = [&](double value) { return column.hasLabels() ? isLabel(value) : !std::isinf(value); };
        requireSound(std::ranges::all_of(column.values, isSound) && std::ranges::all_of(column.speltAs, isLabel),
                     "a table's values");
    }
}

} // namespace lehr
