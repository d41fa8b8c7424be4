#include "core/compute/free_run.h"

#include "core/compute/host/batch_pass.h"
#include "core/compute/host/block_loss.h"

#include <cmath>
#include <deque>

namespace lehr {

FreeRun::FreeRun(const Encoding& encoding, const ColumnMatch& match, const std::vector<bool>& isWanted,
                 std::size_t longest)
    : m_encoding(encoding)
    , m_tableRows(isWanted.size())
    , m_sources(transformsOf(encoding.lookback.sources, {encoding.missing}))
    , m_targets(transformsOf(encoding.targets))
    , m_lineWidth(encoding.inputWidth() / encoding.lookback.lags)
{
    const Timeline& timeline = *match.timeline;
    bool isRunning = false;
    for (const std::uint32_t row : timeline.rows()) {
        isRunning = isRunning && isWanted[row] && timeline.depth(row) > 0
                    && (m_stretches.back().length < longest || !match.hasHistory[row]);
        if (!isRunning && isWanted[row] && match.hasHistory[row]) {
            for (int lag = encoding.lookback.span(); lag > 0; --lag)
                addLine(match, timeline.earlier(row, lag));
            m_stretches.push_back({m_rows.size(), m_lines.size() / m_lineWidth});
            isRunning = true;
        }
        if (!isRunning)
            continue;
        addLine(match, row);
        m_rows.push_back(row);
        ++m_stretches.back().length;
    }
    std::ranges::stable_sort(m_stretches, std::greater(), &Stretch::length);
}

void FreeRun::addLine(const ColumnMatch& match, std::uint32_t row)
{
    m_lines.resize(m_lines.size() + m_lineWidth);
    float* const line = &m_lines[m_lines.size() - m_lineWidth];
    for (auto transform = m_sources.begin(); const BoundFeature& source : match.sources) {
        const bool isLevel = source.feature().isCategory() && !source.isMissing(row);
        if (!transform->encode(isLevel ? source.level(row) : source.number(row), line)
            || std::ranges::binary_search(match.unusableRows, row))
            line[transform->firstNeuron()] = NAN;
        ++transform;
    }
    // With a horizon above 1, a few rows come too early to be predicted. If they lack a target, the last one stands in.
    for (const Feature& target : m_encoding.targets) {
        const std::size_t source = m_encoding.lookback.sourceOf(target);
        float* const neurons = line + m_sources[source].firstNeuron();
        if (match.sources[source].isMissing(row))
            std::copy_n(neurons - m_lineWidth, m_sources[source].feature().width(), neurons);
    }
}

void FreeRun::feedBack(const float* outputs, float* line) const
{
    for (const Transform& target : m_targets) {
        const Transform& source = m_sources[m_encoding.lookback.sourceOf(target.feature())];
        if (std::isnan(outputs[target.firstNeuron()]) || !source.encode(target.decode(outputs), line))
            line[source.firstNeuron()] = NAN;
    }
}

std::vector<float> FreeRun::outputs(const std::vector<NetworkGroup>& groups, const std::stop_token& stop) const
{
    const Lookback& lookback = m_encoding.lookback;
    std::vector<std::size_t> distances; // From the start of a row's line back to each of its input neurons.
    for (const Transform& source : m_sources) {
        for (int lag = lookback.horizon; lag <= lookback.span(); ++lag) {
            for (int neuron = 0; neuron < source.feature().width(); ++neuron)
                distances.push_back(lag * m_lineWidth - source.firstNeuron() - neuron);
        }
    }
    std::deque<BatchPass> passes;
    float networks = 0;
    for (const NetworkGroup& group : groups) {
        passes.emplace_back(group.topology);
        networks += static_cast<float>(group.members.size());
    }

    const int width = m_encoding.outputWidth();
    std::vector<float> results(m_rows.size() * width, NAN);
    std::vector<float> lines = m_lines;
    Block inputs;
    Block mean;
    for (std::size_t step = 0; !m_stretches.empty() && step < m_stretches.front().length && !stop.stop_requested();
         ++step) {
        const auto going =
            std::ranges::partition_point(m_stretches, [&](const Stretch& each) { return each.length > step; })
            - m_stretches.begin();
        const auto lineOf = [&](Eigen::Index stretch) {
            return &lines[(m_stretches[stretch].firstLine + step) * m_lineWidth];
        };
        inputs.resize(going, std::ssize(distances));
        for (Eigen::Index stretch = 0; stretch < going; ++stretch) {
            for (Eigen::Index neuron = 0; neuron < inputs.cols(); ++neuron)
                inputs(stretch, neuron) = *(lineOf(stretch) - distances[neuron]);
        }
        mean.setZero(going, width);
        mean.colwise() +=
            (inputs * 0).rowwise().sum(); // NaN for a row with an unusable input, whatever the activation.
        for (auto pass = passes.begin(); const NetworkGroup& group : groups) {
            for (const Weights& member : group.members) {
                const Block& own = pass->forward(member.values, inputs);
                mean += (group.topology.softmax ? softmaxOf(own) : own) / networks;
            }
            ++pass;
        }
        for (Eigen::Index stretch = 0; stretch < going; ++stretch) {
            float* const outputs = &results[(m_stretches[stretch].firstRow + step) * width];
            Eigen::Map<Eigen::ArrayXf>(outputs, width) = mean.row(stretch);
            feedBack(outputs, lineOf(stretch));
        }
    }
    return results;
}

Predictions FreeRun::predict(const Model& model, const std::stop_token& stop) const
{
    const std::vector<float> neurons = outputs(model.groups, stop);
    Predictions predictions{.width = static_cast<std::size_t>(m_encoding.predictionWidth()),
                            .threshold = model.threshold};
    predictions.values.assign(m_tableRows * predictions.width, NAN);
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const float* const own = &neurons[index * m_encoding.outputWidth()];
        for (std::size_t place = 0; place < predictions.width; ++place)
            predictions.values[m_rows[index] * predictions.width + place] =
                m_encoding.task == Task::Classification ? own[place] : m_targets[place].decode(own);
    }
    return predictions;
}

} // namespace lehr
