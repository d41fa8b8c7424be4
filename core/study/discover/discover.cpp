#include "core/study/discover/discover.h"

#include "core/compute/stopwatch.h"
#include "core/compute/warm_up.h"
#include "core/study/discover/gene_pool.h"

#include <fmt/format.h>

#include <cmath>
#include <future>
#include <mutex>

namespace lehr {
namespace {

constexpr std::size_t mostSearchedRows = 20'000;
constexpr std::size_t mostSearchScoredRows = 3000;

Problem searchProblem(const Project& project, const Dataset& dataset)
{
    NetworkDesign design = project.design;
    design.activations.clear();
    const Topology topology = makeTopology(design, dataset);
    if (topology.layers.size() < 2)
        throw InputError("The network has no hidden layer for an activation to work in. Add one.");
    const Loss loss = lossOf(project.options, topology);
    const std::size_t rows = std::min(dataset.training.rowCount(), mostSearchedRows);
    Problem problem{.topology = topology,
                    .loss = loss == Loss::ErrorRate ? lossOf({}, topology) : loss,
                    .batchRows = 32,
                    .table = std::make_shared<const RowTable>(RowTable(dataset.training), rows),
                    .scoredRows = std::min(rows, mostSearchScoredRows),
                    .kernels = Kernels::General};
    if (problem.table->foldSize(0, problem.scoredRows) < 5)
        throw InputError(fmt::format("With {} training rows, too few are left to judge activations by.", rows));
    return problem;
}

} // namespace

Discovery searchActivations(const Project& project, const Dataset& dataset, double seconds, const StudyHooks& hooks)
{
    if (!(seconds > 0) || std::isinf(seconds))
        throw InputError(fmt::format("The search is to last {} s; it must be a number above 0.", seconds));
    const Problem problem = searchProblem(project, dataset);
    DeviceSelection selection = selectDevices(project.options.devices);
    if (!selection.areNamed && selection.devices.size() > 1 && selection.devices.back().kind == DeviceKind::Host)
        selection.devices.pop_back(); // It would take its cores from a driver.

    GenePool pool(energyUnitsOf(dataset.encoding, problem.loss), problem.topology.constants().offset,
                  ~project.options.seed);
    std::mutex mutex;
    std::optional<Stopwatch> clock; // From when the first device is ready.
    Stopwatch sinceReport;
    const auto findings = [&] {
        Discovery found = pool.findings();
        found.seconds = clock ? clock->seconds() : 0;
        found.plannedSeconds = seconds;
        return found;
    };
    const auto report = [&] {
        sinceReport.restart();
        if (hooks.onProgress)
            hooks.onProgress({.discovery = findings()});
    };
    const auto search = [&](const DeviceInfo& device, std::uint64_t seed) {
        std::ignore = warmUp(*hooks.engineFactory(device, problem), problem);
        Auditions auditions(problem, project.options, device, hooks.engineFactory, seed);
        std::unique_lock lock(mutex);
        const Stopwatch start = clock ? *clock : clock.emplace();
        const auto mustStop = [&] { return hooks.stop.stop_requested() || start.seconds() > seconds; };
        for (bool goesOn = true; goesOn;) {
            GenePool::Batch batch = pool.nextBatch(auditions.batchSize());
            lock.unlock();
            goesOn = auditions.run(batch.auditions, batch.chains, batch.steps, mustStop);
            lock.lock();
            if (goesOn)
                pool.record(std::move(batch));
            if (sinceReport.seconds() > 0.25)
                report();
        }
    };

    report();
    std::vector<std::future<void>> workers;
    workers.reserve(selection.devices.size());
    for (const DeviceInfo& device : selection.devices)
        workers.push_back(std::async(std::launch::async, search, device, ~project.options.seed - workers.size() - 1));
    std::vector<std::string> failures;
    for (std::future<void>& worker : workers) {
        try {
            worker.get();
        } catch (const std::exception& error) {
            failures.push_back(describeFailure(error));
        }
    }
    if (failures.size() == workers.size())
        throw InputError(fmt::format("No device could run the search. {}", failures.front()));
    return findings();
}

} // namespace lehr
