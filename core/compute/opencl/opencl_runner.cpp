#include "core/compute/opencl/kernel_source.h"
#include "core/compute/opencl/native_check.h"
#include "core/compute/opencl/program_cache.h"
#include "core/compute/row_runner.h"
#include "core/compute/weight_layout.h"

namespace lehr {
namespace {

/// Prediction has the shape of a search that only scores, over many rows.
Problem scoringProblem(const NetworkGroup& group)
{
    return {.topology = group.topology, .moves = MoveKind::Classic, .scoredRows = 1U << 20};
}

/// What the runners of one group of networks on one device share.
struct PredictionProgram {
    PredictionProgram(const NetworkGroup& predicted, OpenClDevice& chosen, const DeviceLimits& limits)
        : group(predicted)
        , device(chosen)
        , shape(chooseShape(scoringProblem(group), limits))
        , program(buildProgram(device, predictionSource(scoringProblem(group), shape)).program)
        , mostGroups(limits.computeUnits * (limits.isCpu || shape.workspaceFloats > 0 ? 1 : 8))
    {
        const WeightLayout layout(group.topology);
        std::vector<float> padded;
        for (const Weights& member : group.members)
            std::ranges::copy(layout.network(member.values), std::back_inserter(padded));
        networks = cl::Buffer(device.context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, padded.size() * sizeof(float),
                              padded.data());
    }

    const NetworkGroup& group;
    OpenClDevice& device;
    KernelShape shape;
    cl::Program program;
    std::size_t mostGroups;
    cl::Buffer networks;
};

class OpenClRunner final : public RowRunner {
public:
    OpenClRunner(std::shared_ptr<const PredictionProgram> shared, std::size_t stride)
        : m_shared(std::move(shared))
        , m_stride(stride)
        , m_inputBytes(m_shared->group.topology.inputCount * stride * sizeof(float))
        , m_resultBytes(m_shared->group.members.size() * m_shared->group.topology.outputCount() * stride
                        * sizeof(float))
        , m_queue(m_shared->device.context(), m_shared->device.handle())
        , m_kernel(m_shared->program, "predict")
        , m_inputs(allocate(m_inputBytes))
        , m_results(allocate(m_resultBytes))
        , m_workspace(allocate((groupsFor(stride) * m_shared->shape.workspaceFloats + 1) * sizeof(float)))
    {
    }

    ~OpenClRunner() override { clFinish(m_queue()); } // After a failure, a write may still be reading the inputs.

    void run(const float* inputs, std::size_t rows, float* results) override
    {
        const int team = m_shared->shape.team;
        m_queue.enqueueWriteBuffer(m_inputs, CL_FALSE, 0, m_inputBytes, inputs);
        m_kernel({m_queue, cl::NDRange(groupsFor(rows) * team), cl::NDRange(team)}, m_shared->networks,
                 static_cast<cl_uint>(m_shared->group.members.size()), m_workspace, m_inputs, m_results,
                 static_cast<cl_uint>(m_stride), static_cast<cl_uint>(rows));
        m_queue.enqueueReadBuffer(m_results, CL_TRUE, 0, m_resultBytes, results);
    }

private:
    [[nodiscard]] cl::Buffer allocate(std::size_t bytes) const { return m_shared->device.allocate(bytes); }

    /// Runners have queues of their own, to work side by side. On a CPU the number is therefore fixed; see
    /// BuiltProgram::queue.
    [[nodiscard]] std::size_t groupsFor(std::size_t rows) const
    {
        if (m_shared->device.limits().isCpu)
            return m_shared->mostGroups;
        const KernelShape& shape = m_shared->shape;
        const std::size_t groupRows = shape.tileRows * (shape.sharesTile ? 1 : shape.team);
        return std::min((rows + groupRows - 1) / groupRows, m_shared->mostGroups);
    }

    std::shared_ptr<const PredictionProgram> m_shared;
    std::size_t m_stride;
    std::size_t m_inputBytes;
    std::size_t m_resultBytes;
    cl::CommandQueue m_queue;
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::Buffer, cl::Buffer, cl_uint, cl_uint> m_kernel;
    cl::Buffer m_inputs;
    cl::Buffer m_results;
    cl::Buffer m_workspace;
};

} // namespace

RunnerFactory openClRunners(const Model& model, OpenClDevice& device, const DeviceLimits& limits)
{
    return groupRunners(model, [&](const NetworkGroup& group) -> RunnerFactory {
        return [shared = std::make_shared<const PredictionProgram>(group, device, limits)](std::size_t stride) {
            return std::make_unique<OpenClRunner>(shared, stride);
        };
    });
}

RunnerFactory openClRunners(const Model& model, const DeviceInfo& device)
{
    OpenClDevice& openCl = openClDevices().at(std::stoul(device.id));
    return openClRunners(model, openCl, checkedLimits(openCl));
}

bool runnersNeedBuild(const Model& model, const DeviceInfo& device)
{
    OpenClDevice& openCl = openClDevices().at(std::stoul(device.id));
    return !std::ranges::all_of(model.groups, [&](const NetworkGroup& group) {
        const Problem problem = scoringProblem(group);
        return isProgramCached(openCl, predictionSource(problem, chooseShape(problem, openCl.limits())));
    });
}

} // namespace lehr
