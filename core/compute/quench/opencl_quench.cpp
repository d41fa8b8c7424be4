#include "core/compute/quench/opencl_quench.h"

#include "core/compute/opencl/command_stream.h"
#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/program_cache.h"
#include "core/compute/quench/eigenbases.h"
#include "core/compute/quench/quench_tables.h"
#include "core/compute/weight_layout.h"

#include <map>

namespace lehr {
namespace {

constexpr int deviceDampings = 3;
constexpr std::size_t deviceBatchRows = 4096;

std::size_t roundedUp(std::size_t count, std::size_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

class OpenClQuenchEngine final : public QuenchEngine {
public:
    OpenClQuenchEngine(OpenClDevice& device, const Problem& problem, const DeviceLimits& limits, cl::Buffer table)
        : m_problem(problem)
        , m_limits(limits)
        , m_shape(quenchShape(problem, limits))
        , m_layout(problem.topology)
        , m_tables(problem)
        , m_rowCount(problem.table->rowCount)
        , m_outputs(problem.topology.outputCount())
        , m_size(roundedUp(m_layout.positions.size(), 32))
        , m_stream(device)
        , m_table(std::move(table))
    {
        const ProgramText text = quenchProgram(problem, m_shape);
        const BuiltProgram built = buildProgram(device, text.source);
        m_program = built.program;
        m_stream.useQueue(built.queue);
        m_shapeData = m_stream.constant(text.shape);
        m_turns = m_stream.constant(m_tables.turns);
        m_units = m_stream.constant(m_tables.units);
        m_weightPairs = m_stream.constant(m_tables.weightPairs);
        m_slopeBlocks = {m_stream.constant(m_tables.slopes.pairs), m_stream.constant(m_tables.slopes.places)};
        m_momentBlocks = {m_stream.constant(m_tables.moments.pairs), m_stream.constant(m_tables.moments.places)};
        m_stream.reserve(m_workspace, floatBytes(mostGroups() * m_shape.workspaceFloats));
    }

    [[nodiscard]] QuenchCosts costs() const override
    {
        constexpr double launch = 3e5;
        const auto size = static_cast<double>(m_size);
        const auto errors = static_cast<double>(errorCount(m_rowCount));
        const double units = m_limits.computeUnits;
        QuenchCosts costs{.dampings = deviceDampings, .batchRows = std::min(m_rowCount, deviceBatchRows)};
        const double largest =
            sizeof(float)
            * std::max(4 * errors * static_cast<double>(m_tables.turns.size()), deviceDampings * size * size);
        if (isLeastSquares(m_problem)
            && largest <= std::min(mostMatrixBytes / 2, static_cast<double>(m_limits.largestBuffer)))
            costs.iteration =
                (size * size * (0.25 * errors + 1.5 * size) + 30 * size * errors) / units + (size / 32 + 30) * launch;
        costs.step = 12 * size * static_cast<double>(costs.batchRows) / units + 5 * launch;
        return costs;
    }

    [[nodiscard]] QuenchScore measure(std::span<const float> weights, int fold) override
    {
        const std::size_t rows = m_problem.scoredRows;
        launchMeasure(uploadNetwork(weights), 1, rows, fold, nullptr, m_losses.front());
        return readScores(m_losses.front(), 1, rows, fold).front();
    }

    [[nodiscard]] std::vector<float> moments(const QuenchStart& start, Deltas deltas) override
    {
        uploadStart(start);
        const cl_uint count = findFactors(start.fold, 0, std::min(m_rowCount, basisRows), deltas);
        const std::size_t length = start.bases.momentCount();
        launch("sumMoments", {m_tables.moments.pairs.size(), 1, 1}, m_factors.get(), count, count, m_momentBlocks[0],
               m_momentBlocks[1], m_stream.reserve(m_moments, floatBytes(length)));
        return m_stream.read<float>(m_moments.get(), length);
    }

    [[nodiscard]] std::vector<QuenchTrial> tryDampings(const QuenchStart& start, const DampedSteps& steps,
                                                       const std::stop_token& /*stop*/) override
    {
        const std::size_t trials = steps.factors.size();
        const auto size = static_cast<cl_uint>(m_size);
        uploadStart(start);
        m_stream.upload(m_decaySlopes, steps.decaySlopes);
        if (m_slopes.get()() == nullptr)
            m_stream.upload(m_slopes, std::vector<float>(deviceDampings * m_size)); // Its padding stays 0.
        const cl_uint count = findFactors(start.fold, 0, m_rowCount, Deltas::OfOutputs);
        factorCurvature(steps, count);

        m_stream.reserve(m_errors, floatBytes(trials * count));
        m_stream.reserve(m_halfSolved, floatBytes(trials * m_size));
        launchMeasure(m_network.get(), 1, m_rowCount, start.fold, &m_errors.get(), m_losses.front());
        for (int turn = 0; turn <= stepCorrections; ++turn) {
            launch("dampedSlopes", {m_tables.slopes.pairs.size(), trials, 1}, m_factors.get(), count, count,
                   m_slopeBlocks[0], m_slopeBlocks[1], m_errors.get(), turn == 0 ? 0 : count, m_decaySlopes.get(),
                   m_dampings.get(), m_steps.get(), m_slopes.get(), size);
            launch("applyInverse", {m_size / 8, trials, 1}, m_inverses.get(), size, m_slopes.get(), m_halfSolved.get(),
                   cl_uint{0});
            launch("applyInverse", {m_size / 8, trials, 1}, m_inverses.get(), size, m_halfSolved.get(), m_steps.get(),
                   cl_uint{1});
            const cl::Buffer& networks = m_stream.reserve(m_trialNetworks[turn], floatBytes(trials * m_layout.size()));
            launch("takeSteps", {m_tables.units.size(), trials, 1}, m_units, m_bases.get(), m_steps.get(), cl_uint{0},
                   size, m_network.get(), networks, m_shapeData);
            launchMeasure(networks, trials, m_rowCount, start.fold, turn < stepCorrections ? &m_errors.get() : nullptr,
                          m_losses[turn + 1]);
        }

        std::vector<QuenchTrial> results(1 + trials * (stepCorrections + 1));
        results.front() = {{start.weights.begin(), start.weights.end()},
                           readScores(m_losses.front(), 1, m_rowCount, start.fold).front()};
        for (int turn = 0; turn <= stepCorrections; ++turn) {
            const std::vector<QuenchScore> scores = readScores(m_losses[turn + 1], trials, m_rowCount, start.fold);
            const auto networks = m_stream.read<float>(m_trialNetworks[turn].get(), trials * m_layout.size());
            for (std::size_t trial = 0; trial < trials; ++trial)
                results[1 + trial * (stepCorrections + 1) + turn] = {
                    m_layout.unpadded(&networks[trial * m_layout.size()]), scores[trial]};
        }
        return results;
    }

    [[nodiscard]] std::vector<float> descend(const QuenchStart& start, std::size_t firstRow,
                                             std::span<const FactoredRule> rules, std::vector<float>& state) override
    {
        const auto size = static_cast<cl_uint>(start.weights.size());
        const std::size_t batch = costs().batchRows;
        uploadStart(start);
        m_stream.write(m_stream.reserve(m_state, floatBytes(std::size_t{4} * size)), std::as_bytes(std::span(state)));
        for (const FactoredRule& rule : rules) {
            const cl_uint count = findFactors(start.fold, firstRow, batch, Deltas::OfLoss);
            launch("factoredStep", {m_tables.slopes.pairs.size(), 1, 1}, m_factors.get(), count, count,
                   m_slopeBlocks[0], m_slopeBlocks[1], m_state.get(), size, rule);
            launch("takeSteps", {m_tables.units.size(), 1, 1}, m_units, m_bases.get(), m_state.get(), 3 * size, size,
                   m_network.get(), m_network.get(), m_shapeData);
            firstRow = (firstRow + batch) % m_rowCount;
        }
        state = m_stream.read<float>(m_state.get(), state.size());
        return m_layout.unpadded(m_stream.read<float>(m_network.get(), m_layout.size()).data());
    }

private:
    static std::size_t floatBytes(std::size_t count) { return count * sizeof(float); }
    [[nodiscard]] std::size_t errorCount(std::size_t rows) const
    {
        return roundedUp(rows, m_shape.tileRows) * m_outputs;
    }
    [[nodiscard]] std::size_t mostGroups() const { return std::size_t{2} * deviceDampings * m_limits.computeUnits; }
    [[nodiscard]] std::size_t groupsFor(std::size_t rows, std::size_t networks) const
    {
        return std::min((rows + m_shape.tileRows - 1) / m_shape.tileRows, mostGroups() / networks);
    }

    template <class... Arguments>
    void launch(const char* name, const std::array<std::size_t, 3>& groups, const Arguments&... arguments)
    {
        cl::Kernel& kernel = m_kernels.try_emplace(name, m_program, name).first->second;
        setArguments(kernel, 0, arguments...);
        m_stream.launch(kernel, m_shape.team, groups[0], groups[1], groups[2]);
    }

    const cl::Buffer& uploadNetwork(std::span<const float> weights)
    {
        return m_stream.upload(m_network, m_layout.padded(weights));
    }

    void uploadStart(const QuenchStart& start)
    {
        uploadNetwork(start.weights);
        m_stream.upload(m_bases, m_tables.pack(start.bases));
    }

    void launchMeasure(const cl::Buffer& networks, std::size_t count, std::size_t rows, int fold,
                       const cl::Buffer* errors, GrowingBuffer& losses)
    {
        const std::size_t groups = groupsFor(rows, count);
        m_stream.reserve(losses, floatBytes(3 * mostGroups()));
        launch("measure", {count * groups, 1, 1}, networks, static_cast<cl_uint>(groups), m_workspace.get(), m_table,
               static_cast<cl_uint>(m_problem.table->stride), static_cast<cl_uint>(rows),
               static_cast<cl_uint>(m_problem.scoredRows), fold, errors ? *errors : losses.get(),
               static_cast<cl_uint>(errors != nullptr), losses.get(), m_shapeData);
    }

    std::vector<QuenchScore> readScores(const GrowingBuffer& losses, std::size_t count, std::size_t rows, int fold)
    {
        const std::size_t groups = groupsFor(rows, count);
        const std::size_t foldSize = fold == noFold ? 0 : m_problem.table->foldSize(fold, m_problem.scoredRows);
        const auto sums = m_stream.read<std::array<float, 3>>(losses.get(), count * groups);
        std::vector<QuenchScore> scores(count, {0, 0, 0});
        for (std::size_t group = 0; group < sums.size(); ++group) {
            QuenchScore& score = scores[group / groups];
            score.cost += sums[group][0];
            score.energy += m_problem.energy(sums[group][1], m_problem.scoredRows - foldSize);
            score.foldEnergy += m_problem.energy(sums[group][2], std::max<std::size_t>(foldSize, 1));
        }
        return scores;
    }

    /// Gives the length of each line of factors.
    cl_uint findFactors(int fold, std::size_t firstRow, std::size_t rows, Deltas deltas)
    {
        const std::size_t count = errorCount(rows) / (deltas == Deltas::OfOutputs ? 1 : m_outputs);
        launch("findFactors", {groupsFor(count, 1), 1, 1}, m_network.get(), m_workspace.get(), m_table,
               static_cast<cl_uint>(m_problem.table->stride), static_cast<cl_uint>(m_rowCount),
               static_cast<cl_uint>(firstRow), static_cast<cl_uint>(rows), fold,
               static_cast<cl_uint>(deltas == Deltas::OfOutputs), m_bases.get(), m_turns,
               static_cast<cl_uint>(m_tables.turns.size()),
               m_stream.reserve(m_factors, floatBytes(4 * m_tables.turns.size() * count)), static_cast<cl_uint>(count),
               m_shapeData);
        return static_cast<cl_uint>(count);
    }

    void factorCurvature(const DampedSteps& steps, cl_uint count)
    {
        const std::size_t trials = steps.factors.size();
        const std::size_t padded = m_tables.weightPairs.size();
        const std::size_t blocks = padded / 128 * (padded / 128 + 1) / 2;
        const std::size_t slices = std::clamp<std::size_t>(m_limits.computeUnits / blocks, 1, count / 32);
        launch("formCurvature", {blocks, slices, 1}, m_factors.get(), count, count, m_weightPairs,
               m_stream.reserve(m_curvatures, floatBytes(slices * padded * padded)), static_cast<cl_uint>(padded));

        launch("meanCurvature", {1, 1, 1}, m_curvatures.get(), static_cast<cl_uint>(padded),
               static_cast<cl_uint>(slices), m_stream.reserve(m_meanCurvature, sizeof(float)), m_shapeData);

        cl_float4 factors{};
        std::ranges::copy(steps.factors, factors.s);
        const auto size = static_cast<cl_uint>(m_size);
        launch("dampCurvature", {m_size * m_size / m_shape.team, 1, 1}, m_curvatures.get(),
               static_cast<cl_uint>(padded), static_cast<cl_uint>(slices), size, static_cast<cl_uint>(trials), factors,
               m_meanCurvature.get(), steps.decay, m_stream.reserve(m_matrices, floatBytes(trials * m_size * m_size)),
               m_stream.reserve(m_dampings, floatBytes(trials * m_size)),
               m_stream.reserve(m_steps, floatBytes(trials * m_size)));
        m_stream.reserve(m_panels, floatBytes(trials * 2 * m_size * 32));
        m_stream.reserve(m_inverses, floatBytes(trials * m_size * m_size));
        for (cl_uint column = 0; column < size / 32; ++column) {
            launch("factorColumn", {m_size / 32, column == 0 ? 1 : m_size / 32 - column, trials}, m_matrices.get(),
                   m_panels.get(), m_inverses.get(), size, column);
        }
    }

    Problem m_problem;
    DeviceLimits m_limits;
    KernelShape m_shape;
    WeightLayout m_layout;
    QuenchTables m_tables;
    std::size_t m_rowCount;
    std::size_t m_outputs;
    std::size_t m_size; // Of the matrices.
    CommandStream m_stream;
    cl::Program m_program;
    std::map<std::string_view, cl::Kernel> m_kernels;
    cl::Buffer m_table, m_shapeData, m_turns, m_units, m_weightPairs;
    std::array<cl::Buffer, 2> m_slopeBlocks, m_momentBlocks;
    GrowingBuffer m_workspace, m_network, m_bases, m_factors, m_moments, m_state, m_errors;
    GrowingBuffer m_curvatures, m_meanCurvature, m_matrices, m_panels, m_inverses, m_dampings, m_decaySlopes, m_slopes,
        m_halfSolved, m_steps;
    std::array<GrowingBuffer, stepCorrections + 1> m_trialNetworks;
    std::array<GrowingBuffer, stepCorrections + 2> m_losses;
};

} // namespace

std::optional<std::string> quenchSource(const Problem& problem, const DeviceLimits& limits)
{
    const KernelShape shape = quenchShape(problem, limits);
    if (limits.isCpu || limits.groupSize < shape.team || limits.localBytes < 32768 || problem.moves != MoveKind::Guided
        || problem.loss == Loss::Max || !hasEigenbases(problem.topology) || !canInterpret(problem.topology))
        return std::nullopt;
    return quenchProgram(problem, shape).source;
}

std::unique_ptr<QuenchEngine> makeOpenClQuenchEngine(OpenClDevice& device, const Problem& problem,
                                                     const DeviceLimits& limits, cl::Buffer table)
{
    return std::make_unique<OpenClQuenchEngine>(device, problem, limits, std::move(table));
}

} // namespace lehr
