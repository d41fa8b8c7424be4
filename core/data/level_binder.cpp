#include "core/data/level_binder.h"

#include "core/data/random_sequence.h"
#include "core/expr/graph.h"

#include <cmath>
#include <numbers>

namespace lehr {
namespace {

constexpr int wholeTurn = 256;
constexpr int halfTurn = wholeTurn / 2;

} // namespace

// Saved models depend on every random number that is drawn here.
LevelBinder::LevelBinder(const Encoding& encoding)
    : m_isFourier(encoding.bound.kind == BindKind::Fourier)
    , m_width(encoding.bound.width)
    , m_firstNeuron(encoding.inputWidth() - m_width)
    , m_amplitude(std::sqrt((m_isFourier ? 2.0 : 1.0) / std::max(m_width, 1)))
{
    if (m_width == 0)
        return;
    for (int phase = 0; phase < wholeTurn; ++phase) {
        const double sign = phase < halfTurn ? 1 : -1;
        m_wave[phase] =
            static_cast<float>(m_amplitude * (m_isFourier ? std::cos(std::numbers::pi * phase / halfTurn) : sign));
    }
    for (int input = 0; input < std::ssize(encoding.inputs); ++input) {
        if (encoding.inputs[input].isCategory())
            addTerm(encoding, {input});
    }
    const std::vector<int>& crossed = encoding.bound.crossed;
    for (std::size_t first = 0; first + 1 < crossed.size(); first += 2)
        addTerm(encoding, {crossed[first], crossed[first + 1]});
}

std::vector<LevelBinder::Hash> LevelBinder::levelHashes(std::size_t input) const
{
    RandomSequence random(2 * input);
    const auto draw = [&] { return static_cast<std::uint8_t>(random.below(wholeTurn)); };
    std::vector<Hash> hashes(m_width);
    for (int place = 0; place < m_width; ++place)
        hashes[place] = m_isFourier && place % 2 == 1 ? hashes[place - 1] : Hash{draw(), draw(), draw()};
    return hashes;
}

void LevelBinder::addTerm(const Encoding& encoding, const std::vector<int>& inputs)
{
    const std::uint64_t keySeed = 2 * m_terms.size() + 1;
    std::vector<Factor>& term = m_terms.emplace_back();
    for (const int input : inputs) {
        term.push_back({encoding.firstNeuronOf(input), encoding.inputs[input].levelCount(), levelHashes(input)});
        if (!m_isFourier)
            RandomSequence(keySeed).shuffle(term.back().hashes);
    }
    RandomSequence key(keySeed);
    for (std::size_t place = 0, phase = 0; m_isFourier && place < term.front().hashes.size(); ++place) {
        phase = place % 2 == 0 ? key.below(wholeTurn) : phase + 3 * wholeTurn / 4; // A sine is a cosine, delayed.
        term.front().hashes[place].shift += static_cast<std::uint8_t>(phase);
    }
}

void LevelBinder::bind(float* row, std::size_t stride) const
{
    float* const vector = row + m_firstNeuron * stride;
    for (int place = 0; place < m_width; ++place)
        vector[place * stride] = 0;
    // Whole half turns add up as signs multiply.
    const unsigned kept = m_isFourier ? wholeTurn - 1 : halfTurn;
    for (const std::vector<Factor>& term : m_terms) {
        if (!std::ranges::all_of(term, [&](const Factor& factor) { return row[factor.neuron * stride] > 0; }))
            continue;
        for (int place = 0; place < m_width; ++place) {
            unsigned phase = 0;
            for (const Factor& factor : term) {
                const auto level = static_cast<unsigned>(row[factor.neuron * stride]);
                const Hash hash = factor.hashes[place];
                phase += (hash.low * level + hash.high * (level / wholeTurn) + hash.shift) & kept;
            }
            vector[place * stride] += m_wave[phase % wholeTurn];
        }
    }
}

Tape LevelBinder::tapeOf(const std::vector<Factor>& term, int place) const
{
    Graph graph;
    const auto times = [&](Graph::Node node, double factor) { return graph.multiply(node, graph.constant(factor)); };
    const auto fraction = [&](Graph::Node turns) { return graph.subtract(turns, graph.apply(Op::Floor, turns)); };
    Graph::Node phase = graph.constant(0);
    Graph::Node value = graph.constant(m_amplitude);
    for (int index = 0; index < std::ssize(term); ++index) {
        const Graph::Node level = graph.variable(index);
        const Hash hash = term[index].hashes[place];
        const Graph::Node wraps =
            term[index].levels < wholeTurn ? graph.constant(0) : graph.apply(Op::Floor, times(level, 1.0 / wholeTurn));
        // The remainder keeps every product below 2^24, which a float holds exactly.
        const Graph::Node low = graph.subtract(level, times(wraps, wholeTurn));
        const Graph::Node own =
            graph.add(graph.add(times(low, hash.low), times(wraps, hash.high)), graph.constant(hash.shift));
        const Graph::Node isPositive =
            graph.apply(Op::Less, fraction(times(own, 1.0 / wholeTurn)), graph.constant(0.5));
        phase = graph.add(phase, own);
        if (!m_isFourier)
            value = graph.multiply(value, graph.subtract(times(isPositive, 2), graph.constant(1)));
        value = graph.multiply(value, graph.apply(Op::Sign, level));
    }
    if (m_isFourier)
        value = graph.multiply(
            value, graph.apply(Op::Cos, times(fraction(times(phase, 1.0 / wholeTurn)), 2 * std::numbers::pi)));
    return graph.tape(value);
}

std::vector<LevelBinder::Term> LevelBinder::terms() const
{
    std::vector<Term> list;
    for (const std::vector<Factor>& factors : m_terms) {
        Term& term = list.emplace_back();
        for (const Factor& factor : factors)
            term.neurons.push_back(factor.neuron);
        for (int place = 0; place < m_width; ++place)
            term.tapes.push_back(tapeOf(factors, place));
    }
    return list;
}

} // namespace lehr
