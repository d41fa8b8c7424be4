#include "core/compute/opencl/opencl_engine.h"

#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/program_cache.h"
#include "core/compute/weight_layout.h"

#include <bit>

namespace lehr {
namespace {

template <class... Arguments>
void setArguments(cl::Kernel& kernel, cl_uint first, const Arguments&... arguments)
{
    (kernel.setArg(first++, arguments), ...);
}

/// A buffer that grows to what is asked of it, and then forgets its contents.
class GrowingBuffer {
public:
    const cl::Buffer& atLeast(const cl::Context& context, std::size_t bytes)
    {
        if (bytes > m_bytes || m_bytes == 0) {
            m_bytes = std::max<std::size_t>(bytes, 64);
            m_buffer = cl::Buffer(context, CL_MEM_READ_WRITE, m_bytes);
        }
        return m_buffer;
    }

    [[nodiscard]] const cl::Buffer& get() const { return m_buffer; }

private:
    cl::Buffer m_buffer;
    std::size_t m_bytes = 0;
};

class OpenClEngine final : public PopulationEngine {
public:
    OpenClEngine(OpenClDevice& device, const Problem& problem, const DeviceLimits& limits)
        : m_problem(problem)
        , m_limits(limits)
        , m_shape(chooseShape(problem, limits))
        , m_layout(problem.topology)
        , m_context(device.context())
        , m_built(buildProgram(device, kernelSource(problem, m_shape)))
        , m_table(constantBuffer(problem.table->values))
        , m_decayMask(constantBuffer(m_layout.decayMask))
    {
        const cl::Program& program = m_built.program;
        if (problem.moves == MoveKind::Classic) {
            m_score = cl::Kernel(program, "scoreCandidates");
            m_select = cl::Kernel(program, "selectCandidate");
            m_largestSelectionTeam = std::bit_floor(std::min<std::size_t>(
                m_select.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle()), limits.groupSize));
            return;
        }
        m_score = cl::Kernel(program, "score");
        m_clone = cl::Kernel(program, "clone");
        m_advance = cl::Kernel(program, "advance");
        if (problem.moves == MoveKind::Blind) {
            const auto sites = blind::visitSites(problem.topology);
            m_moveTable = constantBuffer(sites);
            setArguments(m_advance, 10, m_moveTable, static_cast<cl_uint>(sites.size()),
                         static_cast<cl_float>(problem.largestInteger));
        } else {
            m_moveTable = constantBuffer(gradientBlocks(problem));
            setArguments(m_advance, 11, m_moveTable, gradientMeanMemory, gradientSquareMemory, gradientSquareFloor,
                         gradientSpikeLimit);
        }
    }

    ~OpenClEngine() override { clFinish(m_queue()); } // Writes may still be reading m_inFlight.

    [[nodiscard]] int width() const override { return m_limits.computeUnits; }

    void reserve(int count) override
    {
        m_stored.clear();
        m_chains.atLeast(m_context, count * chainBytes());
    }

    void store(int chain, std::span<const float> state) override
    {
        const std::size_t count = m_layout.positions.size();
        if (chain * chainBytes() != m_storedOffset + m_stored.size() * sizeof(float) || m_stored.size() > 1 << 20) {
            sendStored();
            m_storedOffset = chain * chainBytes();
        }
        m_stored.resize(m_stored.size() + 3 * m_layout.size());
        const std::span padded = std::span(m_stored).last(3 * m_layout.size());
        for (std::size_t array = 0; array < state.size() / count; ++array) {
            for (std::size_t i = 0; i < count; ++i)
                padded[array * m_layout.size() + m_layout.positions[i]] = state[array * count + i];
        }
    }

    [[nodiscard]] std::vector<float> load(int chain) override
    {
        const auto padded = read<float>(m_chains.get(), 3 * m_layout.size(), chain * chainBytes());
        std::vector<float> state;
        state.reserve(3 * m_layout.positions.size());
        for (std::size_t array = 0; array < 3; ++array) {
            for (const std::uint32_t position : m_layout.positions)
                state.push_back(padded[array * m_layout.size() + position]);
        }
        return state;
    }

    void clone(std::span<const Clone> clones) override
    {
        setArguments(m_clone, 0, m_chains.get(), upload(m_clones, clones));
        launch(m_clone, clones.size());
    }

    void finish() override
    {
        m_queue.finish();
        m_inFlight.clear();
    }

    void advance(std::span<const ChainControl> chains, const Steps& steps) override
    {
        setChainArguments(m_advance, chains);
        const bool isBlind = m_problem.moves == MoveKind::Blind;
        setArguments(m_advance, 6, static_cast<cl_uint>(isBlind ? m_problem.scoredRows : m_problem.table->rowCount),
                     cl_ulong{steps.first}, steps.count, steps.temperature);
        if (isBlind)
            m_advance.setArg(13, m_caches.atLeast(m_context, chains.size() * cacheBytes()));
        else
            m_advance.setArg(10, steps.noise);
        launch(m_advance, chains.size());
    }

    [[nodiscard]] std::vector<ChainScore> score(std::span<const ChainControl> chains) override
    {
        setChainArguments(m_score, chains);
        setArguments(m_score, 6, static_cast<cl_uint>(m_problem.scoredRows),
                     m_scores.atLeast(m_context, chains.size() * sizeof(ChainScore)));
        launch(m_score, chains.size());
        return read<ChainScore>(m_scores.get(), chains.size());
    }

