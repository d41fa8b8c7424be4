#include <lehr/lehr.h>

#include "core/model/prediction.h"
#include "core/model/run.h"

#include <fmt/core.h>

namespace lehr {

Network::Network(std::shared_ptr<const Run> run)
    : m_run(std::move(run))
{
}

int Network::inputCount() const
{
    return static_cast<int>(m_run->model.encoding.inputs.size());
}

int Network::outputCount() const
{
    return m_run->model.topology.outputCount();
}

std::vector<float> Network::run(std::span<const float> inputs) const
{
    const Model& model = m_run->model;
    if (inputs.size() % inputCount() != 0)
        throw InputError(fmt::format("There are {} inputs; a row has {}.", inputs.size(), inputCount()));

    Samples samples{.inputWidth = model.topology.inputCount, .outputWidth = outputCount()};
    samples.tableRows.resize(inputs.size() / inputCount());
    samples.inputs.reserve(samples.rowCount() * samples.inputWidth);
    for (std::size_t cell = 0; cell < inputs.size(); ++cell) {
        const Feature& feature = model.encoding.inputs[cell % inputCount()];
        if (!feature.isCategory())
            samples.inputs.push_back(static_cast<float>(feature.encode(inputs[cell])));
        for (std::size_t level = 0; level < feature.levels.size(); ++level)
            samples.inputs.push_back(inputs[cell] == static_cast<float>(level) ? 1 : 0);
    }
    const std::vector<double> outputs = predictSamples(model, samples).values;
    return {outputs.begin(), outputs.end()};
}

std::vector<float> Network::run(std::initializer_list<float> inputs) const
{
    return run(std::span(inputs));
}

} // namespace lehr
