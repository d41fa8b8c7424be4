#include "core/study/discover/audition.h"

#include "core/train/starting_weights.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace lehr {
namespace {

constexpr int auditionRounds = 25;
/// A variant's data is up to about this many numbers, and that many more a layer. A device holds 16,000.
constexpr std::size_t variantNumbers = 290;
constexpr std::size_t variantLayerNumbers = 16;
constexpr std::size_t variantRoom = 14'000;

} // namespace

Auditions::Auditions(Problem problem, TrainingOptions options, DeviceInfo device, EngineFactory makeEngine,
                     std::uint64_t seed)
    : m_problem(std::move(problem))
    , m_options(std::move(options))
    , m_device(std::move(device))
    , m_makeEngine(std::move(makeEngine))
    , m_random(seed)
{
}

std::size_t Auditions::batchSize() const
{
    return std::clamp<std::size_t>(m_device.computeUnits, 12,
                                   variantRoom
                                       / (variantNumbers + variantLayerNumbers * m_problem.topology.layers.size()));
}

bool Auditions::run(std::span<Audition> auditions, int chains, int steps, const std::function<bool()>& mustStop)
{
    std::map<std::size_t, std::vector<Audition*>> byConstants; // Only those can share a layout.
    for (Audition& audition : auditions)
        byConstants[audition.activation.constants().size()].push_back(&audition);
    return std::ranges::all_of(byConstants,
                               [&](const auto& alike) { return runAlike(alike.second, chains, steps, mustStop); });
}

bool Auditions::runAlike(std::span<Audition* const> auditions, int chains, int steps,
                         const std::function<bool()>& mustStop)
{
    Problem problem = m_problem;
    for (const Audition* audition : auditions)
        problem.variants.push_back(audition->activation);
    problem.topology = problem.variantTopology(0);
    const std::unique_ptr<Engine> owner = m_makeEngine(m_device, problem);
    auto& engine = owner->as<PopulationEngine>();
    engine.reserve(static_cast<int>(auditions.size()) * chains);

    const double usualStep = 0.1 / std::sqrt(std::ranges::max(problem.topology.hiddenWidths()));
    std::vector<ChainControl> controls;
    for (std::uint32_t variant = 0; variant < auditions.size(); ++variant) {
        const Audition& audition = *auditions[variant];
        const StartingWeights starts(problem.variantTopology(variant), m_options);
        for (int chain = 0; chain < chains; ++chain) {
            std::vector<float> weights = starts.draw(m_random);
            const bool isWarm = chain < chains / 2 && !audition.weights.empty();
            if (isWarm)
                std::copy_n(audition.weights.begin(),
                            audition.hasOwnWeights ? weights.size() : problem.topology.constants().offset,
                            weights.begin());
            engine.store(static_cast<int>(controls.size()), weights);
            const double decay = m_options.weightDecay.value_or(chain % 2 == 0 ? 1e-3 : 0.1);
            controls.push_back({.chain = static_cast<std::uint32_t>(controls.size()),
                                .stream = static_cast<std::uint32_t>(m_random.next()),
                                .stepSize = static_cast<float>(usualStep * (isWarm && chain == 0 ? 0.4 : 1)),
                                .decay = static_cast<float>(decay / static_cast<double>(problem.table->rowCount)),
                                .fold = 0,
                                .variant = variant});
        }
    }
    const auto count = static_cast<std::uint32_t>(steps / auditionRounds);
    for (int round = 0; round < auditionRounds; ++round) {
        if (mustStop())
            return false;
        const double temperature = 0.5 + 0.5 * std::cos(std::numbers::pi * (round + 0.5) / auditionRounds);
        engine.advance(controls, {std::uint64_t{count} * round, count, static_cast<float>(temperature)});
        engine.finish();
    }

    const std::vector<ChainScore> scores = engine.score(controls);
    const std::size_t validationRows = problem.table->foldSize(0, problem.scoredRows);
    for (std::ptrdiff_t first = 0; Audition * audition : auditions) {
        const auto best = std::ranges::min_element(
            scores.begin() + first, scores.begin() + first + chains, {},
            [](const ChainScore& score) { return std::isfinite(score.loss) ? score.foldLoss : HUGE_VALF; });
        audition->energy = std::isfinite(best->loss) ? problem.energy(best->foldLoss, validationRows) : HUGE_VAL;
        audition->weights = engine.load(static_cast<int>(best - scores.begin()));
        audition->weights.resize(problem.topology.weightCount());
        first += chains;
    }
    return true;
}

} // namespace lehr
