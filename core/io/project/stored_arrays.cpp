#include "core/io/project/stored_arrays.h"

#include "core/io/project/npy.h"
#include "core/io/table/records.h"
#include "core/model/design.h"
#include "core/model/training_options.h"

#include <lehr/error.h>

#include <algorithm>
#include <cmath>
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
               && std::isfinite(feature.scale) && feature.scale != 0;
    };
    const auto classCount = std::ranges::count_if(encoding.targets, &Feature::isCategory);
    requireSound(
        std::cmp_less_equal(encoding.columnCount, maximumColumns) && std::ranges::all_of(encoding.inputs, isSound)
            && std::ranges::all_of(encoding.targets, isSound) && fitsIn(encoding.image, encoding.columnCount)
            && (encoding.task == Task::Regression ? classCount == 0 : classCount == 1 && encoding.targets.size() == 1),
        "a model's columns");
}

void checkTopology(const Topology& topology, const Encoding& encoding)
{
    const auto isSound = [](const Layer& layer) {
        return layer.width >= 1 && std::cmp_less_equal(layer.width, maximumWeightCount);
    };
    requireSound(!topology.layers.empty() && topology.layers.size() <= maximumHiddenLayers + 1
                     && std::ranges::all_of(topology.layers, isSound) && topology.inputCount >= 1
                     && topology.inputCount == encoding.inputWidth() && topology.outputCount() == encoding.outputWidth()
                     && topology.weightCount() <= maximumWeightCount,
                 "a model's layers");
}

template <typename T>
StoredMatrix<T> readMatrix(ZipReader& zip, const std::string& name, std::size_t mostRows, std::size_t columns)
{
    constexpr std::size_t roomForHeader = 1 << 20;
    StoredMatrix<T> matrix = fromNpy<T>(zip.read(name, mostRows * columns * sizeof(T) + roomForHeader));
    requireSound(matrix.rows >= 1 && matrix.rows <= mostRows && matrix.columns == columns, name);
    return matrix;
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

} // namespace

void writeWeights(ZipWriter& zip, const std::string& folder, const Model& model)
{
    const Topology& topology = model.topology;
    const std::size_t members = model.members.size();
    StoredMatrix<float> floats{members, topology.multiplyAddCount()};
    StoredMatrix<std::int8_t> integers{members, floats.columns};
    StoredMatrix<float> biases{members, topology.weightCount() - floats.columns};
    StoredMatrix<float> scales{members, topology.layers.size()};
    for (const Weights& member : model.members) {
        for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
            const std::size_t firstBias = topology.biasOffset(layer);
            const std::size_t end = topology.weightOffset(layer + 1);
            for (std::size_t index = topology.weightOffset(layer); index < end; ++index) {
                const float value = member.values.at(index);
                if (index < firstBias && model.format != WeightFormat::Float)
                    integers.values.push_back(storedInteger(value, member.scales.at(layer), model.format));
                else
                    (index < firstBias ? floats : biases).values.push_back(value);
            }
        }
        std::ranges::copy(member.scales, std::back_inserter(scales.values));
    }
    zip.add(folder + "weights.npy", model.format == WeightFormat::Float ? toNpy(floats) : toNpy(integers));
    zip.add(folder + "biases.npy", toNpy(biases));
    if (model.format != WeightFormat::Float)
        zip.add(folder + "scales.npy", toNpy(scales));
}

void readWeights(ZipReader& zip, const std::string& folder, Model& model)
{
    const Topology& topology = model.topology;
    checkEncoding(model.encoding);
    checkTopology(topology, model.encoding);
    const std::size_t products = topology.multiplyAddCount();
    const auto biases =
        readMatrix<float>(zip, folder + "biases.npy", maximumAverage, topology.weightCount() - products);
    StoredMatrix<float> weights;
    StoredMatrix<float> scales{biases.rows};
    if (model.format == WeightFormat::Float) {
        weights = readMatrix<float>(zip, folder + "weights.npy", biases.rows, products);
    } else {
        const auto integers = readMatrix<std::int8_t>(zip, folder + "weights.npy", biases.rows, products);
        const auto isInRange = [&](std::int8_t integer) { return std::abs(integer) <= largestInteger(model.format); };
        requireSound(std::ranges::all_of(integers.values, isInRange), "a model's integers");
        weights = {integers.rows, products, {integers.values.begin(), integers.values.end()}};
        scales = readMatrix<float>(zip, folder + "scales.npy", biases.rows, topology.layers.size());
    }
    requireSound(weights.rows == biases.rows && scales.rows == biases.rows, "a model's members");

    auto weight = weights.values.begin();
    auto bias = biases.values.begin();
    for (std::size_t index = 0; index < biases.rows; ++index) {
        Weights& member = model.members.emplace_back();
        member.scales.assign(scales.row(index).begin(), scales.row(index).end());
        for (std::size_t layer = 0; layer < topology.layers.size(); ++layer) {
            const float scale = member.scales.empty() ? 1 : member.scales[layer];
            for (const std::size_t end = topology.biasOffset(layer); member.values.size() < end;)
                member.values.push_back(*weight++ * scale);
            for (int unit = 0; unit < topology.layers[layer].width; ++unit)
                member.values.push_back(*bias++);
        }
        requireSound(std::ranges::all_of(member.values, [](float value) { return std::isfinite(value); }),
                     "a model's weights");
    }
}

void writeRunRows(ZipWriter& zip, const std::string& folder, const RunRows& rows)
{
    if (!rows.places.empty())
        zip.add(folder + "rows.npy", toNpy(StoredMatrix<std::int8_t>{1, rows.places.size(), rows.places}));
}

void readRunRows(ZipReader& zip, const std::string& folder, RunRows& rows)
{
    if (zip.contains(folder + "rows.npy"))
        rows.places = fromNpy<std::int8_t>(zip.read(folder + "rows.npy")).values;
    const auto isPlace = [](std::int8_t place) { return place >= RunRows::unused && place < foldCount; };
    requireSound(std::ranges::all_of(rows.places, isPlace), "a run's rows");
}

void writeValues(ZipWriter& zip, const std::string& folder, const Table& table)
{
    StoredMatrix<double> matrix{table.columns.size(), table.rowCount()};
    matrix.values.reserve(matrix.rows * matrix.columns);
    for (const Column& column : table.columns)
        matrix.values.insert(matrix.values.end(), column.values.begin(), column.values.end());
    zip.add(folder + "values.npy", toNpy(matrix));
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        if (const std::vector<double>& keys = table.columns[index].speltAs; !keys.empty())
            zip.add(speltAsPart(folder, index), toNpy(StoredMatrix<double>{1, keys.size(), keys}));
    }
}

void readValues(ZipReader& zip, const std::string& folder, Table& table)
{
    const auto matrix = fromNpy<double>(zip.read(folder + "values.npy", (maximumSavedCells + 1000) * sizeof(double)));
    requireSound(matrix.rows == table.columns.size() && matrix.rows <= maximumColumns, "a table's size");
    requireSound(fitsIn(table.image, matrix.rows), "a table's image size");
    for (std::size_t index = 0; index < matrix.rows; ++index) {
        Column& column = table.columns[index];
        column.values.assign(matrix.row(index).begin(), matrix.row(index).end());
        if (!column.hasLabels() && !column.labels.empty())
            column.speltAs = readMatrix<double>(zip, speltAsPart(folder, index), 1, matrix.columns).values;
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
