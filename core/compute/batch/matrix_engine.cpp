#include "core/compute/batch/matrix_engine.h"

#include "core/compute/batch/matrix_source.h"
#include "core/compute/opencl/program_cache.h"

#include <numeric>
#include <utility>

namespace lehr {
namespace {

// The places of BATCH_ARGUMENTS, and of the first that follows them.
enum BatchArgument : cl_uint { Memory, TableArgument, First, Count, Own };

class MatrixEngine final : public BatchEngine {
public:
    MatrixEngine(OpenClDevice& device, const Problem& problem, const MatrixShape& shape)
        : m_job(problem.batches)
        , m_shape(shape)
        , m_layout(problem, shape)
        , m_device(device)
        , m_built(buildProgram(device, matrixSource(problem, shape)))
        , m_table(allocate(m_job->table.size()))
        , m_memory(allocate(m_layout.floatCount))
    {
        write<float>(m_table, 0, m_job->table);
        m_queue.enqueueFillBuffer(m_memory, 0.0F, 0, m_layout.workAt * sizeof(float));
        write<float>(m_memory, m_layout.workAt, startingWork());
        write<std::uint32_t>(m_memory, m_layout.orderAt, startingOrder());

        for (const auto& [kernel, name] :
             {std::pair{&m_forward, "forward"}, std::pair{&m_head, "head"}, std::pair{&m_backward, "backward"},
              std::pair{&m_update, "update"}, std::pair{&m_updateConstants, "updateConstants"}}) {
            *kernel = cl::Kernel(m_built.program, name);
            kernel->setArg(Memory, m_memory);
            kernel->setArg(TableArgument, m_table);
        }
    }

    void reserve(int count) override
    {
        m_chains = {m_memory};
        for (int chain = 1; chain < count; ++chain)
            m_chains.push_back(allocate(m_layout.networkFloats));
    }

    void store(int chain, std::span<const float> state) override
    {
        write<float>(m_chains[chain], 0, m_layout.pack(state));
    }

    [[nodiscard]] std::vector<float> load(int chain) override
    {
        return m_layout.unpack(read(m_chains[chain], 0, 3 * m_layout.weightCount), 3);
    }

    [[nodiscard]] std::vector<float> weights(int chain) override
    {
        return m_layout.unpack(read(m_chains[chain], 0, m_layout.weightCount), 1);
    }

    void clone(std::span<const Clone> clones) override
    {
        for (const Clone& clone : clones)
            m_queue.enqueueCopyBuffer(m_chains[clone.from], m_chains[clone.to], 0, 0,
                                      m_layout.networkFloats * sizeof(float));
    }

    void finish() override { m_queue.finish(); }
    void setOrder(std::span<const std::uint32_t> rows) override { write(m_memory, m_layout.orderAt, rows); }

    void learn(Batch batch, const StepRule& rule) override
    {
        findDeltas(batch);
        update(batch, rule, false);
    }

    [[nodiscard]] std::vector<float> gradient(Batch batch) override
    {
        findDeltas(batch);
        update(batch, {}, true);
        return m_layout.unpack(read(m_memory, m_layout.gradientAt, m_layout.weightCount), 1);
    }

    void step(std::span<const float> gradient, const StepRule& rule) override
    {
        const std::vector<float> packed = m_layout.pack(gradient);
        write(m_memory, m_layout.gradientAt, std::span(packed).first(m_layout.weightCount));
        update({}, rule, false);
    }

    [[nodiscard]] Tally takeTally() override
    {
        const std::span<const float> sums = read(m_memory, m_layout.talliesAt, 2 * m_layout.places);
        Tally tally{.rows = std::exchange(m_talliedRows, 0)};
        for (std::size_t place = 0; place < m_layout.places; ++place)
            tally += {.loss = sums[2 * place], .right = sums[2 * place + 1]};
        m_queue.enqueueFillBuffer(m_memory, 0.0F, m_layout.talliesAt * sizeof(float), sums.size_bytes());
        return tally;
    }

