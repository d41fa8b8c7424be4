#include "core/compute/host/host_engine.h"

#include "core/compute/host/blind_chain.h"
#include "core/compute/host/block_loss.h"
#include "core/compute/host/flush_denormals.h"
#include "core/compute/host/wide_loops.h"
#include "core/compute/random.h"
#include "core/compute/weight_layout.h"
#include "core/compute/worker_threads.h"
#include "core/model/monotonic.h"

#include <atomic>

namespace lehr {
namespace {

class HostEngine final : public PopulationEngine {
public:
    HostEngine(const Problem& problem, int threadCount)
        : m_problem(problem)
        , m_weightCount(problem.topology.weightCount())
        , m_positions(WeightLayout(problem.topology).positions)
        , m_decayMask(Eigen::ArrayXf::Map(problem.decayFactors().data(), m_weightCount))
        , m_signs(parameterSigns(problem.topology))
        , m_sites(blind::visitSites(problem.topology))
        , m_passes(threadCount)
    {
        for (std::vector<BatchPass>& own : m_passes) {
            while (own.size() < std::max<std::size_t>(problem.variants.size(), 1))
                own.emplace_back(problem.variantTopology(own.size()));
        }
    }

    [[nodiscard]] int width() const override { return static_cast<int>(m_passes.size()); }

    void reserve(int count) override { m_chains.assign(count, {}); }

    void store(int chain, std::span<const float> state) override
    {
        m_chains[chain].assign(state.begin(), state.end());
        m_chains[chain].resize(3 * m_weightCount);
    }

    [[nodiscard]] std::vector<float> load(int chain) override { return m_chains[chain]; }

    void clone(std::span<const Clone> clones) override
    {
        for (const Clone& clone : clones)
            m_chains[clone.to] = m_chains[clone.from];
    }

    void finish() override {}

    void advance(std::span<const ChainControl> chains, const Steps& steps) override
    {
        forEach(chains.size(), [&](std::span<BatchPass> passes, std::size_t index) {
            BatchPass& pass = passes[chains[index].variant];
            if (m_problem.moves == MoveKind::Blind)
                moveBlind(m_problem, m_sites, pass, m_chains[chains[index].chain], chains[index], steps);
            else
                moveGuided(pass, chains[index], steps);
        });
    }

    [[nodiscard]] std::vector<ChainScore> score(std::span<const ChainControl> chains) override
    {
        std::vector<ChainScore> scores(chains.size());
        forEach(chains.size(), [&](std::span<BatchPass> passes, std::size_t index) {
            BatchPass& pass = passes[chains[index].variant];
            scores[index] = scoreWeights(pass, m_chains[chains[index].chain], chains[index].fold);
        });
        return scores;
    }

    void beginSearch(const SearchState& state, const SearchRules& rules) override
    {
        m_search = state;
        m_rules = rules;
        m_candidateLosses.resize(rules.candidates);
    }

    void scoreCandidates(std::uint32_t first, std::uint32_t end) override
    {
        forEach(end - first, [&](std::span<BatchPass> passes, std::size_t index) {
            m_candidateLosses[first + index] = scoreWeights(passes.front(), candidate(first + index), noFold).loss;
        });
    }

    void selectCandidate() override
    {
        if (m_search.passes >= m_rules.passLimit)
            return;
        if (const auto best = std::ranges::min_element(m_candidateLosses); *best < m_search.loss) {
            store(0, candidate(best - m_candidateLosses.begin()));
            m_search.loss = *best;
            m_search.temperature *= m_rules.cooling * m_rules.cooling;
        }
        m_search.temperature /= m_rules.cooling;
        if (m_search.temperature < m_rules.stopTemperature) {
            m_search.temperature = m_rules.startTemperature;
            ++m_search.passes;
        }
        ++m_search.rounds;
    }

    [[nodiscard]] SearchState searchState() override { return m_search; }

private:
    void forEach(std::size_t count, const std::function<void(std::span<BatchPass>, std::size_t)>& job)
    {
        std::atomic<std::size_t> next = 0;
        m_threads.run(static_cast<int>(std::min(count, m_passes.size())), [&](int thread) {
            [[maybe_unused]] const FlushDenormals flush;
            for (std::size_t index = next++; index < count; index = next++)
                job(m_passes[thread], index);
        });
    }

    [[nodiscard]] Eigen::ArrayXf noise(std::uint32_t key) const
    {
        Eigen::ArrayXf values(m_weightCount);
        for (std::size_t i = 0; i < m_weightCount; ++i)
            values[i] = centred(key, m_positions[i]);
        return values;
    }

