#pragma once

#include "core/compute/predictor.h"
#include "core/data/random_sequence.h"
#include "core/optimise/input_space.h"

#include <cmath>
#include <functional>
#include <stop_token>

namespace lehr {

struct Merit {
    double violation = HUGE_VAL; // Of the constraints; 0 if they hold. It counts before the cost.
    double cost = HUGE_VAL;

    auto operator<=>(const Merit&) const = default;
};

struct TriedRow {
    InputValues row;
    Merit merit = {};
};

/// Anneals a population of input rows through a model. Each step predicts all of their moves as one batch.
class InputAnnealer {
public:
    /// Judges a row, with the model's predictions for it, for one of several searches that run side by side.
    using Judge = std::function<Merit(std::size_t search, const InputValues& row, std::span<const double> predicted)>;

    /// The model must outlive it. Throws InputError.
    InputAnnealer(const Model& model, const SearchRequest& request, std::stop_token stop);

    [[nodiscard]] const InputSpace& space() const { return m_space; }
    /// Each search's best row. An effort of 1 takes about a second at most. Some chains begin at `starts`.
    [[nodiscard]] std::vector<TriedRow> run(std::size_t searches, double effort, const std::vector<InputValues>& starts,
                                            const Judge& judge);

private:
    struct Chain {
        std::vector<double> point;
        double energy = HUGE_VAL;
    };

    [[nodiscard]] std::vector<double> propose(std::span<const Chain> family, const Chain& chain, double temperature);
    [[nodiscard]] Predictions predict(const std::vector<InputValues>& rows);

    const Model& m_model;
    InputSpace m_space;
    std::unique_ptr<Predictor> m_predictor;
    std::size_t m_chains = 64; // Of all searches together.
    RandomSequence m_random;
    std::stop_token m_stop;
};

} // namespace lehr
