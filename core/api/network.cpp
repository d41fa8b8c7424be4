#include <lehr/lehr.h>

#include "core/compute/predictor.h"
#include "core/model/run.h"

#include <fmt/core.h>

namespace lehr {

Network::Network(std::shared_ptr<const Run> run)
    : m_run(std::move(run))
    , m_predictor(std::make_shared<Predictor>(m_run->model))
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
    if (inputs.size() % inputCount() != 0)
        throw InputError(fmt::format("There are {} inputs; a row has {}.", inputs.size(), inputCount()));

    std::vector<float> outputs(inputs.size() / inputCount() * outputCount());
    m_predictor->predict(inputs, outputs);
    return outputs;
}

std::vector<float> Network::run(std::initializer_list<float> inputs) const
{
    return run(std::span(inputs));
}

} // namespace lehr
