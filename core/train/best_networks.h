#pragma once

#include "core/model/model.h"

#include <limits>
#include <memory>
#include <vector>

namespace lehr {

constexpr double worstEnergy = std::numeric_limits<double>::infinity();

struct Standing {
    double rank = worstEnergy;   // What networks are compared by: the energy, plus the weight decay's term.
    double energy = worstEnergy; // The loss alone.
};

/// The best finite network so far, for each member of the model to be saved.
class BestNetworks {
public:
    /// Every member of `start` stands until something is offered in its place.
    explicit BestNetworks(Model start);

    [[nodiscard]] int count() const { return static_cast<int>(m_standings.size()); }
    [[nodiscard]] const Standing& standing(int member) const { return m_standings[member]; }
    [[nodiscard]] const Weights& weights(int member) const { return m_model.lead().members[member]; }
    /// The mean over the members.
    [[nodiscard]] double energy() const;

    void replace(int member, Weights weights, const Standing& standing);
    /// Takes other networks in place of all. The members are then those of the first group.
    void adopt(std::vector<NetworkGroup> groups, double energy);
    /// For a new stage, which ranks networks differently: the next finite one wins.
    void forgetRanks();

    /// The same pointer until something is replaced.
    [[nodiscard]] std::shared_ptr<const Model> model();
    /// Rounds any member whose weights are not integers yet, as when a run is stopped early.
    void useFormat(WeightFormat format);

private:
    Model m_model;
    std::vector<Standing> m_standings;
    std::shared_ptr<const Model> m_snapshot;
};

} // namespace lehr
