#include "core/compute/batch/batch_engine.h"
#include "core/compute/host/block_loss.h"
#include "core/compute/host/flush_denormals.h"

#include <numeric>
#include <utility>

namespace lehr {
namespace {

class HostBatchEngine final : public BatchEngine {
public:
    explicit HostBatchEngine(const Problem& problem)
        : m_problem(problem)
        , m_job(*problem.batches)
        , m_weightCount(problem.topology.weightCount())
        , m_pass(problem.topology)
        , m_inTurn(m_job.rowCount)
        , m_gradient(m_weightCount)
    {
        std::iota(m_inTurn.begin(), m_inTurn.end(), 0);
        m_order = m_inTurn;
    }

    void reserve(int count) override { m_chains.assign(count, {}); }

    void store(int chain, std::span<const float> state) override
    {
        m_chains[chain].assign(state.begin(), state.end());
        m_chains[chain].resize(3 * m_weightCount);
    }

    [[nodiscard]] std::vector<float> load(int chain) override { return m_chains[chain]; }

    [[nodiscard]] std::vector<float> weights(int chain) override
    {
        return {m_chains[chain].data(), m_chains[chain].data() + m_weightCount};
    }

    void clone(std::span<const Clone> clones) override
    {
        for (const Clone& clone : clones)
            m_chains[clone.to] = m_chains[clone.from];
    }

    void finish() override {}
    void setOrder(std::span<const std::uint32_t> rows) override { m_order.assign(rows.begin(), rows.end()); }

    void learn(Batch batch, const StepRule& rule) override
    {
        findGradient(batch);
        step(m_gradient, rule);
    }

    [[nodiscard]] std::vector<float> gradient(Batch batch) override
    {
        findGradient(batch);
        return m_gradient;
    }

    void step(std::span<const float> gradient, const StepRule& rule) override
    {
        [[maybe_unused]] const FlushDenormals flush;
        StepRule unpenalised = rule;
        unpenalised.l1 = unpenalised.l2 = 0;
        for (const ParameterBlock& block : m_problem.topology.blocks())
            stepRange(gradient, block.offset, block.end(), block.isDecayed ? rule : unpenalised);
    }

    [[nodiscard]] Tally takeTally() override { return std::exchange(m_tally, {}); }

    [[nodiscard]] Tally measure() override
    {
        [[maybe_unused]] const FlushDenormals flush;
        for (std::size_t first = 0; first < m_job.sampleRows; first += m_job.batchRows)
            forward(std::span(m_inTurn).subspan(first, std::min(m_job.batchRows, m_job.sampleRows - first)), false);
        return takeTally();
    }

private:
    /// From rows to columns, in squares that are turned in registers.
    void gather(std::span<const std::uint32_t> rows, Eigen::Index firstCell, Block& block) const
    {
        const Eigen::Index width = block.cols();
        const Eigen::Index squareRows = block.rows() / 4 * 4;
        for (Eigen::Index row = 0; row < squareRows; row += 4) {
            for (Eigen::Index column = 0; column + 4 <= width; column += 4) {
                Eigen::Matrix4f square;
                for (int index = 0; index < 4; ++index)
                    square.col(index) = Eigen::Vector4f::Map(m_job.row(rows[row + index]) + firstCell + column);
                square.transposeInPlace();
                block.block<4, 4>(row, column) = square;
            }
        }
        for (Eigen::Index row = 0; row < block.rows(); ++row) {
            for (Eigen::Index column = row < squareRows ? width / 4 * 4 : 0; column < width; ++column)
                block(row, column) = m_job.row(rows[row])[firstCell + column];
        }
    }

    const Block& forward(std::span<const std::uint32_t> rows, bool learning)
    {
        const Topology& topology = m_problem.topology;
        m_inputs.resize(std::ssize(rows), topology.inputCount);
        m_targets.resize(std::ssize(rows), topology.outputCount());
        gather(rows, 0, m_inputs);
        gather(rows, topology.inputCount + 1, m_targets);
        m_rowWeights.resize(std::ssize(rows), 1);
        gather(rows, topology.inputCount + topology.outputCount() + 2, m_rowWeights);

        const Block& outputs = m_pass.forward(m_chains[0], m_inputs, learning);
        m_tally.rows += static_cast<double>(rows.size());
        m_tally.loss += blockLosses(m_problem, outputs, m_targets, m_rowWeights).sum();
        for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
            Eigen::Index best = 0;
            outputs.row(row).maxCoeff(&best);
            m_tally.right += m_targets(row, best);
        }
        return outputs;
    }

    void findGradient(Batch batch)
    {
        [[maybe_unused]] const FlushDenormals flush;
        const Block& outputs = forward(std::span(m_order).subspan(batch.first, batch.count), true);
        m_pass.backward(m_chains[0], blockLossSlopes(m_problem, outputs, m_targets, m_rowWeights));
        m_pass.gradient(m_inputs, m_gradient);
    }

    /// A piece at a time, so that its several passes stay in the cache.
    void stepRange(std::span<const float> gradient, std::size_t begin, std::size_t end, const StepRule& rule)
    {
        constexpr std::size_t pieceSize = 1024;
        for (std::size_t first = begin; first < end; first += pieceSize) {
            const auto size = static_cast<Eigen::Index>(std::min(pieceSize, end - first));
            auto weights = Eigen::ArrayXf::Map(&m_chains[0][first], size);
            auto means = Eigen::ArrayXf::Map(&m_chains[0][m_weightCount + first], size);
            auto squares = Eigen::ArrayXf::Map(&m_chains[0][2 * m_weightCount + first], size);
            Eigen::Array<float, Eigen::Dynamic, 1, 0, pieceSize> slopes =
                rule.perRow * Eigen::ArrayXf::Map(&gradient[first], size) + 2 * rule.l2 * weights;
            if (rule.l1 > 0)
                slopes += rule.l1 * weights.sign();
            if (m_job.optimiser == Optimiser::Adam) {
                means = rule.momentum * means + (1 - rule.momentum) * slopes;
                squares = adamSquareMemory * squares + (1 - adamSquareMemory) * slopes.square();
                weights -= rule.rate * means / (squares.sqrt() + rule.floor);
            } else {
                means = rule.momentum * means + slopes;
                weights -= rule.rate * means;
            }
        }
    }

    Problem m_problem;
    const BatchJob& m_job;
    std::size_t m_weightCount;
    BatchPass m_pass;
    std::vector<std::uint32_t> m_inTurn, m_order;
    std::vector<std::vector<float>> m_chains;
    Block m_inputs, m_targets, m_rowWeights;
    std::vector<float> m_gradient;
    Tally m_tally;
};

} // namespace

std::unique_ptr<BatchEngine> makeHostBatchEngine(const Problem& problem)
{
    return std::make_unique<HostBatchEngine>(problem);
}

} // namespace lehr
