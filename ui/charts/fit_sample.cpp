#include "ui/charts/fit_sample.h"

#include "core/model/prediction.h"

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr int curveSteps = 300;

Samples thinnedSamples(const Samples& samples, std::size_t mostRows)
{
    Samples kept{samples.inputWidth, samples.outputWidth};
    const std::size_t count = std::min(samples.rowCount(), mostRows);
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t row = index * samples.rowCount() / count;
        std::copy_n(&samples.inputs[row * kept.inputWidth], kept.inputWidth, std::back_inserter(kept.inputs));
        std::copy_n(&samples.targets[row * kept.outputWidth], kept.outputWidth, std::back_inserter(kept.targets));
        kept.tableRows.push_back(samples.tableRows[row]);
    }
    return kept;
}

/// 1 or 2 if the inputs can be axes; otherwise 0.
int inputAxisCount(const Encoding& encoding)
{
    const bool arePlottable =
        encoding.inputs.size() <= 2 && std::ranges::none_of(encoding.inputs, &Feature::isCategory);
    return arePlottable ? static_cast<int>(encoding.inputs.size()) : 0;
}

std::vector<double> answersOf(const Model& model, const Samples& samples, int target)
{
    const Predictions predictions = predictSamples(model, samples);
    std::vector<double> answers(predictions.rowCount(), notMeasured);
    for (std::size_t row = 0; row < answers.size(); ++row) {
        if (model.encoding.task == Task::Regression)
            answers[row] = predictions.row(row)[target];
        else if (const auto likeliest = predictions.classOf(row))
            answers[row] = static_cast<double>(*likeliest);
    }
    return answers;
}

std::vector<FitSample::Point> fitPoints(const Model& model, const Samples& samples, int target)
{
    const Encoding& encoding = model.encoding;
    const int axes = inputAxisCount(encoding);
    std::vector<FitSample::Point> points;
    for (const double answer : answersOf(model, samples, target)) {
        const float* inputs = &samples.inputs[points.size() * samples.inputWidth];
        const std::span targets(&samples.targets[points.size() * samples.outputWidth], samples.outputWidth);
        FitSample::Point point{
            {axes > 0 ? encoding.inputs[0].decode(inputs[0]) : 0, axes > 1 ? encoding.inputs[1].decode(inputs[1]) : 0},
            notMeasured,
            answer};
        if (encoding.task == Task::Regression)
            point.measured = encoding.targets[target].decode(targets[target]);
        else if (const auto level = std::ranges::find(targets, 1.0F); level != targets.end())
            point.measured = static_cast<double>(level - targets.begin());
        points.push_back(point);
    }
    return points;
}

std::vector<double> answersAt(const Model& model, const std::vector<QPointF>& places, int target)
{
    const Encoding& encoding = model.encoding;
    Samples samples{encoding.inputWidth(), encoding.outputWidth()};
    samples.tableRows.resize(places.size());
    for (const QPointF& place : places) {
        samples.inputs.push_back(static_cast<float>(encoding.inputs[0].encode(place.x())));
        if (samples.inputWidth == 2)
            samples.inputs.push_back(static_cast<float>(encoding.inputs[1].encode(place.y())));
    }
    return answersOf(model, samples, target);
}

} // namespace

FitSample FitSample::take(const Model& model, const Dataset& dataset, int target, std::size_t mostRows)
{
    FitSample sample{model.encoding, std::min(target, static_cast<int>(model.encoding.targets.size()) - 1)};
    sample.training = fitPoints(model, thinnedSamples(dataset.training, mostRows), sample.target);
    sample.heldOut = fitPoints(model, thinnedSamples(dataset.heldOut, mostRows), sample.target);
    for (const auto* points : {&sample.training, &sample.heldOut}) {
        for (const Point& point : *points) {
            sample.xRange.include(point.inputs.x());
            sample.yRange.include(point.inputs.y());
        }
    }
    const Range x = sample.xRange = sample.xRange.padded(0.03);
    const Range y = sample.yRange = sample.yRange.padded(0.03);

    if (inputAxisCount(model.encoding) == 1 && !sample.hasClasses()) {
        for (int step = 0; step <= curveSteps; ++step)
            sample.curve.emplace_back(x.low + x.span() * step / curveSteps, 0);
        const std::vector<double> answers = answersAt(model, sample.curve, sample.target);
        for (int step = 0; step <= curveSteps; ++step)
            sample.curve[step].setY(answers[step]);
    } else if (inputAxisCount(model.encoding) == 2) {
        std::vector<QPointF> cells;
        for (int row = 0; row < mapSide; ++row) {
            for (int column = 0; column < mapSide; ++column)
                cells.emplace_back(x.low + x.span() * (column + 0.5) / mapSide,
                                   y.high - y.span() * (row + 0.5) / mapSide);
        }
        sample.map = answersAt(model, cells, sample.target);
    }
    return sample;
}

Dataset thinned(const Dataset& dataset, std::size_t mostRows)
{
    return {dataset.table,
            dataset.heldOutTable,
            dataset.columns,
            dataset.encoding,
            thinnedSamples(dataset.training, mostRows),
            thinnedSamples(dataset.heldOut, mostRows)};
}

} // namespace lehr
