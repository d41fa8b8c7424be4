#include <lehr/lehr.h>

#include "core/train/train.h"

#include <fmt/core.h>

#include <cmath>

namespace lehr {
namespace {

/// Every input is kept, even one that never changes, so that the network takes rows as they were given.
Dataset datasetOf(const Data& data, DataOptions& options)
{
    const int width = data.inputCount() + data.outputCount();
    auto table = std::make_shared<Table>();
    for (int index = 0; index < width; ++index) {
        const bool isInput = index < data.inputCount();
        Column& column = table->columns.emplace_back();
        column.name = isInput ? fmt::format("x{}", index + 1) : fmt::format("y{}", index - data.inputCount() + 1);
        for (std::size_t cell = index; cell < data.values().size(); cell += width)
            column.values.push_back(data.values()[cell]);
        (isInput ? options.kept : options.targets).push_back(column.name);
    }
    return makeDataset(std::move(table), options);
}

} // namespace

Data::Data(int inputCount, int outputCount)
    : m_inputCount(inputCount)
    , m_outputCount(outputCount)
{
    if (inputCount < 1 || outputCount < 1)
        throw InputError(
            fmt::format("There are {} inputs and {} outputs; each must be at least 1.", inputCount, outputCount));
}

void Data::add(std::span<const float> inputs, std::span<const float> outputs)
{
    const std::size_t row = m_values.size() / (m_inputCount + m_outputCount) + 1;
    if (std::ssize(inputs) != m_inputCount || std::ssize(outputs) != m_outputCount) {
        throw InputError(fmt::format("Row {} has {} inputs and {} outputs; it must have {} and {}.", row, inputs.size(),
                                     outputs.size(), m_inputCount, m_outputCount));
    }
    const auto isFinite = [](float value) { return std::isfinite(value); };
    if (!std::ranges::all_of(inputs, isFinite) || !std::ranges::all_of(outputs, isFinite))
        throw InputError(fmt::format("Row {} has a value that is not finite.", row));
    m_values.insert(m_values.end(), inputs.begin(), inputs.end());
    m_values.insert(m_values.end(), outputs.begin(), outputs.end());
}

void Data::add(std::initializer_list<float> inputs, std::initializer_list<float> outputs)
{
    add(std::span(inputs), std::span(outputs));
}

Network train(const Data& data, const Settings& settings, const std::function<void(const Improvement&)>& onBetter,
              std::stop_token stop)
{
    DataOptions dataOptions{.task = Task::Regression, .holdout = 0, .splitSeed = settings.seed};
    const Dataset dataset = datasetOf(data, dataOptions);
    const NetworkDesign design{.hidden = settings.hidden, .activations = {settings.activation}};
    TrainingOptions options{.devices = settings.devices, .seed = settings.seed};
    if (!settings.regularise)
        options.weightDecay = 0;
    if (settings.seconds != 0)
        options.seconds = settings.seconds;

    std::shared_ptr<const Model> reported;
    const auto onProgress = [&](const Progress& progress) {
        if (!onBetter || progress.best == reported || !std::isfinite(progress.point.energy))
            return;
        reported = progress.best;
        const Run soFar{.data = dataOptions, .design = design, .options = options, .model = *reported};
        onBetter({Network(std::make_shared<const Run>(soFar)), progress.point.energy, progress.point.seconds});
    };
    Run run = trainModel(dataset, design, options, {.onProgress = onProgress, .stop = std::move(stop)});
    run.data = dataOptions;
    return Network(std::make_shared<const Run>(std::move(run)));
}

} // namespace lehr