    void beginSearch(const SearchState& state, const SearchRules& rules) override
    {
        const std::size_t team = m_shape.team == 1 ? 1 : rules.candidates > 8192 ? 1024 : 256;
        m_selectionTeam = std::min(team, m_largestSelectionTeam);
        upload(m_search, std::span(&state, 1));
        m_scores.atLeast(m_context, rules.candidates * sizeof(float));
        for (cl::Kernel* kernel : {&m_score, &m_select})
            setArguments(*kernel, 0, m_chains.get(), m_search.get(), m_scores.get(), rules.stream, rules.range);
        setArguments(m_score, 5, workspace(candidateGroups(rules.candidates)), m_table, stride(),
                     static_cast<cl_uint>(m_problem.scoredRows));
        setArguments(m_select, 5, rules.candidates, rules.startTemperature, rules.stopTemperature, rules.cooling,
                     rules.passLimit);
    }

    void scoreCandidates(std::uint32_t first, std::uint32_t end) override
    {
        setArguments(m_score, 9, first, end);
        launch(m_score, candidateGroups(end - first));
    }

    void selectCandidate() override
    {
        const cl::NDRange team(m_selectionTeam);
        m_queue.enqueueNDRangeKernel(m_select, cl::NullRange, team, team);
    }

    [[nodiscard]] SearchState searchState() override { return read<SearchState>(m_search.get(), 1).front(); }

private:
    [[nodiscard]] std::size_t chainBytes() const { return 3 * m_layout.size() * sizeof(float); }
    [[nodiscard]] cl_uint stride() const { return static_cast<cl_uint>(m_problem.table->stride); }

    [[nodiscard]] std::size_t cacheBytes() const
    {
        const int teamRows = m_shape.team * m_shape.tileRows;
        return sizeof(float) * divideUp(static_cast<int>(m_problem.scoredRows), teamRows) * teamRows
               * m_shape.lineCount;
    }

    /// A group a candidate, unless groups cost something: memory, or on a CPU a trip through the scheduler.
    [[nodiscard]] std::size_t candidateGroups(std::size_t candidates) const
    {
        const bool groupsAreFree = m_shape.workspaceFloats == 0 && m_shape.team > 1;
        return groupsAreFree ? candidates : std::min<std::size_t>(candidates, 4 * width());
    }

    template <class Value>
    cl::Buffer constantBuffer(const std::vector<Value>& values)
    {
        const std::size_t bytes = values.size() * sizeof(Value);
        cl::Buffer buffer(m_context, CL_MEM_READ_ONLY, bytes);
        m_queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, values.data());
        return buffer;
    }

    const cl::Buffer& workspace(std::size_t groups)
    {
        return m_workspace.atLeast(m_context, groups * m_shape.workspaceFloats * sizeof(float));
    }

    /// Consecutive chains that were stored cross the bus together, when something first needs them.
    void sendStored()
    {
        if (!m_stored.empty())
            write(m_chains.get(), std::as_bytes(std::span(m_stored)), m_storedOffset);
        m_stored.clear();
    }

    /// Does not wait: the bytes are kept until the queue has next run dry.
    void write(const cl::Buffer& buffer, std::span<const std::byte> bytes, std::size_t offset = 0)
    {
        const auto& copy = m_inFlight.emplace_back(bytes.begin(), bytes.end());
        m_queue.enqueueWriteBuffer(buffer, CL_FALSE, offset, copy.size(), copy.data());
    }

    template <class Value>
    const cl::Buffer& upload(GrowingBuffer& buffer, std::span<const Value> values)
    {
        write(buffer.atLeast(m_context, values.size_bytes()), std::as_bytes(values));
        return buffer.get();
    }

    template <class Value>
    std::vector<Value> read(const cl::Buffer& buffer, std::size_t count, std::size_t offset = 0)
    {
        std::vector<Value> values(count);
        sendStored();
        m_queue.enqueueReadBuffer(buffer, CL_TRUE, offset, count * sizeof(Value), values.data());
        m_inFlight.clear();
        return values;
    }

    void setChainArguments(cl::Kernel& kernel, std::span<const ChainControl> chains)
    {
        if (!std::ranges::equal(chains, m_uploadedControls)) {
            upload(m_controls, chains);
            m_uploadedControls.assign(chains.begin(), chains.end());
        }
        setArguments(kernel, 0, m_chains.get(), m_controls.get(), workspace(chains.size()), m_table, stride(),
                     m_decayMask);
    }

    void launch(const cl::Kernel& kernel, std::size_t groups)
    {
        sendStored();
        m_queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(groups * m_shape.team),
                                     cl::NDRange(m_shape.team));
    }

    Problem m_problem;
    DeviceLimits m_limits;
    KernelShape m_shape;
    WeightLayout m_layout;
    cl::Context m_context;
    BuiltProgram m_built;
    cl::CommandQueue m_queue = m_built.queue;
    cl::Buffer m_table;
    cl::Buffer m_decayMask;
    cl::Buffer m_moveTable; // The gradient's blocks, or the sites that blind moves visit.
    GrowingBuffer m_chains, m_controls, m_clones, m_scores, m_search, m_workspace, m_caches;
    cl::Kernel m_advance, m_score, m_clone, m_select;
    std::size_t m_largestSelectionTeam = 1;
    std::size_t m_selectionTeam = 1;
    std::vector<float> m_stored;
    std::size_t m_storedOffset = 0; // In bytes.
    std::vector<ChainControl> m_uploadedControls;
    std::vector<std::vector<std::byte>> m_inFlight;
};

} // namespace

std::unique_ptr<PopulationEngine> makeOpenClEngine(OpenClDevice& device, const Problem& problem,
                                                   const DeviceLimits& limits)
{
    return std::make_unique<OpenClEngine>(device, problem, limits);
}

} // namespace lehr
