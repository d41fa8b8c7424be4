#include "core/train/pretraining.h"

#include "core/compute/rbm/rbm_engine.h"
#include "core/data/encode_table.h"
#include "core/data/text.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr {
namespace {

constexpr double pretrainingShare = 0.4; // Of a time limit.
constexpr int rbmBatchRows = 64;
constexpr int rbmStepsBetweenReports = 25;

/// A straight line, factor × x + shift, for each unit.
struct UnitLines {
    Eigen::ArrayXf factors;
    Eigen::ArrayXf shifts;
};

/// The logistic function is about scale × activation(slope × x + bias) + offset. For tanh it is exactly that.
struct LogisticLikeness {
    float slope = 0.5F;
    float bias = 0;
    float scale = 0;
    float offset = 0.5F;
};

LogisticLikeness likenessOf(const Expression& activation)
{
    const Eigen::ArrayXd sums = Eigen::ArrayXd::LinSpaced(49, -6, 6);
    const Eigen::ArrayXd wanted = (1 + (-sums).exp()).inverse() - 0.5;
    LogisticLikeness best;
    double bestFit = 0;
    for (const float slope : {0.5F, 1.0F, 0.25F}) {
        for (const float bias : {0.0F, -0.75F, -1.5F}) {
            const Eigen::ArrayXd values = sums.unaryExpr([&](double x) { return activation.value(slope * x + bias); });
            const double overlap = (wanted * (values - values.mean())).sum();
            const double scale = overlap / (values - values.mean()).square().sum();
            if (scale * overlap > bestFit) {
                best = {slope, bias, static_cast<float>(scale), static_cast<float>(0.5 - scale * values.mean())};
                bestFit = 1.02 * scale * overlap; // A later one must be clearly better.
            }
        }
    }
    return best;
}

/// The held-out rows are not among them.
RowList rowsWithoutTarget(const Dataset& dataset)
{
    RowList rows;
    for (std::uint32_t row = 0; row < dataset.table->rowCount(); ++row) {
        if ((dataset.isExcluded.empty() || !dataset.isExcluded[row])
            && std::ranges::any_of(dataset.encoding.targets, [&](const Feature& target) {
                   return std::isnan(dataset.table->columns[target.column].values[row]);
               }))
            rows.push_back(row);
    }
    return rows;
}

class Pretraining final : public Method {
public:
    Pretraining(RunContext& run, const Dataset& dataset, DeviceInfo device)
        : m_run(run)
        , m_topology(run.problem.topology)
        , m_device(std::move(device))
        , m_weights(m_topology.weightCount())
    {
        gatherRows(dataset);
        chooseVisibleUnits();
        startLayer();
    }

