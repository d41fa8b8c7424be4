#include "core/compute/rbm/rbm_engine.h"

#include "core/compute/opencl/program_cache.h"
#include "core/compute/random.h"

#include <fmt/format.h>

#include <utility>

namespace lehr {
namespace {

// clang-format off
constexpr auto rbmRandomText =
#include "embedded/random.cl.inc"
;
constexpr auto rbmText =
#include "embedded/rbm.cl.inc"
;
// clang-format on

RbmMatrix withOneAt(int count, RbmMatrix values)
{
    values.rightCols(values.cols() - count).setZero();
    values.col(count).setOnes();
    return values;
}

RbmMatrix logisticOf(const RbmMatrix& sums)
{
    return (1 + (-sums.array()).exp()).inverse();
}

/// It is also the reference that the kernels are tested against.
class HostRbmEngine final : public RbmEngine {
public:
    explicit HostRbmEngine(const Rbm& machine)
        : m_machine(machine)
        , m_trained{.hiddenCount = machine.hiddenCount, .weights = machine.weights}
        , m_velocities(RbmMatrix::Zero(machine.weights.rows(), machine.weights.cols()))
    {
    }

    void learn(const RbmStep& step) override
    {
        const auto rows = m_machine.rows.middleRows(step.firstRow, m_machine.batchRows);
        const RbmMatrix chances = m_trained.hiddenChances(rows);
        RbmMatrix states = chances;
        for (std::uint32_t place = 0; place < states.size(); ++place)
            states(place) = 0.5F + centred(step.key, place) < chances(place) ? 1 : 0;
        const RbmMatrix sums = states * m_trained.weights.transpose();
        const RbmMatrix reconstructions =
            withOneAt(m_machine.visibleCount,
                      (m_machine.areBinary.replicate(rows.rows(), 1).array() > 0).select(logisticOf(sums), sums));
        m_error += (reconstructions - rows).squaredNorm();

        RbmMatrix difference = rows.transpose() * chances;
        difference.noalias() -= reconstructions.transpose() * m_trained.hiddenChances(reconstructions);
        m_velocities = step.momentum * m_velocities
                       + m_machine.rates.asDiagonal()
                             * (difference / static_cast<float>(rows.rows()) - step.decay * m_trained.weights);
        m_trained.weights += m_velocities;
    }

    [[nodiscard]] double takeError() override { return std::exchange(m_error, 0); }
    [[nodiscard]] RbmMatrix weights() override { return m_trained.weights; }

private:
    const Rbm& m_machine;
    Rbm m_trained;
    RbmMatrix m_velocities;
    double m_error = 0;
};

class OpenClRbmEngine final : public RbmEngine {
public:
    OpenClRbmEngine(OpenClDevice& device, const Rbm& machine)
        : m_machine(machine)
        , m_device(device)
        , m_built(buildProgram(
              device, fmt::format("#define INLINE static\n#define Wide float4\n#define WideBits uint4\n"
                                  "#define WIDE_WIDTH 4\n#define PASTE(a, b) a##4\n#define RAMP4 0, 1, 2, 3\n{}\n{}",
                                  rbmRandomText, rbmText)))
    {
    }

    void learn(const RbmStep& step) override
    {
        const cl::NDRange byHidden(m_hidden / 4, m_batch);
        const auto hiddenCount = static_cast<cl_uint>(m_machine.hiddenCount);
        launch(m_infer, byHidden, m_rows, step.firstRow, m_visible, m_weights, hiddenCount, step.key, m_chances,
               m_states);
        launch(m_reconstruct, {m_visible / 4, m_batch}, m_rows, step.firstRow, m_states, m_hidden, m_transposed,
               static_cast<cl_uint>(m_machine.visibleCount), m_areBinary, m_reconstructions, m_errors);
        launch(m_infer, byHidden, m_reconstructions, 0U, m_visible, m_weights, hiddenCount, 0U, m_laterChances,
               m_states);
        launch(m_update, {m_hidden / 4, m_visible}, m_rows, step.firstRow, m_batch, m_chances, m_reconstructions,
               m_laterChances, m_rates, step.momentum, step.decay, m_velocities, m_weights, m_transposed);
    }

    [[nodiscard]] double takeError() override
    {
        const double sum = read(m_errors, m_batch, m_visible / 4).cast<double>().sum();
        m_built.queue.enqueueFillBuffer(m_errors, 0.0F, 0, sizeof(float) * m_batch * m_visible / 4);
        return sum;
    }

    [[nodiscard]] RbmMatrix weights() override { return read(m_weights, m_visible, m_hidden); }

private:
    template <typename... Arguments>
    void launch(cl::Kernel& kernel, const cl::NDRange& range, const Arguments&... arguments)
    {
        cl_uint index = 0;
        (kernel.setArg(index++, arguments), ...);
        m_built.queue.enqueueNDRangeKernel(kernel, cl::NullRange, range);
    }

    [[nodiscard]] cl::Buffer copyOf(const RbmMatrix& values) const
    {
        cl::Buffer buffer = m_device.allocate(values.size() * sizeof(float));
        m_built.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(float), values.data());
        return buffer;
    }

    [[nodiscard]] RbmMatrix read(const cl::Buffer& buffer, cl_uint rows, cl_uint columns) const
    {
        RbmMatrix values(rows, columns);
        m_built.queue.enqueueReadBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(float), values.data());
        return values;
    }

    const Rbm& m_machine;
    OpenClDevice& m_device;
    BuiltProgram m_built;
    cl_uint m_batch = m_machine.batchRows;
    cl_uint m_visible = Rbm::padded(m_machine.visibleCount);
    cl_uint m_hidden = Rbm::padded(m_machine.hiddenCount);
    cl::Kernel m_infer{m_built.program, "infer"};
    cl::Kernel m_reconstruct{m_built.program, "reconstruct"};
    cl::Kernel m_update{m_built.program, "update"};
    cl::Buffer m_rows = copyOf(m_machine.rows);
    cl::Buffer m_areBinary = copyOf(m_machine.areBinary);
    cl::Buffer m_rates = copyOf(m_machine.rates);
    cl::Buffer m_weights = copyOf(m_machine.weights);
    cl::Buffer m_transposed = copyOf(m_machine.weights.transpose());
    cl::Buffer m_velocities = copyOf(RbmMatrix::Zero(m_visible, m_hidden));
    cl::Buffer m_chances = copyOf(RbmMatrix::Zero(m_batch, m_hidden));
    cl::Buffer m_laterChances = copyOf(RbmMatrix::Zero(m_batch, m_hidden));
    cl::Buffer m_states = copyOf(RbmMatrix::Zero(m_batch, m_hidden));
    cl::Buffer m_reconstructions = copyOf(RbmMatrix::Zero(m_batch, m_visible));
    cl::Buffer m_errors = copyOf(RbmMatrix::Zero(m_batch, m_visible / 4));
};

} // namespace

RbmMatrix Rbm::hiddenChances(const Eigen::Ref<const RbmMatrix>& visible) const
{
    return withOneAt(hiddenCount, logisticOf(visible * weights));
}

std::unique_ptr<RbmEngine> makeRbmEngine(const DeviceInfo& device, const Rbm& machine)
{
    if (device.kind == DeviceKind::Host)
        return std::make_unique<HostRbmEngine>(machine);
    return std::make_unique<OpenClRbmEngine>(openClDevices().at(std::stoul(device.id)), machine);
}

} // namespace lehr
