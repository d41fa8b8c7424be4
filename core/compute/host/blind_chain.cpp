#include "core/compute/host/blind_chain.h"

#include "core/compute/host/block_loss.h"
#include "core/compute/random.h"

namespace lehr {
namespace {

/// One visit to one unit. Its weights are numbered from 0, with the bias last.
class Visit {
public:
    Visit(const Problem& problem, const blind::VisitSite& site, BatchPass& pass, const TableRows& rows,
          std::span<float> state, const ChainControl& control)
        : m_problem(problem)
        , m_site(site)
        , m_pass(pass)
        , m_rows(rows)
        , m_inputs(pass.inputsOf(site.layer, rows.inputs))
        , m_state(state)
        , m_count(state.size() / 3)
        , m_firstWeight(problem.topology.weights(site.layer).at(site.unit))
        , m_bias(problem.topology.biases(site.layer).at(site.unit))
        , m_control(control)
    {
    }

    void run(std::uint32_t visitKey, float temperature)
    {
        float current = energyWith(weights());
        for (std::uint32_t turn = 1; turn < blind::visitTurns - 1; ++turn) {
            const std::uint32_t key = hash(visitKey, turn);
            const bool isWide = (key & 1) != 0;
            const bool movesAll = isWide && m_problem.largestInteger == 0;
            const std::uint32_t chosen = hash(key, 0) % (m_site.fanIn + 1);
            const std::uint32_t partner = isWide ? hash(key, 1) % (m_site.fanIn + 1) : chosen;
            const Eigen::VectorXf trial = propose(key, movesAll, chosen, partner);

            const float energy = energyWith(trial);
            const float allowance = -temperature / static_cast<float>(m_count) * std::log(0.5F - centred(key, 2));
            const bool isAccepted = energy <= current * (1 + allowance);
            if (isAccepted) {
                current = energy;
                for (std::uint32_t i = 0; i <= m_site.fanIn; ++i)
                    m_state[indexOf(i)] = trial[i];
            }
            if (movesAll || !isWide) {
                float& reach = movesAll ? unitReach() : m_state[m_count + indexOf(chosen)];
                reach = std::clamp(reach + (isAccepted ? blind::reachGain : -blind::reachLoss), blind::smallestReach,
                                   movesAll ? 0 : blind::largestReach);
            }
        }
        energyWith(weights());
    }

private:
    [[nodiscard]] std::size_t indexOf(std::uint32_t i) const { return i < m_site.fanIn ? m_firstWeight + i : m_bias; }
    [[nodiscard]] float& unitReach() const { return m_state[2 * m_count + m_bias]; }

    [[nodiscard]] Eigen::VectorXf weights() const
    {
        Eigen::VectorXf values(m_site.fanIn + 1);
        for (std::uint32_t i = 0; i <= m_site.fanIn; ++i)
            values[i] = m_state[indexOf(i)];
        return values;
    }

    [[nodiscard]] float moved(std::uint32_t i, std::uint32_t key, bool movesAll) const
    {
        const float weight = m_state[indexOf(i)];
        const float reach =
            m_control.stepSize * std::exp2(m_state[m_count + indexOf(i)] + (movesAll ? unitReach() : 0));
        const float grid = i < m_site.fanIn ? m_state[2 * m_count + indexOf(i)] : 0;
        const float draw = centred(key, 3 + i);
        if (grid == 0)
            return weight + 2 * reach * draw;
        const float change = std::copysign(std::max(std::rint(2 * reach * std::abs(draw) / grid), 1.0F), draw);
        const auto largest = static_cast<float>(m_problem.largestInteger);
        return std::clamp(std::rint(weight / grid) + change, -largest, largest) * grid;
    }

    [[nodiscard]] Eigen::VectorXf propose(std::uint32_t key, bool movesAll, std::uint32_t chosen,
                                          std::uint32_t partner) const
    {
        Eigen::VectorXf trial = weights();
        float meanEffect = 0;
        for (std::uint32_t i = 0; i <= m_site.fanIn; ++i) {
            if (!movesAll && i != chosen && i != partner)
                continue;
            trial[i] = moved(i, key, movesAll);
            if (!movesAll && i < m_site.fanIn)
                meanEffect += (trial[i] - m_state[indexOf(i)]) * m_inputs.col(i).head(blind::meanRows).mean();
        }
        trial[m_site.fanIn] -= meanEffect;
        return trial;
    }

    /// The summed loss, with this unit's part of the weight decay.
    float energyWith(const Eigen::VectorXf& trial)
    {
        const auto incoming = trial.head(m_site.fanIn);
        m_sums.resize(m_inputs.rows(), 1);
        m_sums.matrix().col(0).noalias() = m_inputs.matrix() * incoming;
        m_sums += trial[m_site.fanIn];
        const Block& outputs = m_pass.forwardWithUnit(m_state, m_site.layer, m_site.unit, m_sums);
        const float loss = combineLosses(
            m_problem, 0, blockLosses(m_problem, outputs, m_rows.targets, m_rows.weights).head(m_problem.scoredRows));
        const float decay =
            m_problem.loss == Loss::Max ? 0 : m_control.decay * static_cast<float>(m_problem.scoredRows);
        return loss + decay * incoming.squaredNorm();
    }

    const Problem& m_problem;
    const blind::VisitSite& m_site;
    BatchPass& m_pass;
    const TableRows& m_rows;
    BlockView m_inputs;
    std::span<float> m_state;
    std::size_t m_count;
    std::size_t m_firstWeight;
    std::size_t m_bias;
    const ChainControl& m_control;
    Block m_sums;
};

} // namespace

void moveBlind(const Problem& problem, std::span<const blind::VisitSite> sites, BatchPass& pass, std::span<float> state,
               const ChainControl& control, const Steps& steps)
{
    const TableRows rows(problem, 0, std::max<std::size_t>(problem.scoredRows, blind::meanRows));
    pass.forward(state, rows.inputs);
    for (std::uint64_t step = steps.first; step < steps.first + steps.count; ++step) {
        const std::uint32_t key = hash(control.stream, static_cast<std::uint32_t>(step));
        Visit(problem, sites[key % sites.size()], pass, rows, state, control).run(key, steps.temperature);
    }
}

} // namespace lehr
