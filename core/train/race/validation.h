#pragma once

#include "core/compute/problem.h"
#include "core/compute/worker_threads.h"
#include "core/model/prediction.h"
#include "core/model/run.h"

#include <vector>

namespace lehr {

/// One recipe at one weight decay, trained once for each of the first few folds.
struct Candidate {
    std::size_t recipe = 0;
    NetworkGroup networks;
    double energy = 0;         // On the rows that they learnt from.
    double stepFactor = 1;     // As in Entrant.
    std::vector<float> misses; // From Validation::findMisses().

    [[nodiscard]] int folds() const { return static_cast<int>(networks.members.size()); }
    [[nodiscard]] double decay() const { return networks.upbringings.front().weightDecay; }
};

/// Judges candidates, alone and averaged, on rows that their networks did not learn from. Of a large table it takes a
/// sample.
class Validation {
public:
    /// The dataset must outlive it.
    Validation(const Dataset& dataset, const Problem& problem);

    /// How many folds, from the first on, have rows and leave some to learn from.
    [[nodiscard]] int folds() const { return static_cast<int>(m_tables.size()); }

    void findMisses(Candidate& candidate);
    /// Of the mean of these candidates, on the first so many folds.
    [[nodiscard]] double energyOf(const std::vector<const Candidate*>& blend, int folds) const;
    /// The best candidate, and then each that most improves the mean of those before it, for as long as one does.
    [[nodiscard]] std::vector<const Candidate*> bestBlend(const std::vector<Candidate>& candidates, int folds) const;

    struct Verdict {
        double sharpening = 1; // The factor on the softmax's inputs that makes the probabilities most truthful.
        OutOfFold outOfFold;   // With that factor.
        Metrics metrics;
    };
    [[nodiscard]] Verdict judge(const std::vector<Candidate>& blend);

private:
    /// [row][output], before any softmax, with the folds' rows in turn.
    [[nodiscard]] std::vector<float> outputsOf(const NetworkGroup& networks);
    [[nodiscard]] double energyOfSum(std::span<const float> misses, std::size_t count) const;
    [[nodiscard]] std::vector<double> meanOf(const std::vector<std::vector<float>>& outputs, double sharpening) const;
    [[nodiscard]] double findSharpening(const std::vector<std::vector<float>>& outputs) const;
    [[nodiscard]] std::size_t missWidth() const { return m_loss == Loss::CrossEntropy ? 1 : m_width; }
    [[nodiscard]] const float* targetsOf(std::size_t row) const
    {
        return &m_dataset.training.targets[m_rows[row] * m_width];
    }

    const Dataset& m_dataset;
    Loss m_loss;
    bool m_softmax;
    std::size_t m_width;
    std::vector<RowTable> m_tables;     // One a fold.
    std::vector<std::size_t> m_rows;    // Their rows in turn, as places among the training rows.
    std::vector<std::size_t> m_ends{0}; // How many rows the first so many folds have.
    std::vector<float> m_weights;       // For each miss.
    WorkerThreads m_threads;
};

} // namespace lehr