    void advance(HistoryPoint& point) override
    {
        point.phase = Phase::Pretraining;
        const auto batches = static_cast<std::uint32_t>(m_machine.rows.rows() / m_machine.batchRows);
        for (int step = 0; step < rbmStepsBetweenReports; ++step, ++m_steps) {
            // Batches start anywhere among the shuffled rows, so that they differ from epoch to epoch.
            const auto first = m_run.random.below(m_machine.rows.rows() - m_machine.batchRows + 1);
            m_engine->learn({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(m_run.random.next()),
                             m_steps < 100 ? 0.5F : 0.9F, 2e-4F});
        }
        point.reconstructionError =
            m_engine->takeError() / rbmStepsBetweenReports / m_machine.batchRows / m_machine.visibleCount;

        const double timeShare =
            pretrainingShare * static_cast<double>(m_layer + 1) / static_cast<double>(m_topology.layers.size() - 1);
        if (m_steps >= std::clamp<std::uint32_t>(20 * batches, 1000, 20'000)
            || (!m_run.options.rounds && m_run.budget.fractionUsed() >= timeShare))
            finishLayer();
    }

    void conclude(HistoryPoint& point) override
    {
        point.reconstructionError = notMeasured;
        m_weights.resize(m_topology.weights(m_layer).offset);
        m_run.startingWeights.fixFirstLayers(m_weights);
        for (int member = 0; member < m_run.best.count(); ++member)
            m_run.best.replace(member, {m_run.startingWeights.draw(m_run.random)}, {});
    }

    [[nodiscard]] bool isFinished() const override { return m_layer + 1 == m_topology.layers.size(); }
    [[nodiscard]] int population() const override { return 1; }

private:
    void gatherRows(const Dataset& dataset)
    {
        const Samples unlabelled = encodeRows(matchColumns(*dataset.table, dataset.encoding, TargetUse::Ignore),
                                              dataset.encoding, rowsWithoutTarget(dataset), RangeCheck::Off)
                                       .samples;
        const int width = m_machine.visibleCount = m_topology.inputCount;
        std::vector<const float*> rows;
        for (const Samples* samples : {&dataset.training, &unlabelled}) {
            for (std::size_t row = 0; row < samples->rowCount(); ++row)
                rows.push_back(&samples->inputs[row * width]);
        }
        m_run.random.shuffle(rows);
        m_machine.rows.setZero(std::ssize(rows), Rbm::padded(width));
        for (int row = 0; row < std::ssize(rows); ++row)
            std::copy_n(rows[row], width, &m_machine.rows(row, 0));
        m_machine.rows.col(width).setOnes();
        m_machine.batchRows = std::min(rbmBatchRows, static_cast<int>(rows.size()));
    }

    /// An input that keeps to the ends of its range, as a flag or a pixel does, is a binary unit between 0 and 1. Any
    /// other is a Gaussian unit with a variance of 1.
    void chooseVisibleUnits()
    {
        auto values = m_machine.rows.leftCols(m_machine.visibleCount).array();
        const Eigen::ArrayXf low = values.colwise().minCoeff();
        const Eigen::ArrayXf high = values.colwise().maxCoeff();
        const Eigen::ArrayXf mean = values.colwise().mean();
        const Eigen::ArrayXf variance = (values.rowwise() - mean.transpose()).square().colwise().mean();
        const Eigen::Array<bool, Eigen::Dynamic, 1> isBinary =
            high == low || variance >= 0.5F * (mean - low) * (high - mean);
        m_inputs.factors = (high == low).select(0, isBinary.select((high - low).inverse(), variance.rsqrt()));
        m_inputs.shifts = -isBinary.select(low, mean) * m_inputs.factors;
        values =
            ((values.rowwise() * m_inputs.factors.transpose()).rowwise() + m_inputs.shifts.transpose()).min(5).max(-5);
        m_machine.areBinary.setOnes(m_machine.rows.cols());
        m_machine.areBinary.head(isBinary.size()) = isBinary.cast<float>();
    }

    void startLayer()
    {
        Rbm& machine = m_machine;
        const int hidden = machine.hiddenCount = m_topology.layers[m_layer].width;
        machine.weights.setZero(machine.rows.cols(), Rbm::padded(hidden));
        const Eigen::RowVectorXf means = machine.rows.colwise().mean();
        for (int visible = 0; visible < machine.visibleCount; ++visible) {
            for (int unit = 0; unit < hidden; ++unit)
                machine.weights(visible, unit) = static_cast<float>(0.03 * drawNormal(m_run.random));
            const float chance = std::clamp(means[visible], 0.001F, 0.999F);
            machine.weights(visible, hidden) = machine.areBinary[visible] * std::log(chance / (1 - chance));
        }
        // A Gaussian unit has no bound, so its steps must be smaller, and the more so the more units feed it.
        const float gaussianRate = std::min(0.005F, 0.5F / static_cast<float>(hidden));
        machine.rates = (machine.areBinary.transpose().array() * 0.03F).max(gaussianRate);
        m_engine = makeRbmEngine(m_device, machine);
        m_steps = 0;
    }

    /// Writes the layer's weights for the network's own inputs and activation, and makes its values the next one's
    /// rows.
    void finishLayer()
    {
        Rbm& machine = m_machine;
        machine.weights = m_engine->weights();
        const int hidden = machine.hiddenCount;
        const auto learned = machine.weights.topLeftCorner(machine.visibleCount, hidden);
        const LogisticLikeness like = likenessOf(m_topology.layers[m_layer].activation);
        Eigen::Map<RbmMatrix>(&m_weights[m_topology.weights(m_layer).offset], hidden, machine.visibleCount) =
            like.slope * learned.transpose() * m_inputs.factors.matrix().asDiagonal();
        Eigen::Map<Eigen::RowVectorXf>(&m_weights[m_topology.biases(m_layer).offset], hidden) =
            like.slope
                * (m_inputs.shifts.matrix().transpose() * learned
                   + machine.weights.row(machine.visibleCount).head(hidden))
                      .array()
            + like.bias;
        m_inputs = {Eigen::ArrayXf::Constant(hidden, like.scale), Eigen::ArrayXf::Constant(hidden, like.offset)};
        ++m_layer;
        if (isFinished())
            return;
        machine.rows = machine.hiddenChances(machine.rows);
        machine.visibleCount = hidden;
        machine.areBinary.setOnes(machine.rows.cols());
        startLayer();
    }

    RunContext& m_run;
    Topology m_topology;
    DeviceInfo m_device;
    std::vector<float> m_weights;
    Rbm m_machine;
    UnitLines m_inputs; // From what the network's layer reads to the machine's visible units.
    std::unique_ptr<RbmEngine> m_engine;
    std::size_t m_layer = 0;
    std::uint32_t m_steps = 0;
};

} // namespace

void planPretraining(Plan& plan, const Dataset& dataset, const TrainingOptions& options)
{
    Stage stage = plan.stages.front();
    if (stage.problem.topology.layers.size() < 2)
        throw InputError("The network has no hidden layer to pre-train. Add one, or choose other starting weights.");
    if (!stage.problem.topology.stage.isEmpty() || !stage.problem.topology.directions.empty())
        throw InputError("A network with learned curves, bound categories, or increasing or decreasing inputs cannot "
                         "be pre-trained. Turn those off.");
    // Its steps follow one another, so one device takes them all. On a processor, the host's BLAS beats the kernels.
    const DeviceInfo device = std::ranges::min(selectDevices(options.devices).devices, {}, [](const DeviceInfo& each) {
        return std::pair(each.kind == DeviceKind::Gpu ? 0 : each.kind == DeviceKind::Host ? 1 : 2, -each.computeUnits);
    });
    stage.makeMethod = [&dataset, device](RunContext& run) {
        return std::make_unique<Pretraining>(run, dataset, device);
    };
    stage.budgetEnd = 1;
    for (Stage& later : std::span(plan.stages).first(options.rounds ? 0 : plan.stages.size()))
        later.budgetEnd = std::lerp(pretrainingShare, 1, later.budgetEnd);
    plan.stages.insert(plan.stages.begin(), stage);
    const std::size_t unlabelled = rowsWithoutTarget(dataset).size();
    plan.method +=
        fmt::format(" The hidden layers were pre-trained as restricted Boltzmann machines, on {}{}.", device.name,
                    unlabelled == 0 ? "" : fmt::format(", also with {} without a target", counted(unlabelled, "row")));
}

} // namespace lehr