    [[nodiscard]] Tally measure() override
    {
        reachLoss({static_cast<std::uint32_t>(m_job->rowCount), static_cast<std::uint32_t>(m_job->sampleRows)});
        return takeTally();
    }

private:
    /// The sample's rows follow the epoch's.
    [[nodiscard]] std::vector<std::uint32_t> startingOrder() const
    {
        std::vector<std::uint32_t> order(m_job->rowCount + m_job->sampleRows);
        const auto sample = order.begin() + static_cast<std::ptrdiff_t>(m_job->rowCount);
        std::iota(order.begin(), sample, 0);
        std::iota(sample, order.end(), 0);
        return order;
    }

    [[nodiscard]] std::vector<float> startingWork() const
    {
        std::vector<float> work(m_layout.places * m_layout.workStride);
        for (std::size_t place = 0; place < m_layout.places; ++place) {
            work[place * m_layout.workStride] = 1; // What input scales take for their one input.
            for (const MatrixLayer& layer : m_layout.layers)
                work[place * m_layout.workStride + layer.values + layer.width] = 1;
        }
        return work;
    }

    [[nodiscard]] cl::Buffer allocate(std::size_t floats) const { return m_device.allocate(floats * sizeof(float)); }

    template <class Value>
    void write(const cl::Buffer& buffer, std::size_t at, std::span<const Value> values)
    {
        m_queue.enqueueWriteBuffer(buffer, CL_TRUE, at * sizeof(Value), values.size_bytes(), values.data());
    }

    /// Valid until the next call.
    std::span<const float> read(const cl::Buffer& buffer, std::size_t at, std::size_t count)
    {
        m_received.resize(std::max(m_received.size(), count));
        m_queue.enqueueReadBuffer(buffer, CL_TRUE, at * sizeof(float), count * sizeof(float), m_received.data());
        return std::span(m_received).first(count);
    }

    void launch(cl::Kernel& kernel, Batch batch, std::size_t workItems, int team)
    {
        kernel.setArg(First, batch.first);
        kernel.setArg(Count, batch.count);
        m_queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(workItems), cl::NDRange(team));
    }

    void launchLayer(cl::Kernel& kernel, Batch batch, std::size_t layer, std::size_t columns)
    {
        kernel.setArg(Own, static_cast<cl_uint>(layer));
        launch(kernel, batch, m_shape.workItems(paddedToBlocks(batch.count), columns), m_shape.productTeam);
    }

    void reachLoss(Batch batch)
    {
        for (std::size_t layer = 0; layer < m_layout.firstHeadLayer; ++layer)
            launchLayer(m_forward, batch, layer, m_layout.layers[layer].columns);
        launch(m_head, batch, std::size_t{batch.count} * m_shape.headTeam, m_shape.headTeam);
        m_talliedRows += batch.count;
    }

    void findDeltas(Batch batch)
    {
        reachLoss(batch);
        for (std::size_t end = m_layout.firstHeadLayer; end > 1; --end)
            launchLayer(m_backward, batch, end - 1, m_layout.layers[end - 2].columns);
    }

    void update(Batch batch, const StepRule& rule, bool onlyWritesGradient)
    {
        m_update.setArg(Own, rule);
        m_update.setArg(Own + 1, static_cast<cl_uint>(onlyWritesGradient));
        launch(m_update, batch, m_shape.workItems(m_layout.matrixCount, 1), m_shape.productTeam);
        if (const std::size_t constants = (m_layout.weightCount - m_layout.matrixCount) / 16; constants > 0) {
            m_updateConstants.setArg(Own, rule);
            m_updateConstants.setArg(Own + 1, static_cast<cl_uint>(onlyWritesGradient));
            launch(m_updateConstants, batch, constants * m_shape.headTeam, m_shape.headTeam);
        }
    }

    std::shared_ptr<const BatchJob> m_job;
    MatrixShape m_shape;
    MatrixLayout m_layout;
    OpenClDevice& m_device;
    BuiltProgram m_built;
    cl::CommandQueue m_queue = m_built.queue;
    cl::Buffer m_table, m_memory;
    std::vector<cl::Buffer> m_chains;
    cl::Kernel m_forward, m_head, m_backward, m_update, m_updateConstants;
    std::vector<float> m_received;
    double m_talliedRows = 0;
};

} // namespace

std::unique_ptr<BatchEngine> makeMatrixEngine(OpenClDevice& device, const Problem& problem, const MatrixShape& shape)
{
    return std::make_unique<MatrixEngine>(device, problem, shape);
}

} // namespace lehr
