#include "core/train/backprop/backpropagation.h"

#include "core/compute/batch/descent.h"
#include "core/model/names.h"
#include "core/train/backprop/learning_rate.h"

#include <fmt/format.h>

#include <cmath>
#include <future>
#include <numeric>

namespace lehr {
namespace {

class Backpropagation final : public Method {
public:
    explicit Backpropagation(RunContext& run)
        : m_run(run)
        , m_job(*run.problem.batches)
        , m_rate(run.options, m_job.rowCount)
        , m_descent(run.pool, run.best.weights(0).values)
        , m_hasClasses(run.best.model()->encoding.task == Task::Classification)
    {
        if (run.options.shuffle)
            drawNextOrder();
        if (run.options.rounds)
            m_plannedEpochs = static_cast<double>(*run.options.rounds);
        else if (!run.budget.isExplicit() && !run.options.stopError)
            m_plannedEpochs = std::max(30.0, std::ceil(20'000 / static_cast<double>(m_job.stepsPerEpoch())));
    }

    void advance(HistoryPoint& point) override
    {
        if (m_epochs == 0 && m_step == 0)
            judge({}, point); // Something finite to fall back on.
        if (m_step == 0 && m_run.options.shuffle) {
            m_descent.setOrder(m_nextOrder.get());
            drawNextOrder();
        }
        // With a number of epochs the clock decides nothing, so that the run can be repeated.
        m_timeUsed = m_run.options.rounds ? 0 : m_run.budget.fractionUsed();
        const auto ruleAt = [this](std::size_t step, std::uint64_t optimiserSteps) {
            // A last, smaller batch takes a smaller step: every row counts the same.
            return m_rate.rule(progressAt(step), optimiserSteps, m_job.batchRows);
        };
        m_step += m_descent.advance(m_step, ruleAt, m_run.stop);
        point.phase = Phase::Fitting;
        point.temperature = m_rate.at(progressAt(m_step));
        if (m_step < m_job.stepsPerEpoch())
            return;

        m_step = 0;
        ++m_epochs;
        m_run.budget.countRounds(1);
        judge(m_descent.takeTally(), point);
    }

    void conclude(HistoryPoint& point) override
    {
        if (m_step > 0)
            judge(m_descent.takeTally(), point);
        publish();
    }

    [[nodiscard]] bool isFinished() const override { return m_epochs >= m_plannedEpochs; }
    [[nodiscard]] int population() const override { return 1; }
    [[nodiscard]] bool hasDiverged() const override { return m_hasDiverged; }

    void reheat() override { m_rate.restart(progressAt(m_step)); }
    void setTemperature(double temperature) override { m_rate.restart(progressAt(m_step), temperature); }

private:
    /// For a large table on a thread of its own, since a GPU would wait for it.
    void drawNextOrder()
    {
        const auto draw = [rows = m_job.rowCount, seed = m_run.random.next()] {
            std::vector<std::uint32_t> order(rows);
            std::iota(order.begin(), order.end(), 0);
            RandomSequence(seed).shuffle(order);
            return order;
        };
        m_nextOrder = std::async(m_job.rowCount > 20'000 ? std::launch::async : std::launch::deferred, draw);
    }

    [[nodiscard]] double progressAt(std::size_t step) const
    {
        const double epochs = m_epochs + static_cast<double>(step) / static_cast<double>(m_job.stepsPerEpoch());
        return std::max(m_timeUsed, epochs / m_plannedEpochs);
    }

    /// Keeps the network if it is the best so far. A small table is measured whole. For a large one, the mean over the
    /// epoch's batches costs nothing, and a sample shows that its last steps did no harm.
    void judge(const Tally& epoch, HistoryPoint& point)
    {
        const Tally sample = m_descent.measure();
        if (sample.rows == 0)
            return;
        const Tally& tally = m_job.sampleRows == m_job.rowCount || epoch.rows == 0 ? sample : epoch;
        Standing standing{.rank = tally.loss / tally.rows, .energy = tally.loss / tally.rows};
        m_hasDiverged = !std::isfinite(sample.loss) || !std::isfinite(tally.loss);
        point.spreadLow = point.spreadHigh = m_hasDiverged ? notMeasured : standing.energy;
        point.accuracy = m_hasClasses && !m_hasDiverged ? tally.right / tally.rows : notMeasured;
        if (m_hasDiverged)
            return;

        if (const auto weights = m_rate.hasPenalty() ? m_descent.weights() : std::nullopt)
            standing.rank += m_rate.penalty(m_run.problem.topology, *weights);
        if (epoch.rows == 0 && m_job.sampleRows < m_job.rowCount)
            standing.rank *= 2; // A lucky sample must not keep a trained start ahead of every epoch.
        if (standing.rank < m_kept.rank) {
            m_descent.keep();
            m_kept = standing;
        }
        // Fetching the weights can take as long as an epoch does on a GPU, so it gets a fiftieth of the time.
        if (m_run.options.stopError || m_sincePublished.seconds() >= 50 * m_publishSeconds)
            publish();
    }

    void publish()
    {
        const Stopwatch watch;
        if (auto weights = m_descent.fetchKept()) {
            if (std::ranges::all_of(*weights, [](float weight) { return std::isfinite(weight); }))
                m_run.best.replace(0, {std::move(*weights)}, m_kept);
            else
                m_hasDiverged = true; // A bounded activation can hide an infinite weight from the loss.
            m_publishSeconds = watch.seconds();
            m_sincePublished.restart();
        }
        m_kept = m_run.best.standing(0);
    }

    RunContext& m_run;
    const BatchJob& m_job;
    LearningRate m_rate;
    Descent m_descent;
    std::future<std::vector<std::uint32_t>> m_nextOrder;
    bool m_hasClasses;
    double m_plannedEpochs = HUGE_VAL;
    double m_epochs = 0;
    std::size_t m_step = 0; // In the epoch.
    double m_timeUsed = 0;
    Standing m_kept;
    Stopwatch m_sincePublished;
    double m_publishSeconds = 0;
    bool m_hasDiverged = false;
};

} // namespace

void planBackpropagation(Plan& plan, const Samples& samples, const Topology& topology, const TrainingOptions& options)
{
    const std::string_view name = nameOf(options.trainer);
    if (plan.loss == Loss::Max || plan.loss == Loss::ErrorRate) {
        throw InputError(
            fmt::format("The loss {} has no slope for the {} trainer to follow. Annealing can minimise it.",
                        nameOf(plan.loss), name));
    }
    if (options.average > 1)
        throw InputError(
            fmt::format("The {} trainer keeps one network, so there are none to average. Choose anneal.", name));
    const std::size_t batch = std::min<std::size_t>(options.batch, samples.rowCount());
    const std::size_t units = topology.neuronCount() * (1 + topology.constants().size());
    if (const std::size_t largest = (std::size_t{1} << 28) / (topology.inputCount + 3 * units); batch > largest) {
        throw InputError(fmt::format("The batch is {} rows; with the network {}, at most {} fit in memory.", batch,
                                     topology.shape(), largest));
    }

    const bool isAdam = options.trainer == Trainer::Adam;
    const Problem problem{
        .topology = topology,
        .loss = plan.loss,
        .batches = std::make_shared<const BatchJob>(samples, batch, isAdam ? Optimiser::Adam : Optimiser::Momentum)};
    plan.method = fmt::format("Backpropagation with {}, in batches of {} rows.", isAdam ? "Adam" : "momentum", batch);
    if (!options.weightDecay)
        plan.method += " It chooses no weight decay.";
    plan.stages.push_back({problem, [](RunContext& run) { return std::make_unique<Backpropagation>(run); }});
}

} // namespace lehr
