#include "core/insight/answers.h"

#include "core/compute/network_outputs.h"
#include "core/compute/predictor.h"
#include "core/data/transform.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace lehr {

double predictedValue(const Predictions& predictions, std::size_t row, Task task, int target)
{
    if (task == Task::Regression)
        return predictions.row(row)[target];
    const auto likeliest = predictions.classOf(row);
    return likeliest ? static_cast<double>(*likeliest) : notMeasured;
}

std::vector<Answer> answerRows(const Model& model, const Samples& samples, int target)
{
    Predictions predictions = Predictor(model, Predictor::Devices::HostOnly).predict(samples);
    addUsualIntervals(predictions, model, samples);
    const Task task = model.encoding.task;
    const std::vector<Transform> targets = transformsOf(model.encoding.targets);
    std::vector<Answer> answers;
    answers.reserve(samples.rowCount());
    for (std::size_t row = 0; row < samples.rowCount(); ++row) {
        const std::span truth(&samples.targets[row * samples.outputWidth], samples.outputWidth);
        Answer answer{samples.tableRows[row], notMeasured, predictedValue(predictions, row, task, target), 1};
        if (task == Task::Regression) {
            answer.measured = targets[target].decode(truth.data());
            answer.miss = std::abs(targets[target].feature().difference(answer.measured, answer.predicted));
        } else if (const auto level = std::ranges::find(truth, 1.0F); level != truth.end()) {
            answer.measured = static_cast<double>(level - truth.begin());
            answer.miss = 1 - predictions.row(row)[level - truth.begin()];
        }
        answer.residual = targets[target].feature().difference(answer.measured, answer.predicted);
        if (std::isnan(answer.miss))
            answer.miss = HUGE_VAL;
        if (predictions.ends)
            std::tie(answer.low, answer.high) = predictions.endsOf(row, target);
        answers.push_back(answer);
    }
    return answers;
}

std::vector<Answer> worstAnswers(std::span<const Answer> answers, std::size_t count)
{
    std::vector<Answer> worst(std::min(count, answers.size()));
    std::ranges::partial_sort_copy(answers, worst, std::greater(), &Answer::miss, &Answer::miss);
    return worst;
}

double largestResidual(std::span<const Answer> answers)
{
    double largest = 0;
    for (const Answer& answer : answers) {
        if (std::isfinite(answer.residual))
            largest = std::max(largest, std::abs(answer.residual));
    }
    return largest;
}

ResidualHistogram binResiduals(std::span<const Answer> answers, double reach, int binCount)
{
    ResidualHistogram histogram{reach > 0 ? reach : 1, std::vector<double>(binCount)};
    for (const Answer& answer : answers) {
        if (!std::isfinite(answer.residual))
            continue;
        const double place = (answer.residual / histogram.reach + 1) / 2 * binCount;
        histogram.shares[static_cast<std::size_t>(std::clamp(place, 0.0, binCount - 1.0))] +=
            1.0 / static_cast<double>(answers.size());
    }
    return histogram;
}

} // namespace lehr
