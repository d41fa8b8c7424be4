#include "core/compute/batch/descent.h"

#include <cmath>
#include <utility>

namespace lehr {
namespace {

constexpr int learningChain = 0;
constexpr int keptChain = 1;

} // namespace

Descent::Descent(DevicePool& pool, std::vector<float> weights)
    : m_pool(pool)
    , m_job(*pool.problem().batches)
    , m_fallback(std::move(weights))
{
    settle();
}

/// Sharing sends every gradient to the host and their sum back, at each step. Half a step must outweigh that well.
int Descent::slicesWorthDealing()
{
    const double exchangeSeconds = 2e-4 + 1e-8 * static_cast<double>(m_fallback.size());
    int named = 0;
    int separate = 0; // The host would take its core from the CPU's driver.
    double stepSeconds = HUGE_VAL;
    for (PoolMember& member : m_pool.members()) {
        member.collect();
        if (!member.hasEngine() || !member.isEnabled)
            continue;
        named += member.speed().mustWork ? 1 : 0;
        separate += member.info().kind != DeviceKind::Host ? 1 : 0;
        stepSeconds = std::min(stepSeconds, member.speed().secondsFor(batchSlices));
    }
    return named > 1 || (separate > 1 && stepSeconds > 6 * exchangeSeconds) ? batchSlices : 1;
}

/// Gives the network to the devices that are to work. Those that share batches start equal each time, since their
/// roundings differ.
void Descent::settle()
{
    for (bool isSettled = false; !isSettled;) {
        m_pool.deal(slicesWorthDealing());
        std::vector<PoolMember*> working;
        for (PoolMember& member : m_pool.members()) {
            if (member.items > 0)
                working.push_back(&member);
        }
        if (working == m_holders && working.size() == 1)
            return;

        std::vector<float> state = m_fallback;
        if (!onHolder([&](BatchEngine& engine) { state = engine.load(learningChain); }))
            m_optimiserSteps = 0;
        isSettled = true;
        for (PoolMember* member : working) {
            isSettled &= member->attempt([&](Engine& engine) {
                if (std::ranges::count(m_reserved, member) == 0) {
                    engine.reserve(2);
                    m_reserved.push_back(member);
                }
                engine.store(learningChain, state);
                if (!m_order.empty())
                    engine.as<BatchEngine>().setOrder(m_order);
            });
        }
        if (isSettled)
            m_holders = working;
    }
}

PoolMember* Descent::onHolder(const std::function<void(BatchEngine&)>& job)
{
    for (PoolMember* member : m_holders) {
        if (member->attempt([&](Engine& engine) { job(engine.as<BatchEngine>()); }))
            return member;
    }
    return nullptr;
}

void Descent::setOrder(std::vector<std::uint32_t> rows)
{
    m_order = std::move(rows);
    for (PoolMember* member : m_holders)
        member->attempt([&](Engine& engine) { engine.as<BatchEngine>().setOrder(m_order); });
}

std::size_t Descent::advance(std::size_t first, const RuleAt& ruleAt, const std::stop_token& stop)
{
    settle();
    const std::size_t affordable = std::max<std::size_t>(3 * m_holders.front()->wavesPerLaunch() / batchSlices, 1);
    const std::size_t end = std::min(m_job.stepsPerEpoch(), first + affordable);
    const auto batchAt = [&](std::size_t step) {
        const std::size_t row = step * m_job.batchRows;
        return Batch{static_cast<std::uint32_t>(row),
                     static_cast<std::uint32_t>(std::min(m_job.batchRows, m_job.rowCount - row))};
    };

    const Stopwatch watch;
    std::size_t step = first;
    if (m_holders.size() > 1) {
        for (; step < end && !stop.stop_requested() && watch.seconds() < 0.1; ++step)
            shareStep(batchAt(step), ruleAt(step, m_optimiserSteps++));
        return step - first;
    }

    std::uint64_t rows = 0;
    PoolMember* const member = onHolder([&](BatchEngine& engine) {
        for (; step < end && !stop.stop_requested(); ++step) {
            engine.learn(batchAt(step), ruleAt(step, m_optimiserSteps++));
            rows += batchAt(step).count;
        }
        engine.finish();
    });
    if (member)
        member->recordWork(static_cast<double>((step - first) * batchSlices), watch.seconds(), rows);
    return step - first;
}

void Descent::shareStep(Batch batch, const StepRule& rule)
{
    std::vector<Batch> parts;
    std::uint64_t slices = 0;
    for (const PoolMember* member : m_holders) {
        const auto rowAt = [&] { return static_cast<std::uint32_t>(slices * batch.count / batchSlices); };
        const std::uint32_t begin = rowAt();
        slices += member->items;
        parts.push_back({batch.first + begin, rowAt() - begin});
    }

    std::vector<std::vector<float>> gradients(parts.size());
    m_pool.forEachWorking([&](PoolMember& member) {
        const auto index = std::ranges::find(m_holders, &member) - m_holders.begin();
        if (parts[index].count == 0)
            return;
        const Stopwatch watch;
        gradients[index] = member.engine().as<BatchEngine>().gradient(parts[index]);
        member.recordWork(member.items, watch.seconds(), parts[index].count);
    });
    std::vector<float> sum(m_fallback.size());
    for (const std::vector<float>& gradient : gradients)
        std::transform(gradient.begin(), gradient.end(), sum.begin(), sum.begin(), std::plus{});
    m_pool.forEachWorking([&](PoolMember& member) { member.engine().as<BatchEngine>().step(sum, rule); });
}

Tally Descent::takeTally()
{
    Tally tally;
    for (PoolMember& member : m_pool.members()) {
        if (std::ranges::count(m_reserved, &member) > 0)
            member.attempt([&](Engine& engine) { tally += engine.as<BatchEngine>().takeTally(); });
    }
    return tally;
}

Tally Descent::measure()
{
    Tally tally;
    if (PoolMember* member = onHolder([&](BatchEngine& engine) { tally = engine.measure(); }))
        member->recordWork(0, 0, m_job.sampleRows);
    return tally;
}

std::optional<std::vector<float>> Descent::weights()
{
    std::optional<std::vector<float>> weights;
    onHolder([&](BatchEngine& engine) { weights = engine.weights(learningChain); });
    return weights;
}

void Descent::keep()
{
    m_keeper = onHolder([](BatchEngine& engine) { engine.clone({{Clone{learningChain, keptChain}}}); });
}

std::optional<std::vector<float>> Descent::fetchKept()
{
    PoolMember* const keeper = std::exchange(m_keeper, nullptr);
    if (!keeper || !keeper->attempt([&](Engine& engine) { m_fallback = engine.as<BatchEngine>().weights(keptChain); }))
        return std::nullopt;
    return m_fallback;
}

} // namespace lehr
