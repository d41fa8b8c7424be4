#include "core/compute/device_pool.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace lehr {
namespace {

constexpr double buildPatienceSeconds = 0.1; // Then whatever is ready starts without the others.
constexpr double cachePatienceSeconds = 3;   // Loading cached kernels is quick, unless a driver hangs.
constexpr double reviewSeconds = 0.05;

std::vector<DeviceSpeed> speedsOf(const std::vector<PoolMember*>& members)
{
    std::vector<DeviceSpeed> speeds;
    speeds.reserve(members.size());
    for (const PoolMember* member : members)
        speeds.push_back(member->speed());
    return speeds;
}

} // namespace

DevicePool::DevicePool(const DeviceSelection& selection, bool isRepeatable, EngineFactory factory)
    : m_factory(std::move(factory))
    , m_waitsForAll(isRepeatable || selection.areNamed)
    , m_hostWasChosen(std::ranges::count(selection.devices, DeviceKind::Host, &DeviceInfo::kind) > 0)
{
    DeviceInfo host = hostDevice();
    for (const DeviceInfo& device : selection.devices) {
        if (device.kind == DeviceKind::Host)
            host = device;
        else
            m_members.emplace_back(device, selection.areNamed);
    }
    m_members.emplace_back(host, selection.areNamed && m_hostWasChosen);
}

bool DevicePool::isReserve(const PoolMember& member) const
{
    // Small batches leave a CPU's driver waiting on its own threads, so there the host competes like any device.
    const bool competes = m_problem.batches && m_hostWasChosen;
    return &member == &m_members.back() && !member.speed().mustWork && !competes;
}

void DevicePool::prepare(const Problem& problem, const std::stop_token& stop, const std::function<void()>& whileWaiting)
{
    m_problem = problem;
    m_dealtTo.clear();
    std::vector<double> patience;
    for (PoolMember& member : m_members) {
        const bool mustBuild = needsBuild(member.info(), problem);
        patience.push_back(mustBuild ? buildPatienceSeconds : cachePatienceSeconds);
        if (isReserve(member))
            member.release();
        else
            member.prepare(problem, m_factory, mustBuild);
    }

    const Stopwatch watch;
    for (std::size_t index = 0; index < m_members.size(); ++index) {
        const auto mayStartWithout = [&] {
            const auto isReady = [](PoolMember& member) { return member.collect(), member.hasEngine(); };
            return !m_waitsForAll && watch.seconds() > patience[index]
                   && (m_hostWasChosen || std::ranges::any_of(m_members, isReady));
        };
        while (m_members[index].isPreparing() && !stop.stop_requested() && !mayStartWithout()) {
            m_members[index].collect(std::chrono::milliseconds(5));
            if (whileWaiting)
                whileWaiting();
        }
    }
}

std::vector<PoolMember*> DevicePool::usableMembers()
{
    std::vector<PoolMember*> usable;
    for (PoolMember& member : m_members) {
        member.collect();
        if (member.hasEngine() && member.isEnabled && !isReserve(member))
            usable.push_back(&member);
    }
    if (!usable.empty())
        return usable;

    PoolMember& host = m_members.back();
    if (!host.hasEngine() && !host.isPreparing())
        host.prepare(m_problem, m_factory);
    while (host.isPreparing())
        host.collect(std::chrono::milliseconds(100));
    if (!host.hasEngine())
        throw std::runtime_error(
            fmt::format("No device is left to train on. {}", fmt::join(sentencesOf(warnings()), " ")));
    return {&host};
}

int DevicePool::naturalPopulation(int fewest)
{
    const std::vector<DeviceSpeed> speeds = speedsOf(usableMembers());
    const DeviceSpeed fastest = *std::ranges::max_element(speeds, {}, &DeviceSpeed::itemsPerSecond);
    const double seconds = fastest.secondsFor(fewest);
    int population = 0;
    for (const DeviceSpeed& speed : speeds) {
        // A device that is nearly as fast counts as equal: the first measurement is a rough one.
        const int waves = static_cast<int>(std::min(seconds / speed.secondsPerWave * 1.25 + 1e-6, 1.0 * fewest));
        const int ownWaves = (fewest + speed.width - 1) / speed.width;
        population += std::max(std::min(waves, ownWaves) * speed.width, speed.mustWork ? 1 : 0);
    }
    return std::min(population, m_problem.affordableChains());
}

