#include "core/compute/host/batch_pass.h"
#include "core/compute/host/flush_denormals.h"
#include "core/compute/row_runner.h"

namespace lehr {
namespace {

class HostRunner final : public RowRunner {
public:
    HostRunner(const Model& model, std::size_t stride)
        : m_model(model)
        , m_stride(stride)
        , m_pass(model.topology)
    {
    }

    void run(const float* inputs, std::size_t rows, float* results) override
    {
        [[maybe_unused]] const FlushDenormals flush;
        const Eigen::OuterStride<> stride(m_stride);
        const int outputCount = m_model.topology.outputCount();
        for (const Weights& member : m_model.members) {
            for (std::size_t first = 0; first < rows; first += runnerTileRows) {
                const std::size_t count = std::min(runnerTileRows, rows - first);
                Block::Map(results + first, count, outputCount, stride) = m_pass.forward(
                    member.values, Block::Map(inputs + first, count, m_model.topology.inputCount, stride));
            }
            results += outputCount * m_stride;
        }
    }

private:
    const Model& m_model;
    std::size_t m_stride;
    BatchPass m_pass;
};

} // namespace

RunnerFactory hostRunners(const Model& model)
{
    return [&model](std::size_t stride) { return std::make_unique<HostRunner>(model, stride); };
}

} // namespace lehr
