#include "core/compute/warm_up.h"

#include "core/compute/batch/batch_engine.h"
#include "core/compute/host/host_engine.h"
#include "core/compute/random.h"
#include "core/compute/stopwatch.h"

#include <fmt/format.h>

namespace lehr {
namespace {

/// Every layer passes on a fair signal. `nudge` changes the weights by about as much as rounding might.
std::vector<float> probeWeights(const Topology& topology, float nudge)
{
    std::vector<float> weights(topology.weightCount());
    for (const ParameterBlock& block : topology.blocks()) {
        const float size = 1.8F / std::sqrt(static_cast<float>(block.columns));
        for (auto i = static_cast<std::uint32_t>(block.offset); i < block.end(); ++i)
            weights[i] = size * centred(1, i) * (1 + nudge * centred(2, i));
    }
    return weights;
}

/// The loss of one network; then, for guided moves, its gradient. It is left in chain 0.
std::vector<float> observe(Engine& anyEngine, const Problem& problem, std::span<const float> weights)
{
    anyEngine.store(0, weights);
    if (problem.batches)
        return {static_cast<float>(anyEngine.as<BatchEngine>().measure().loss)};
    auto& engine = anyEngine.as<PopulationEngine>();
    if (problem.moves == MoveKind::Classic) {
        engine.beginSearch({.temperature = 0}, {});
        engine.scoreCandidates(0, 1);
        engine.selectCandidate();
        return {engine.searchState().loss};
    }
    const ChainControl control;
    std::vector<float> seen{engine.score({&control, 1}).front().loss};
    if (problem.moves == MoveKind::Guided) {
        engine.advance({&control, 1}, {.count = 1});
        std::copy_n(&engine.load(0)[weights.size()], weights.size(), std::back_inserter(seen));
    }
    return seen;
}

/// The allowance grows with what a nudge does on the host, since an activation may have jumps or be wildly steep.
void checkAgainstHost(Engine& engine, const Problem& problem)
{
    const std::unique_ptr<Engine> host =
        problem.batches ? std::unique_ptr<Engine>(makeHostBatchEngine(problem)) : makeHostEngine(problem, 1);
    host->reserve(1);
    const std::vector<float> weights = probeWeights(problem.topology, 0);
    const std::vector<float> actual = observe(engine, problem, weights);
    const std::vector<float> expected = observe(*host, problem, weights);
    std::vector<float> nudged;
    const auto distance = [&](const std::vector<float>& values, std::size_t first, std::size_t end) {
        double squares = 0;
        for (std::size_t i = first; i < end; ++i)
            squares += std::pow(static_cast<double>(values[i]) - expected[i], 2);
        return std::sqrt(squares);
    };
    const auto differs = [&](std::size_t first, std::size_t end, double tolerance) {
        const double size = distance(std::vector<float>(end), first, end);
        const double error = distance(actual, first, end);
        if (!(size < 1e20) || error <= tolerance * size)
            return false;
        if (nudged.empty())
            nudged = observe(*host, problem, probeWeights(problem.topology, 1e-4F));
        return !(error <= 10 * distance(nudged, first, end));
    };
    if (differs(0, 1, 2e-4))
        throw std::runtime_error(fmt::format("It computed {} where the processor gives {}", actual[0], expected[0]));
    if (differs(1, actual.size(), 1e-2))
        throw std::runtime_error("It computed other slopes than the processor does");
}

/// Repeats more until the work outweighs the cost of a launch.
template <class Work>
double secondsPerRepeat(const Work& work)
{
    for (std::uint32_t repeats = 1;; repeats *= 4) {
        const Stopwatch watch;
        work(repeats);
        if (const double seconds = watch.seconds(); seconds > 1e-3 || repeats >= 1024)
            return seconds / repeats;
    }
}

double warmUpBatches(BatchEngine& engine, const Problem& problem)
{
    engine.reserve(1);
    checkAgainstHost(engine, problem);
    const auto learn = [&](std::uint32_t steps) {
        for (std::uint32_t step = 0; step < steps; ++step)
            engine.learn({.count = static_cast<std::uint32_t>(problem.batches->batchRows)}, {});
        engine.finish();
    };
    learn(1);
    const double seconds = secondsPerRepeat(learn) / batchSlices;
    std::ignore = engine.takeTally();
    return seconds;
}

} // namespace

double warmUp(Engine& anyEngine, const Problem& problem)
{
    if (problem.batches)
        return warmUpBatches(anyEngine.as<BatchEngine>(), problem);
    auto& engine = anyEngine.as<PopulationEngine>();
    const auto wave = static_cast<std::uint32_t>(std::min(engine.width(), problem.affordableChains()));
    engine.reserve(static_cast<int>(wave) + 1);
    checkAgainstHost(engine, problem);

    if (problem.moves == MoveKind::Classic) {
        const auto search = [&](std::uint32_t waves) {
            engine.beginSearch({.temperature = 0}, {.candidates = waves * wave});
            engine.scoreCandidates(0, waves * wave);
            engine.selectCandidate();
            return engine.searchState();
        };
        search(1);
        return secondsPerRepeat(search);
    }

    std::vector<Clone> clones;
    std::vector<ChainControl> chains;
    for (std::uint32_t chain = 1; chain <= wave; ++chain) {
        clones.push_back({.from = 0, .to = chain});
        chains.push_back({.chain = chain});
    }
    const auto advance = [&](std::uint32_t steps) {
        engine.advance(chains, {.count = steps});
        engine.finish();
    };
    engine.clone(clones);

    advance(1);
    return secondsPerRepeat(advance);
}

} // namespace lehr
