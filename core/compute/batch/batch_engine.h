#pragma once

#include "core/compute/engine.h"
#include "core/compute/problem.h"

#include <memory>
#include <stdexcept>

namespace lehr {

constexpr float adamSquareMemory = 0.999F;

/// A batch is dealt out to devices in this many slices. A slice is the wave by which their speed is told.
constexpr int batchSlices = 16;

/// Consecutive places in the epoch's order.
struct Batch {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// One step of the optimiser, along g = perRow * (the summed gradient) + 2 * l2 * w + l1 * sign(w). Biases have no
/// penalty. Kernels read it as it is.
struct StepRule {
    float rate = 0; // For Adam, with the correction of its running means' bias folded in.
    float momentum = 0;
    float floor = 1e-8F; // What Adam adds to the root of the mean square.
    float perRow = 1;
    float l1 = 0;
    float l2 = 0;
};

/// Sums over rows.
struct Tally {
    double rows = 0;
    double loss = 0;
    double right = 0; // Only meaningful for classes.

    Tally& operator+=(const Tally& other)
    {
        rows += other.rows;
        loss += other.loss;
        right += other.right;
        return *this;
    }
};

/// The engine of a Problem that has a BatchJob. Chain 0 learns, and its other two arrays are the optimiser's; further
/// chains hold copies.
class BatchEngine : public Engine {
public:
    [[nodiscard]] int width() const final { return 1; }

    /// The first array of load(), for less.
    [[nodiscard]] virtual std::vector<float> weights(int chain) = 0;

    /// The table's rows as the next batches take them. At first they are in turn.
    virtual void setOrder(std::span<const std::uint32_t> rows) = 0;
    virtual void learn(Batch batch, const StepRule& rule) = 0;

    /// learn() in two halves, for devices that share a batch. The gradient is a sum over rows, in Topology's order.
    [[nodiscard]] virtual std::vector<float> gradient(Batch batch) = 0;
    virtual void step(std::span<const float> gradient, const StepRule& rule) = 0;

    /// Of the batches since the last call, each as it was before its step.
    [[nodiscard]] virtual Tally takeTally() = 0;
    /// Of the job's sample. Only straight after takeTally().
    [[nodiscard]] virtual Tally measure() = 0;
};

/// On the calling thread alone.
[[nodiscard]] std::unique_ptr<BatchEngine> makeHostBatchEngine(const Problem& problem);

} // namespace lehr
