#include "core/compute/opencl/opencl_engine.h"

#include "core/compute/opencl/command_stream.h"
#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/program_cache.h"
#include "core/compute/opencl/program_choice.h"
#include "core/compute/quench/opencl_quench.h"
#include "core/compute/weight_layout.h"
#include "core/model/monotonic.h"

#include <bit>
#include <utility>

namespace lehr {
namespace {

class OpenClEngine final : public PopulationEngine {
public:
    OpenClEngine(OpenClDevice& device, const Problem& problem, const DeviceLimits& limits)
        : m_device(device)
        , m_problem(problem)
        , m_limits(limits)
        , m_layout(problem.topology)
        , m_stream(device)
    {
        const KernelShape shape = startingShape(device, problem, limits);
        const ProgramText text = chainProgram(problem, shape);
        const BuiltProgram built = buildProgram(device, text.source);
        m_stream.useQueue(built.queue);
        m_table = m_stream.constant(problem.table->values);
        std::vector<float> masks = m_layout.padded(problem.decayFactors());
        if (const std::vector<float> signs = parameterSigns(problem.topology); !signs.empty())
            std::ranges::copy(m_layout.padded(signs), std::back_inserter(masks));
        m_decayMask = m_stream.constant(masks);
        if (problem.moves == MoveKind::Blind)
            m_moveTable = m_stream.constant(blind::visitSites(problem.topology));
        else if (problem.moves == MoveKind::Guided)
            m_moveTable = m_stream.constant(gradientBlocks(problem));
        useProgram(built.program, shape, text);

        m_quenchSource = problem.mayQuench ? quenchSource(problem, limits) : std::nullopt;
        if (m_quenchSource && (problem.kernels != Kernels::Soonest || isProgramCached(device, *m_quenchSource)))
            m_quench = makeOpenClQuenchEngine(device, problem, limits, m_table);
        else if (m_quenchSource)
            buildForLater(device, *m_quenchSource);
    }

    [[nodiscard]] int width() const override { return m_limits.computeUnits; }

    void expectWork() override
    {
        if (m_shape.generalCapacity && std::exchange(m_problem.kernels, Kernels::General) == Kernels::Soonest)
            m_successor = startSpecialisedBuild(m_device, m_problem, m_limits);
    }

    void reserve(int count) override
    {
        m_stored.clear();
        m_stream.reserve(m_chains, count * chainBytes());
    }

    void store(int chain, std::span<const float> state) override
    {
        const std::size_t count = m_layout.positions.size();
        if (chain * chainBytes() != m_storedOffset + m_stored.size() * sizeof(float) || m_stored.size() > 1 << 20) {
            sendStored();
            m_storedOffset = chain * chainBytes();
        }
        const std::size_t end = m_stored.size() + 3 * m_layout.size();
        std::ranges::copy(m_layout.network(state), std::back_inserter(m_stored));
        for (std::size_t array = 1; array < state.size() / count; ++array)
            std::ranges::copy(m_layout.padded(state.subspan(array * count)), std::back_inserter(m_stored));
        m_stored.resize(end);
    }

    [[nodiscard]] std::vector<float> load(int chain) override
    {
        const auto padded = read<float>(m_chains.get(), 3 * m_layout.size(), chain * chainBytes());
        std::vector<float> state;
        state.reserve(3 * m_layout.positions.size());
        for (std::size_t array = 0; array < 3; ++array)
            std::ranges::copy(m_layout.unpadded(&padded[array * m_layout.size()]), std::back_inserter(state));
        return state;
    }

    void clone(std::span<const Clone> clones) override
    {
        setArguments(m_clone, 0, m_chains.get(), m_stream.upload(m_clones, clones));
        launch(m_clone, clones.size());
    }

    void finish() override { m_stream.finish(); }

    void advance(std::span<const ChainControl> chains, const Steps& steps) override
    {
        takeOverIfReady();
        setChainArguments(m_advance, chains);
        const bool isBlind = m_problem.moves == MoveKind::Blind;
        setArguments(m_advance, 6, static_cast<cl_uint>(isBlind ? m_problem.scoredRows : m_problem.table->rowCount),
                     cl_ulong{steps.first}, steps.count, steps.temperature);
        if (isBlind)
            m_advance.setArg(13, m_stream.reserve(m_caches, chains.size() * cacheBytes()));
        else
            m_advance.setArg(10, steps.noise);
        launch(m_advance, chains.size());
    }

    [[nodiscard]] std::vector<ChainScore> score(std::span<const ChainControl> chains) override
    {
        setChainArguments(m_score, chains);
        setArguments(m_score, 6, static_cast<cl_uint>(m_problem.scoredRows),
                     m_stream.reserve(m_scores, chains.size() * sizeof(ChainScore)));
        launch(m_score, chains.size());
        return read<ChainScore>(m_scores.get(), chains.size());
    }

