#pragma once

#include "core/model/model.h"

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace lehr {

class QuenchEngine;

// A guided move follows the gradient's running mean, divided by the root of its running mean square.
constexpr float gradientMeanMemory = 0.98F;
constexpr float gradientSquareMemory = 0.98F;
constexpr float gradientSquareFloor = 1e-24F;

// No slope counts for more than this many times that root, or one wild batch would freeze a weight for thousands of
// steps.
constexpr float gradientSpikeLimit = 5;

// An embedding's number moves only when a row of its level comes up, by the slope over its root mean square in such
// visits. The step grows with the root of the steps between two visits, up to a limit.
constexpr float embeddingVisitMemory = 50;
constexpr float embeddingGainLimit = 4;

/// A chain's own settings. Kernels read it as it is.
struct ChainControl {
    std::uint32_t chain = 0;
    std::uint32_t stream = 0;   // Keys its random numbers and its batches.
    float stepSize = 0;         // At temperature 1.
    float decay = 0;            // The energy gains this times the sum of the squared weights.
    std::int32_t fold = noFold; // Rows that it is validated on and does not learn from.
    std::uint32_t variant = 0;  // Which of the problem's variants it has, if there are any.

    bool operator==(const ChainControl&) const = default;
};

struct Steps {
    std::uint64_t first = 0; // Counted from the start of the run.
    std::uint32_t count = 0;
    float temperature = 0;
    float noise = 0;            // The width of the thermal noise, relative to the step.
    bool endsWithScores = true; // For a Population. Without them a chain's loss is infinite.
};

/// Losses are sums over the scored rows, or the largest for Loss::Max. Infinite if anything overflowed.
struct ChainScore {
    float loss = std::numeric_limits<float>::infinity();
    float foldLoss = std::numeric_limits<float>::infinity();
    float squaredWeights = 0;
};

struct Clone {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

/// Where the classic scheme stands. Kernels read it as it is.
struct SearchState {
    float loss = std::numeric_limits<float>::infinity();
    float temperature = 1;
    std::uint32_t passes = 0;
    std::uint32_t rounds = 0;
};

struct SearchRules {
    std::uint32_t stream = 0;
    std::uint32_t candidates = 1; // A round.
    float range = 1;
    float startTemperature = 1;
    float stopTemperature = 0;
    float cooling = 1;
    std::uint32_t passLimit = std::numeric_limits<std::uint32_t>::max();
};

/// One problem, set up on one device. Calls may return before their work is done; results wait for it.
/// A chain's state is three arrays in Topology's order: its weights, and two that belong to the kind of move.
/// A failure throws std::runtime_error.
class Engine {
public:
    virtual ~Engine() = default;

    /// How many chains or candidates take about as long as one.
    [[nodiscard]] virtual int width() const = 0;

    /// Makes room for chains 0 to count - 1, and forgets the earlier ones.
    virtual void reserve(int count) = 0;
    /// Weights alone are taken as a fresh chain.
    virtual void store(int chain, std::span<const float> state) = 0;
    [[nodiscard]] virtual std::vector<float> load(int chain) = 0;
    /// No chain may be both a source and a target.
    virtual void clone(std::span<const Clone> clones) = 0;
    virtual void finish() = 0;

    /// Tells it that the run relies on it, so that building faster kernels for it may pay.
    virtual void expectWork() {}

    /// As the kind of engine that its problem calls for.
    template <typename Kind>
    [[nodiscard]] Kind& as()
    {
        return dynamic_cast<Kind&>(*this);
    }
};

/// The engine of a problem that has a table and moves. The classic scheme's best network is chain 0.
class PopulationEngine : public Engine {
public:
    // Not for MoveKind::Classic.
    virtual void advance(std::span<const ChainControl> chains, const Steps& steps) = 0;
    [[nodiscard]] virtual std::vector<ChainScore> score(std::span<const ChainControl> chains) = 0;

    /// Null if the host is to take the quench, as it does until the device's program for that is built.
    [[nodiscard]] virtual QuenchEngine* quenchEngine() { return nullptr; }

    // Only for MoveKind::Classic. A round scores all its candidates, in one call or several, and then selects.
    virtual void beginSearch(const SearchState& state, const SearchRules& rules) = 0;
    virtual void scoreCandidates(std::uint32_t first, std::uint32_t end) = 0;
    virtual void selectCandidate() = 0;
    [[nodiscard]] virtual SearchState searchState() = 0;
};

} // namespace lehr
