#include "core/compute/host/batch_pass.h"
#include "core/compute/host/flush_denormals.h"
#include "core/compute/row_runner.h"

namespace lehr {
namespace {

class HostRunner final : public RowRunner {
public:
    HostRunner(const NetworkGroup& group, std::size_t stride)
        : m_group(group)
        , m_stride(stride)
        , m_pass(group.topology)
    {
    }

    void run(const float* inputs, std::size_t rows, float* results) override
    {
        [[maybe_unused]] const FlushDenormals flush;
        const Eigen::OuterStride<> stride(m_stride);
        const int outputCount = m_group.topology.outputCount();
        for (const Weights& member : m_group.members) {
            for (std::size_t first = 0; first < rows; first += runnerTileRows) {
                const std::size_t count = std::min(runnerTileRows, rows - first);
                Block::Map(results + first, count, outputCount, stride) = m_pass.forward(
                    member.values, Block::Map(inputs + first, count, m_group.topology.inputCount, stride));
            }
            results += outputCount * m_stride;
        }
    }

private:
    const NetworkGroup& m_group;
    std::size_t m_stride;
    BatchPass m_pass;
};

class GroupRunner final : public RowRunner {
public:
    void run(const float* inputs, std::size_t rows, float* results) override
    {
        for (const auto& [runner, resultCount] : parts) {
            runner->run(inputs, rows, results);
            results += resultCount;
        }
    }

    std::vector<std::pair<std::unique_ptr<RowRunner>, std::size_t>> parts;
};

} // namespace

RunnerFactory hostRunners(const NetworkGroup& group)
{
    return [&group](std::size_t stride) { return std::make_unique<HostRunner>(group, stride); };
}

RunnerFactory groupRunners(const Model& model, const std::function<RunnerFactory(const NetworkGroup&)>& factoryOf)
{
    std::vector<RunnerFactory> factories(model.groups.size());
    std::ranges::transform(model.groups, factories.begin(), factoryOf);
    return [&model, factories](std::size_t stride) {
        auto all = std::make_unique<GroupRunner>();
        for (auto factory = factories.begin(); const NetworkGroup& group : model.groups)
            all->parts.emplace_back((*factory++)(stride), group.members.size() * group.topology.outputCount() * stride);
        return all;
    };
}

RunnerFactory hostRunners(const Model& model)
{
    return groupRunners(model, [](const NetworkGroup& group) { return hostRunners(group); });
}

} // namespace lehr
