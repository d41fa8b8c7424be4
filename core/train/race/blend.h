#pragma once

#include "core/model/energy_units.h"
#include "core/train/race/fold_pass.h"
#include "core/train/race/validation.h"

#include <vector>

namespace lehr {

/// A race's candidates, and the picks among them whose mean is the model so far.
class Blend {
public:
    /// The dataset must outlive it.
    Blend(const Dataset& dataset, const Problem& problem);

    /// How many folds can validate.
    [[nodiscard]] int usableFolds() const { return m_validation.folds(); }
    /// The best first.
    [[nodiscard]] const std::vector<Candidate>& picks() const { return m_picks; }
    /// The networks in each pick.
    [[nodiscard]] int folds() const { return m_folds; }
    /// That of the picks' mean.
    [[nodiscard]] double validationEnergy() const { return m_energy; }
    /// That of the best pick, on the first fold alone.
    [[nodiscard]] double firstFoldEnergy() const { return m_validation.energyOf({&m_picks.front()}, 1); }
    /// On the folds that all candidates have. Null if the recipe has none.
    [[nodiscard]] const Candidate* bestOf(std::size_t recipe) const;
    /// That candidate's, as in RecipeScore.
    [[nodiscard]] double validationErrorOf(const Candidate& candidate) const;

    /// Takes a pass's checkpoints as candidates, and picks again. Only candidates with the most folds can be picked.
    void add(std::size_t recipe, PassResult result);
    /// Takes an earlier model's networks as the picks, with a recipe for each group. False if the rows no longer have
    /// the folds that they were validated on.
    bool takeOver(const Model& model);
    void keepFirst(std::size_t picks) { m_picks.resize(picks); }
    /// Takes the checkpoints of a pass whose entrants were a recipe's picks, in their places.
    void replacePicks(std::size_t recipe, PassResult result, bool wereValidated);

    /// Makes the picks the run's model.
    void show(RunContext& run) const;
    /// Calibrates the picks' probabilities. Nothing if they were never validated.
    std::optional<Validation::Verdict> finish();
    /// The picks, as they were when they last had folds.
    [[nodiscard]] const std::vector<Candidate>& validated() const { return m_validated; }

private:
    EnergyUnits m_units;
    Validation m_validation;
    std::vector<Candidate> m_candidates;
    int m_folds = 0;
    int m_commonFolds = foldCount;
    std::vector<Candidate> m_picks;
    std::vector<Candidate> m_validated; // The picks, as they were when they last had folds.
    double m_energy = notMeasured;
};

} // namespace lehr
