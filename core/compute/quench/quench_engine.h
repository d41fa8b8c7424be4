#pragma once

#include "core/compute/engine.h"
#include "core/compute/problem.h"

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

// The quench takes second-order steps on one network. A weight's slope for a row is an input times a delta, and both
// kinds of step work in the eigenbases of each layer's inputs and deltas. There the curvature is nearly diagonal, so
// floats can hold it, and its diagonal alone is a fair guide. Vectors in those bases keep Topology's order.
namespace lehr {

class Eigenbases;

/// Levenberg-Marquardt repeats its solve this often with the errors that the step so far leaves, which bends the step
/// along a curved valley.
constexpr int stepCorrections = 2;
/// The rows from which the bases are found.
constexpr std::size_t basisRows = 4096;

struct QuenchScore {
    double cost = HUGE_VAL;       // The loss that steps minimise, summed over the measured rows outside the fold.
    double energy = HUGE_VAL;     // As a chain's: over the scored rows outside the fold.
    double foldEnergy = HUGE_VAL; // Over the scored rows inside it.
};

struct QuenchTrial {
    std::vector<float> weights;
    QuenchScore score;
};

/// Where a step starts from.
struct QuenchStart {
    std::span<const float> weights;
    const Eigenbases& bases;
    int fold = noFold;
};

/// Whose deltas are meant: those of each output by itself, or those of the loss.
enum class Deltas { OfOutputs, OfLoss };

/// Trial i solves (J'J + D) step = -J'errors - decaySlopes. With d the diagonal of J'J and m its mean, D is
/// decay + factors[i] * sqrt(m * (d + m / 1e6)). That lies between a plain damping and Marquardt's, which would let the
/// flattest directions run wild.
struct DampedSteps {
    std::vector<float> factors;

    float decay = 0;
    std::vector<float> decaySlopes;
};

/// One step of Adam in the eigenbases. Kernels read it as it is.
struct FactoredRule {
    float rate = 0;
    float perRow = 1;
    float decay = 0; // Per row.
    float meanMemory = 0.95F;
    float squareMemory = 0.99F;
    float limit = 2; // On the ratio of the mean slope to its root mean square.
};

/// Times are in multiply-adds of one compute unit in the guided kernel: a measure that does not read the clock.
struct QuenchCosts {
    double iteration = HUGE_VAL; // Of tryDampings(). Infinite if the full matrix does not fit.
    double step = HUGE_VAL;      // Of descend().
    int dampings = 1;
    std::size_t batchRows = 1;
};

/// The arithmetic of both kinds of step, on one device. A failure throws std::runtime_error.
class QuenchEngine {
public:
    virtual ~QuenchEngine() = default;

    [[nodiscard]] virtual QuenchCosts costs() const = 0;

    /// Over the scored rows.
    [[nodiscard]] virtual QuenchScore measure(std::span<const float> weights, int fold) = 0;

    /// For each basis in turn, the matrix of its lines' products, summed over the first basisRows rows.
    [[nodiscard]] virtual std::vector<float> moments(const QuenchStart& start, Deltas deltas) = 0;

    /// The start, and then each damping's step before and after each correction, measured over all rows. For Loss::Max
    /// the cost weights the worst rows most, and more with each call. Nothing after a stop request.
    [[nodiscard]] virtual std::vector<QuenchTrial> tryDampings(const QuenchStart& start, const DampedSteps& steps,
                                                               const std::stop_token& stop) = 0;

    /// Takes a step for each rule, on consecutive batches from `firstRow`, and gives the weights. `state` has three
    /// arrays: the slope's running mean, its running mean square, and the slope of the weight decay.
    [[nodiscard]] virtual std::vector<float> descend(const QuenchStart& start, std::size_t firstRow,
                                                     std::span<const FactoredRule> rules,
                                                     std::vector<float>& state) = 0;
};

/// On all of the host's cores.
[[nodiscard]] std::unique_ptr<QuenchEngine> makeHostQuenchEngine(const Problem& problem);

/// What Levenberg-Marquardt needs there.
[[nodiscard]] double hostMatrixBytes(const Topology& topology);
constexpr double mostMatrixBytes = 2e9;

[[nodiscard]] inline bool isLeastSquares(const Problem& problem)
{
    return (problem.loss == Loss::Mse || problem.loss == Loss::Max) && !problem.topology.softmax;
}

} // namespace lehr