double DevicePool::secondsPerStep(int chains)
{
    const std::vector<DeviceSpeed> speeds = speedsOf(usableMembers());
    return finishingTime(speeds, balance(speeds, chains));
}

void DevicePool::deal(int items)
{
    const std::vector<PoolMember*> usable = usableMembers();
    std::vector<int> counts;
    counts.reserve(usable.size());
    for (const PoolMember* member : usable)
        counts.push_back(member->items);
    const bool hasChanged = usable != m_dealtTo || std::accumulate(counts.begin(), counts.end(), 0) != items;
    if (!hasChanged && m_sinceDeal.seconds() < reviewSeconds)
        return;
    if (!hasChanged) {
        for (PoolMember& member : m_members)
            member.review();
    }
    m_sinceDeal.restart();

    const std::vector<DeviceSpeed> speeds = speedsOf(usable);
    const std::vector<int> better = balance(speeds, items);
    if (!hasChanged && finishingTime(speeds, better) > 0.95 * finishingTime(speeds, counts))
        return;
    for (PoolMember& member : m_members)
        member.items = 0;
    for (std::size_t index = 0; index < usable.size(); ++index) {
        usable[index]->items = better[index];
        if (2 * better[index] * std::ssize(usable) >= items)
            usable[index]->attempt(&Engine::expectWork);
    }
    m_dealtTo = usable;
}

void DevicePool::forEachWorking(const std::function<void(PoolMember&)>& job)
{
    std::vector<PoolMember*> working;
    for (PoolMember& member : m_members) {
        if (member.items > 0)
            working.push_back(&member);
    }
    m_threads.run(static_cast<int>(working.size()),
                  [&](int index) { working[index]->attempt([&](Engine&) { job(*working[index]); }); });
}

void DevicePool::setEnabled(const std::string& id, bool isEnabled)
{
    for (PoolMember& member : m_members) {
        if (member.info().id == id)
            member.isEnabled = isEnabled;
    }
}

bool DevicePool::quench(const Problem& problem, const std::function<std::uint64_t(QuenchEngine&)>& job)
{
    PoolMember* fastest = nullptr;
    for (PoolMember& member : m_members) {
        member.collect();
        bool canQuench = false;
        member.attempt([&](Engine& engine) {
            canQuench = member.isEnabled && engine.as<PopulationEngine>().quenchEngine() != nullptr;
        });
        if (canQuench && (!fastest || member.speed().itemsPerSecond() > fastest->speed().itemsPerSecond()))
            fastest = &member;
    }
    if (fastest) {
        return fastest->attempt(
            [&](Engine& engine) { fastest->recordWork(0, 0, job(*engine.as<PopulationEngine>().quenchEngine())); });
    }
    if (!m_hostQuench)
        m_hostQuench = makeHostQuenchEngine(problem);
    m_members.back().recordWork(0, 0, job(*m_hostQuench));
    return true;
}

std::uint64_t DevicePool::evaluations() const
{
    std::uint64_t total = 0;
    for (const PoolMember& member : m_members)
        total += member.evaluations();
    return total;
}

std::string DevicePool::whyIdle(const PoolMember& member) const
{
    if (member.items > 0)
        return {};
    if (!member.failure().empty())
        return "Failed";
    if (!member.isEnabled)
        return "Switched off";
    if (member.isPreparing())
        return "Waiting for the driver to compile its program";
    if (m_dealtTo.empty())
        return {};
    return isReserve(member) ? "In reserve, in case OpenCL fails or is still compiling"
                             : "Idle, since the faster devices would have to wait for it";
}

std::vector<DeviceShare> DevicePool::shares() const
{
    const auto total = static_cast<double>(std::max<std::uint64_t>(evaluations(), 1));
    std::vector<DeviceShare> shares;
    for (const PoolMember& member : m_members) {
        if (isReserve(member) && !m_hostWasChosen && member.evaluations() == 0)
            continue;
        shares.push_back({.id = member.info().id,
                          .name = member.info().name,
                          .share = static_cast<double>(member.evaluations()) / total,
                          .evaluationsPerSecond = member.evaluationsPerSecond(),
                          .note = whyIdle(member)});
    }
    return shares;
}

Warnings DevicePool::warnings() const
{
    Warnings warnings;
    for (const PoolMember& member : m_members) {
        if (!member.failure().empty()) {
            warnings.push_back(
                {"device-failed", fmt::format("{} (device {}) failed, and the run went on without it. {}.",
                                              member.info().name, member.info().id, member.failure())});
        }
    }
    return warnings;
}

} // namespace lehr
