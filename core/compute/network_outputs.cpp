#include "core/compute/network_outputs.h"

#include "core/compute/row_runner.h"
#include "core/compute/worker_threads.h"
#include "core/model/intervals.h"
#include "core/model/reference.h"

#include <atomic>
#include <cmath>

namespace lehr {

void visitOutputs(const Model& model, const Samples& samples, std::size_t rows, const OutputsVisitor& visit)
{
    constexpr std::size_t stride = runnerTileRows + 16;
    const std::size_t width = samples.inputWidth;
    std::atomic<std::size_t> next = 0;
    WorkerThreads().run(static_cast<int>(std::min<std::size_t>(WorkerThreads::coreCount(), rows / runnerTileRows + 1)),
                        [&](int) {
                            const std::unique_ptr<RowRunner> runner = hostRunners(model)(stride);
                            std::vector<float> inputs(width * stride);
                            std::vector<float> outputs(model.networkCount() * model.lead().topology.outputCount());
                            std::vector<float> results(outputs.size() * stride);
                            for (std::size_t first = 0; (first = next.fetch_add(runnerTileRows)) < rows;) {
                                const std::size_t count = std::min(runnerTileRows, rows - first);
                                for (std::size_t cell = 0; cell < count * width; ++cell)
                                    inputs[cell % width * stride + cell / width] = samples.inputs[first * width + cell];
                                runner->run(inputs.data(), count, results.data());
                                for (std::size_t row = 0; row < count; ++row) {
                                    for (std::size_t output = 0; output < outputs.size(); ++output)
                                        outputs[output] = results[output * stride + row];
                                    visit(first + row, outputs);
                                }
                            }
                        });
}

void addIntervals(Predictions& predictions, const Model& model, const Samples& samples, double probability)
{
    if (model.encoding.task == Task::Classification) {
        predictions.leastInSet = leastProbabilityInSet(model, probability);
        return;
    }
    const std::vector<OutputRule> rules = intervalEnds(model, probability);
    const std::size_t rows = samples.rowCount();
    const std::size_t width = model.encoding.outputWidth();
    const auto networks = static_cast<double>(model.networkCount());
    const std::vector<int>& picked = model.calibration->noiseInputs;
    std::vector<double> moments(2 * rows * width); // [row]: the means, and then the variances.
    Samples noiseInputs{.inputWidth = static_cast<int>(picked.size()),
                        .inputs = std::vector<float>(rows * picked.size())};
    visitOutputs(model, samples, rows, [&](std::size_t row, std::span<const float> outputs) {
        double* const means = &moments[2 * row * width];
        for (std::size_t cell = 0; cell < outputs.size(); ++cell)
            means[cell % width] += outputs[cell] / networks;
        for (std::size_t cell = 0; cell < outputs.size(); ++cell)
            means[width + cell % width] += std::pow(outputs[cell] - means[cell % width], 2) / networks;
        std::ranges::transform(picked, &noiseInputs.inputs[row * picked.size()], [&](int input) {
            return input < samples.inputWidth ? samples.inputs[row * samples.inputWidth + input]
                                              : static_cast<float>(means[input - samples.inputWidth]);
        });
    });

    std::vector<double>& ends = predictions.ends.emplace(rows * rules.size());
    visitOutputs(
        {.groups = {noiseNetwork(*model.calibration)}}, noiseInputs, rows,
        [&](std::size_t row, std::span<const float> noise) {
            for (std::size_t end = 0; end < rules.size(); ++end) {
                std::array<double, 5> values{};
                std::ranges::transform(rules[end].variables, values.begin(), [&](std::size_t variable) {
                    return variable < 2 * width ? moments[2 * row * width + variable] : noise[variable - 2 * width];
                });
                // The prediction may have been computed in double, and a narrow interval must hold it all the same.
                const double predicted = predictions.row(row)[end / 2];
                const double value = evaluateTape(rules[end].tape, rules[end].tape.value, values);
                ends[row * rules.size() + end] = end % 2 == 0 ? std::min(value, predicted) : std::max(value, predicted);
            }
        });
}

void addUsualIntervals(Predictions& predictions, const Model& model, const Samples& samples)
{
    if (intervalObstacle(model, usualProbability).empty())
        addIntervals(predictions, model, samples, usualProbability);
}

} // namespace lehr