    void moveGuided(BatchPass& pass, const ChainControl& control, const Steps& steps)
    {
        const std::span<float> state = m_chains[control.chain];
        std::vector<float> gradient(m_weightCount);
        const std::size_t batch = m_problem.rowsPerStep();
        const std::size_t rowCount = m_problem.table->rowCount;

        for (std::uint64_t step = steps.first; step < steps.first + steps.count; ++step) {
            const TableRows rows(m_problem, batch == rowCount ? 0 : (control.stream + step * batch) % rowCount, batch);
            Block slopes =
                blockLossSlopes(m_problem, pass.forward(state, rows.inputs, true), rows.targets, rows.weights);
            if (control.fold != noFold)
                slopes.colwise() *= (rows.folds != static_cast<float>(control.fold)).cast<float>();
            pass.backward(state, slopes);
            pass.gradient(rows.inputs, gradient);
            moveEmbeddings(pass, rows, control, steps.temperature);
            takeGuidedStep(state, m_problem.topology.embeddings().offset,
                           {.gradient = gradient.data(),
                            .decayMask = m_decayMask.data(),
                            .positions = m_positions.data(),
                            .perRow = 1 / static_cast<float>(batch),
                            .decay = control.decay,
                            .size = control.stepSize * steps.temperature,
                            .noise = steps.noise,
                            .key = hash(control.stream, static_cast<std::uint32_t>(step))});
            std::ranges::transform(m_signs, state, state.begin(),
                                   [](float sign, float weight) { return sign * weight < 0 ? 0 : weight; });
        }
    }

    /// As in kernels/input_stage.cl.
    void moveEmbeddings(const BatchPass& pass, const TableRows& rows, const ChainControl& control, float temperature)
    {
        const InputStage& stage = m_problem.topology.stage;
        const ParameterBlock numbers = m_problem.topology.embeddings();
        float* const weights = m_chains[control.chain].data();
        Eigen::Index line = m_problem.topology.fanIn(0) - stage.embeddedCount();
        for (std::size_t firstLevel = 0; const auto& [input, levels] : stage.embeddings) {
            for (Eigen::Index row = 0; row < rows.inputs.rows(); ++row) {
                const auto level = static_cast<std::size_t>(rows.inputs(row, input));
                if (level == 0 || rows.folds[row] == static_cast<float>(control.fold))
                    continue;
                for (int number = 0; number < stage.embeddingWidth; ++number) {
                    const std::size_t at = numbers.at(firstLevel + level - 1, number);
                    const float rarity = m_decayMask[static_cast<Eigen::Index>(at)];
                    const float slope =
                        pass.inputDeltas()(row, line + number) + 2 * control.decay * rarity * weights[at];
                    float& visits = weights[m_weightCount + at];
                    float& meanSquare = weights[2 * m_weightCount + at];
                    visits = std::min(visits + 1, embeddingVisitMemory);
                    meanSquare += (slope * slope - meanSquare) / visits;
                    const float gain =
                        std::min(std::sqrt(rarity / static_cast<float>(m_problem.batchRows)), embeddingGainLimit);
                    weights[at] -=
                        control.stepSize * temperature * gain * slope / std::sqrt(meanSquare + gradientSquareFloor);
                }
            }
            firstLevel += levels;
            line += stage.embeddingWidth;
        }
    }

    [[nodiscard]] ChainScore scoreWeights(BatchPass& pass, std::span<const float> weights, int fold) const
    {
        constexpr std::size_t blockRows = 128;
        const Eigen::Map<const Eigen::ArrayXf> values(weights.data(), m_weightCount);
        ChainScore score{.loss = 0, .foldLoss = 0, .squaredWeights = (m_decayMask.sign() * values.square()).sum()};
        for (std::size_t first = 0; first < m_problem.scoredRows; first += blockRows) {
            const TableRows rows(m_problem, first, std::min(blockRows, m_problem.scoredRows - first));
            const Eigen::ArrayXf losses =
                blockLosses(m_problem, pass.forward(weights, rows.inputs), rows.targets, rows.weights);
            const auto isInFold = rows.folds == static_cast<float>(fold);
            score.loss = combineLosses(m_problem, score.loss, isInFold.select(0, losses));
            score.foldLoss = combineLosses(m_problem, score.foldLoss, isInFold.select(losses, 0));
        }
        return score;
    }

    [[nodiscard]] std::vector<float> candidate(std::size_t number) const
    {
        const std::uint32_t key = hash(hash(m_rules.stream, m_search.rounds), static_cast<std::uint32_t>(number));
        const float span = 2 * m_rules.range;
        std::vector<float> weights(m_chains[0].begin(), m_chains[0].begin() + m_weightCount);
        Eigen::Map<Eigen::ArrayXf> moved(weights.data(), m_weightCount);
        moved += m_search.temperature * span * noise(key);
        moved -= span * (moved / span).rint();
        return weights;
    }

    Problem m_problem;
    std::size_t m_weightCount;
    std::vector<std::uint32_t> m_positions;
    Eigen::ArrayXf m_decayMask;
    std::vector<float> m_signs;
    std::vector<blind::VisitSite> m_sites;
    std::vector<std::vector<BatchPass>> m_passes; // [thread][variant]
    WorkerThreads m_threads;
    std::vector<std::vector<float>> m_chains;

    SearchState m_search;
    SearchRules m_rules;
    std::vector<float> m_candidateLosses;
};

} // namespace

std::unique_ptr<PopulationEngine> makeHostEngine(const Problem& problem, int threadCount)
{
    return std::make_unique<HostEngine>(problem, threadCount);
}

} // namespace lehr
