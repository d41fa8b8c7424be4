#pragma once

#include "core/train/method.h"

#include <memory>
#include <optional>

namespace lehr {

/// Above this validation energy the noise rules, and a quench gains nothing on new rows.
constexpr double nearlyNoiseless = 5e-3;

/// Throws InputError if Levenberg-Marquardt cannot take this problem, or would need too much memory.
void requireLeastSquares(const Problem& problem);

/// Whether an annealing run with these options might end its passes with a quench.
[[nodiscard]] bool mayQuench(const Problem& problem, const TrainingOptions& options);

/// Whether this run does, if a quench may take this much work: multiply-adds of one compute unit, as in QuenchCosts.
[[nodiscard]] bool isQuenchWorthwhile(RunContext& run, double work);

struct QuenchPlan {
    double work = HUGE_VAL;
    double budgetEnd = 1;     // The part of the run's budget by which it must be over.
    bool fillsBudget = false; // Then it goes on until `budgetEnd`, and `work` is only an estimate.
    /// For each member, a network that gets a chance to overtake the best one. May be empty.
    std::vector<std::vector<float>> rivals = {};
};

/// Second-order steps on each of the best networks.
[[nodiscard]] std::unique_ptr<Method> makeQuench(RunContext& run, QuenchPlan plan);

/// The lm trainer: Levenberg-Marquardt on each of them, until no step helps.
[[nodiscard]] std::unique_ptr<Method> makeLeastSquares(RunContext& run);

/// If the search for the decay found hardly any noise, quenches its network with next to no decay. If that helps on the
/// network's fold, and clearly beats the rival's energy there, the run goes on in the same way.
[[nodiscard]] std::unique_ptr<Method> makeQuenchTrial(RunContext& run, double rivalEnergy);

} // namespace lehr