    void beginSearch(const SearchState& state, const SearchRules& rules) override
    {
        takeOverIfReady();
        const std::size_t team = m_shape.team == 1 ? 1 : rules.candidates > 8192 ? 1024 : 256;
        m_selectionTeam = std::min(team, m_largestSelectionTeam);
        m_stream.upload(m_search, std::span(&state, 1));
        m_stream.reserve(m_scores, rules.candidates * sizeof(float));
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

    void selectCandidate() override { m_stream.launch(m_select, m_selectionTeam, 1); }

    [[nodiscard]] SearchState searchState() override { return read<SearchState>(m_search.get(), 1).front(); }

    [[nodiscard]] QuenchEngine* quenchEngine() override
    {
        if (!m_quench && m_quenchSource && m_device.programs().contains(*m_quenchSource))
            m_quench = makeOpenClQuenchEngine(m_device, m_problem, m_limits, m_table);
        return m_quench.get();
    }

private:
    void useProgram(const cl::Program& program, const KernelShape& shape, const ProgramText& text)
    {
        m_shape = shape;
        m_shapeData = m_stream.constant(text.shape);
        const auto kernelNamed = [&](const char* name) {
            cl::Kernel kernel(program, name);
            kernel.setArg(kernel.getInfo<CL_KERNEL_NUM_ARGS>() - 1, m_shapeData);
            return kernel;
        };
        if (m_problem.moves == MoveKind::Classic) {
            m_score = kernelNamed("scoreCandidates");
            m_select = kernelNamed("selectCandidate");
            m_largestSelectionTeam = std::bit_floor(std::min<std::size_t>(
                m_select.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(m_device.handle()), m_limits.groupSize));
            return;
        }
        m_score = kernelNamed("score");
        m_clone = kernelNamed("clone");
        m_advance = kernelNamed("advance");
        if (m_problem.moves == MoveKind::Blind) {
            setArguments(m_advance, 10, m_moveTable, static_cast<cl_uint>(blind::visitSites(m_problem.topology).size()),
                         static_cast<cl_float>(m_problem.largestInteger));
        } else {
            setArguments(m_advance, 11, m_moveTable, gradientMeanMemory, gradientSquareMemory, gradientSquareFloor,
                         gradientSpikeLimit, cl_uint{!m_problem.topology.directions.empty()});
        }
    }

    /// Both programs keep chains in the same way, so only the kernels change.
    void takeOverIfReady()
    {
        if (!m_successor || m_successor->wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return;
        std::exchange(m_successor, nullptr)->get();
        const KernelShape shape = chooseShape(m_problem, m_limits);
        const ProgramText text = chainProgram(m_problem, shape);
        const BuiltProgram built = buildProgram(m_device, text.source);
        m_stream.useQueue(built.queue);
        useProgram(built.program, shape, text);
    }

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

    const cl::Buffer& workspace(std::size_t groups)
    {
        return m_stream.reserve(m_workspace, groups * m_shape.workspaceFloats * sizeof(float));
    }

    /// Consecutive chains that were stored cross the bus together, when something first needs them.
    void sendStored()
    {
        if (!m_stored.empty())
            m_stream.write(m_chains.get(), std::as_bytes(std::span(m_stored)), m_storedOffset);
        m_stored.clear();
    }

    template <class Value>
    std::vector<Value> read(const cl::Buffer& buffer, std::size_t count, std::size_t offset = 0)
    {
        sendStored();
        return m_stream.read<Value>(buffer, count, offset);
    }

    void setChainArguments(cl::Kernel& kernel, std::span<const ChainControl> chains)
    {
        if (!std::ranges::equal(chains, m_uploadedControls)) {
            m_stream.upload(m_controls, chains);
            m_uploadedControls.assign(chains.begin(), chains.end());
        }
        setArguments(kernel, 0, m_chains.get(), m_controls.get(), workspace(chains.size()), m_table, stride(),
                     m_decayMask);
    }

    void launch(const cl::Kernel& kernel, std::size_t groups)
    {
        sendStored();
        m_stream.launch(kernel, m_shape.team, groups);
    }

    OpenClDevice& m_device;
    Problem m_problem;
    DeviceLimits m_limits;
    KernelShape m_shape;
    WeightLayout m_layout;
    CommandStream m_stream;
    std::shared_ptr<std::future<void>>
        m_successor; // The build of the specialised program, while the general one works.
    std::optional<std::string> m_quenchSource;
    std::unique_ptr<QuenchEngine> m_quench;
    cl::Buffer m_shapeData;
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
};

} // namespace

std::unique_ptr<PopulationEngine> makeOpenClEngine(OpenClDevice& device, const Problem& problem,
                                                   const DeviceLimits& limits)
{
    return std::make_unique<OpenClEngine>(device, problem, limits);
}

} // namespace lehr
