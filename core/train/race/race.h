#pragma once

#include "core/train/plan.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lehr {

/// With fewer training rows, validation could not tell recipes apart.
constexpr std::size_t fewestRacedRows = 50;

struct RaceResult {
    std::string sentence;
    std::vector<RecipeScore> recipes;
    std::optional<Metrics> validation;
    OutOfFold outOfFold;
};

/// Directs an automatic run. Each recipe gets a short heat, the best get longer finals on every fold, and the model is
/// the mean of the candidates that validate best together.
class Race {
public:
    virtual ~Race() = default;

    /// Nothing once the race is over.
    [[nodiscard]] virtual std::optional<Stage> nextStage(RunContext& run) = 0;
    /// Leaves the model in RunContext::best, however far the race has come.
    [[nodiscard]] virtual RaceResult conclude(RunContext& run) = 0;
};

/// `plain` is the problem of one plain network on the dataset, which must outlive the race. With `start`, a model from
/// an earlier race, it only trains that model's networks on. Null if the rows have no folds to validate on.
[[nodiscard]] std::shared_ptr<Race> makeRace(const Dataset& dataset, const NetworkDesign& design, const Problem& plain,
                                             const Model* start);

} // namespace lehr
