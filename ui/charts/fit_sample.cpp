#include "ui/charts/fit_sample.h"

#include "core/compute/network_outputs.h"
#include "core/data/encode_table.h"
#include "core/data/transform.h"
#include "core/model/prediction.h"

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr int curveSteps = 300;

/// 1 or 2 if the inputs can be axes; otherwise 0.
int inputAxisCount(const Encoding& encoding)
{
    const bool arePlottable =
        encoding.inputs.size() <= 2 && std::ranges::none_of(encoding.inputs, &Feature::isCategory);
    return arePlottable ? static_cast<int>(encoding.inputs.size()) : 0;
}

std::vector<FitSample::Point> fitPoints(const Model& model, const Samples& samples, int target)
{
    const int axes = inputAxisCount(model.encoding);
    const std::vector<Transform> columns = axes > 0 ? transformsOf(model.encoding.inputs) : std::vector<Transform>();
    std::vector<FitSample::Point> points;
    for (const Answer& answer : answerRows(model, samples, target)) {
        const float* inputs = &samples.inputs[points.size() * samples.inputWidth];
        points.push_back(
            {answer, {axes > 0 ? columns[0].decode(inputs) : 0, axes > 1 ? columns[1].decode(inputs) : 0}});
    }
    return points;
}

Samples samplesAt(const Encoding& encoding, const std::vector<QPointF>& places)
{
    std::vector<double> values;
    for (const QPointF& place : places) {
        values.push_back(place.x());
        if (encoding.inputs.size() == 2)
            values.push_back(place.y());
    }
    return encodeValues(encoding, values);
}

void addCurve(FitSample& sample, const Model& model)
{
    for (int step = 0; step <= curveSteps; ++step)
        sample.curve.emplace_back(sample.xRange.low + sample.xRange.span() * step / curveSteps, 0);
    const Samples rows = samplesAt(model.encoding, sample.curve);
    Predictions predictions = predictSamples(model, rows);
    addUsualIntervals(predictions, model, rows);
    for (std::size_t row = 0; QPointF & point : sample.curve) {
        point.setY(predictions.row(row)[sample.target]);
        if (predictions.ends) {
            sample.lows.emplace_back(point.x(), predictions.endsOf(row, sample.target).first);
            sample.highs.emplace_back(point.x(), predictions.endsOf(row, sample.target).second);
        }
        ++row;
    }
}

std::vector<double> answersAt(const Model& model, const std::vector<QPointF>& places, int target)
{
    const Encoding& encoding = model.encoding;
    const Predictions predictions = predictSamples(model, samplesAt(encoding, places));
    std::vector<double> answers(places.size());
    for (std::size_t row = 0; row < answers.size(); ++row)
        answers[row] = predictedValue(predictions, row, encoding.task, target);
    return answers;
}

void addPictures(FitSample& sample, const Model& model, const Dataset& dataset, std::size_t mostRows)
{
    const bool areHeldOut = !sample.heldOut.empty();
    const Samples rows = thinned(areHeldOut ? dataset.heldOut : dataset.training, mostRows);
    std::vector<double> answers;
    for (const FitSample::Point& point : areHeldOut ? sample.heldOut : sample.training)
        answers.push_back(point.predicted);
    sample.images = PictureSheet::ofRows(model.encoding, rows, answers, false, areHeldOut);
    sample.mistakes = PictureSheet::ofRows(model.encoding, rows, answers, true, areHeldOut);
    sample.weights = PictureSheet::ofWeights(model);
}

} // namespace

FitSample FitSample::take(const Model& model, const Dataset& dataset, int target, std::size_t mostRows, int mapSide)
{
    FitSample sample{model.encoding, std::min(target, static_cast<int>(model.encoding.targets.size()) - 1)};
    sample.hasTestTable = dataset.heldOutTable != dataset.table;
    sample.rowCount = dataset.training.rowCount() + dataset.heldOut.rowCount();
    sample.training = fitPoints(model, thinned(dataset.training, mostRows), sample.target);
    sample.heldOut = fitPoints(model, thinned(dataset.heldOut, mostRows), sample.target);
    if (model.encoding.image.pixels() > 0)
        addPictures(sample, model, dataset, mostRows);
    for (const auto* points : {&sample.training, &sample.heldOut}) {
        for (const Point& point : *points) {
            sample.xRange.include(point.inputs.x());
            sample.yRange.include(point.inputs.y());
        }
    }
    const Range x = sample.xRange = sample.xRange.padded(0.03);
    const Range y = sample.yRange = sample.yRange.padded(0.03);

    if (inputAxisCount(model.encoding) == 1 && !sample.hasClasses()) {
        addCurve(sample, model);
    } else if (inputAxisCount(model.encoding) == 2) {
        std::vector<QPointF> cells;
        for (int row = 0; row < mapSide; ++row) {
            for (int column = 0; column < mapSide; ++column)
                cells.emplace_back(x.low + x.span() * (column + 0.5) / mapSide,
                                   y.high - y.span() * (row + 0.5) / mapSide);
        }
        sample.mapSide = mapSide;
        sample.map = answersAt(model, cells, sample.target);
    }
    return sample;
}

void FitSample::thinTo(std::size_t mostRows)
{
    std::vector<Point> kept;
    for (std::size_t row = 0; row < training.size(); row += training.size() / mostRows + 1)
        kept.push_back(training[row]);
    if (kept.size() < training.size() && !hasClasses()) {
        const auto worst = training.begin() + static_cast<std::ptrdiff_t>(mostRows / 10);
        std::ranges::nth_element(training, worst, std::greater(), &Point::miss);
        kept.insert(kept.end(), training.begin(), worst);
        const auto [least, most] = std::ranges::minmax(training, {}, &Point::measured);
        const auto [first, last] =
            std::ranges::minmax(training, {}, [](const Point& point) { return point.inputs.x(); });
        kept.insert(kept.end(), {least, most, first, last});
    }
    training = std::move(kept);
    heldOut = {};
}

std::optional<FitSample::Point> FitSample::probe(const Model& model, const Dataset& dataset, int target,
                                                 std::uint32_t tableRow)
{
    for (const Samples* samples : {&dataset.training, &dataset.heldOut}) {
        const std::size_t index = std::ranges::find(samples->tableRows, tableRow) - samples->tableRows.begin();
        if (index < samples->rowCount() && (samples == &dataset.training || dataset.heldOutTable == dataset.table))
            return fitPoints(model, selectRows(*samples, {&index, 1}), target).front();
    }
    return std::nullopt;
}

} // namespace lehr
