#include "core/compute/warm_up.h"

#include "core/compute/batch/batch_engine.h"
#include "core/compute/random.h"
#include "core/compute/stopwatch.h"
#include "core/model/reference.h"

#include <fmt/format.h>

namespace lehr {
namespace {

/// Weights of 0 and biases that are not: every layer's activation is used, and no sum is near enough to a jump in one
/// for rounding to decide the result.
std::vector<float> probeWeights(const Topology& topology)
{
    std::vector<float> weights(topology.weightCount());
    const std::size_t last = topology.layers.size() - 1;
    for (const ParameterBlock& block : topology.blocks()) {
        const bool staysZero = block.isQuantised && (block.layer < last || last == 0);
        for (std::size_t i = block.offset; i < block.end() && !staysZero; ++i)
            weights[i] = 0.3F + 0.4F * centred(1, static_cast<std::uint32_t>(i));
    }
    return weights;
}

void checkAgainstReference(const Problem& problem, std::span<const float> weights, double loss)
{
    const Topology& topology = problem.topology;
    ReferencePass pass(topology);
    const auto outputs = pass.run(weights, std::vector<float>(topology.inputCount));
    std::vector<float> targets(outputs.size());
    double expected = 0;
    const BatchJob* const job = problem.batches.get();
    for (std::size_t row = 0; row < (job ? job->sampleRows : problem.scoredRows); ++row) {
        for (std::size_t output = 0; output < targets.size(); ++output) {
            const std::size_t column = topology.inputCount + output;
            targets[output] = job ? job->row(row)[column + 1] : problem.table->column(column)[row];
        }
        const double term = rowLoss(problem.loss, topology.softmax, outputs, targets);
        expected = problem.loss == Loss::Max ? std::max(expected, term) : expected + term;
    }
    if (expected < 1e30 && !(std::abs(loss - expected) <= 1e-2 * expected + 1e-4))
        throw std::runtime_error(fmt::format("It computed {} where the reference gives {}", loss, expected));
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

double warmUpBatches(BatchEngine& engine, const Problem& problem, std::span<const float> weights)
{
    engine.reserve(1);
    engine.store(0, weights);
    checkAgainstReference(problem, weights, engine.measure().loss);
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
    const std::vector<float> weights = probeWeights(problem.topology);
    if (problem.batches)
        return warmUpBatches(anyEngine.as<BatchEngine>(), problem, weights);
    auto& engine = anyEngine.as<PopulationEngine>();
    const auto wave = static_cast<std::uint32_t>(std::min(engine.width(), problem.affordableChains()));
    engine.reserve(static_cast<int>(wave) + 1);
    engine.store(0, weights);

    if (problem.moves == MoveKind::Classic) {
        const auto search = [&](std::uint32_t waves) {
            engine.beginSearch({.temperature = 0}, {.candidates = waves * wave});
            engine.scoreCandidates(0, waves * wave);
            engine.selectCandidate();
            return engine.searchState();
        };
        checkAgainstReference(problem, weights, search(1).loss);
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
    checkAgainstReference(problem, weights, engine.score(chains).back().loss);
    advance(1);
    return secondsPerRepeat(advance);
}

} // namespace lehr
