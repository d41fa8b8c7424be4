#include <lehr/lehr.h>

#include "core/compute/predictor.h"
#include "core/model/run.h"
#include "core/model/verdict.h"
#include "core/project/verbs.h"

#include <fmt/format.h>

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
    return m_run->model.encoding.predictionWidth();
}

std::vector<std::string> Network::inputNames() const
{
    std::vector<std::string> names(inputCount());
    std::ranges::transform(m_run->model.encoding.inputs, names.begin(), &Feature::name);
    return names;
}

const std::vector<std::string>& Network::inputLevels(int input) const
{
    if (input < 0 || input >= inputCount())
        throw InputError(fmt::format("There is no input {}; they run from 0 to {}.", input, inputCount() - 1));
    return m_run->model.encoding.inputs[input].levels;
}

std::vector<std::string> Network::outputNames() const
{
    return m_run->model.encoding.predictionNames();
}

Outcome Network::outcome() const
{
    return m_run->summary.outcome;
}

Warnings Network::warnings() const
{
    return warningsOf(*m_run);
}

const Scores& Network::scores() const
{
    return m_run->summary.scores;
}

const Baselines& Network::baselines() const
{
    return m_run->summary.baselines;
}

Reported<std::vector<std::vector<double>>> Network::predict(const Data& data) const
{
    const Predictions predictions = lehr::predict({.runs = {m_run}, .currentRun = 0}, *data.internal());
    std::vector<std::vector<double>> rows(predictions.rowCount());
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row].assign(predictions.row(row).begin(), predictions.row(row).end());
    return {std::move(rows), predictions.warnings};
}

Reported<Metrics> Network::evaluate(const Data& data) const
{
    const Assessment evaluation = lehr::evaluate({.runs = {m_run}, .currentRun = 0}, *data.internal());
    return {evaluation.metrics, evaluation.warnings};
}

Reported<std::string> Network::exportAs(std::string_view format, const std::string& name, bool clamp) const
{
    const Export exported = exportModel(Project{.runs = {m_run}, .currentRun = 0},
                                        {parseName<ExportFormat>(format, "The format"), name, clamp});
    return {exported.content, exported.warnings};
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
