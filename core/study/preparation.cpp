#include "core/study/preparation.h"

#include "core/compute/warm_up.h"
#include "core/model/names.h"
#include "core/train/plan.h"

#include <fmt/format.h>

#include <numeric>

namespace lehr {
namespace {

std::string movesOf(const Plan& plan, Trainer trainer)
{
    if (trainer != Trainer::Anneal)
        return std::string(nameOf(trainer));
    const auto uses = [&](MoveKind kind) {
        return std::ranges::any_of(plan.stages, [&](const Stage& stage) { return stage.problem.moves == kind; });
    };
    return !uses(MoveKind::Blind) ? "guided" : uses(MoveKind::Guided) ? "guided, blind" : "blind";
}

/// A short race is over on the general program before specialised ones would be built. In equal time, it would hold a
/// long expression back more than a short one.
Kernels kernelsFor(const Study& study, const TrainingOptions& options, const Topology& topology)
{
    constexpr double stepsWorthABuild = 1e8; // Times the weights.
    const double steps = 1.0 * study.settings.seeds * static_cast<double>(options.rounds.value_or(0))
                         * options.stepsPerRound.value_or(200);
    const bool isShort = options.rounds && options.trainer == Trainer::Anneal
                         && steps * static_cast<double>(topology.weightCount()) < stepsWorthABuild;
    return isShort ? Kernels::General : Kernels::Specialised;
}

bool isCached(const Preparation& preparation, const DeviceInfo& device)
{
    try {
        return std::ranges::none_of(preparation.problems,
                                    [&](const Problem& problem) { return needsBuild(device, problem); });
    } catch (const std::exception&) {
        return false; // The build then says what is wrong.
    }
}

/// Builds or loads the kernels, and checks them. Gives the reason if the device cannot run them.
std::string tryOut(const Preparation& preparation, const DeviceInfo& device, const EngineFactory& factory)
{
    try {
        for (const Problem& problem : preparation.problems)
            std::ignore = warmUp(*factory(device, problem), problem);
    } catch (const std::exception& error) {
        return fmt::format("It failed on {}. {}", device.name, describeFailure(error));
    }
    return preparation.failure;
}

} // namespace

std::vector<Preparation> prepareNewEntries(Study& study, const Dataset& dataset)
{
    if (study.entries.empty())
        throw InputError("There is nothing to compare. Add some entries.");
    std::vector<Preparation> preparations;
    std::shared_ptr<const RowTable> rows; // One copy serves every build.
    for (std::size_t index = 0; index < study.entries.size(); ++index) {
        StudyEntry& entry = study.entries[index];
        if (std::ssize(entry.trials) >= study.settings.seeds)
            continue;
        Preparation& preparation = preparations.emplace_back(Preparation{index});
        try {
            const Topology topology = makeTopology(entry.design, dataset);
            preparation.kernels = kernelsFor(study, entry.options, topology);
            Plan plan = makePlan(dataset, entry.design, entry.options, nullptr, preparation.kernels);
            entry.moves = movesOf(plan, entry.options.trainer);
            for (Stage& stage : plan.stages) {
                stage.problem.table = rows = rows ? rows : stage.problem.table;
                if (stage.usesDevices)
                    preparation.problems.push_back(stage.problem);
            }
        } catch (const InputError& error) {
            preparation.failure = error.what();
        }
    }
    if (study.endedTrials() == 0 && std::ranges::count(preparations, "", &Preparation::failure) == 0)
        throw InputError(preparations.front().failure);
    return preparations;
}

void buildAhead(const std::vector<Preparation>& preparations, const DeviceInfo& device, const EngineFactory& factory,
                RunQueue& queue, int place)
{
    // The cached entries go first: NVIDIA's driver loads nothing during a build, so their trials would wait for it.
    std::vector<int> entries(preparations.size());
    std::iota(entries.begin(), entries.end(), 0);
    const auto unbuilt =
        std::ranges::stable_partition(entries, [&](int entry) { return isCached(preparations[entry], device); });
    for (const int entry : entries) {
        if (queue.isClosed())
            return;
        const Preparation& preparation = preparations[entry];
        queue.endBuild(place, entry, unbuilt.empty() ? preparation.failure : tryOut(preparation, device, factory));
    }
}

} // namespace lehr
