#include "core/train/error_goal.h"

#include "core/compute/scoring.h"
#include "core/data/transform.h"

#include <algorithm>

namespace lehr {

ErrorGoal::ErrorGoal(const Dataset& dataset, Loss loss, std::optional<double> goal)
    : m_dataset(dataset)
    , m_loss(loss)
    , m_goal(goal)
{
    const std::vector<Feature>& targets = dataset.encoding.targets;
    if (goal && loss == Loss::Mse && dataset.encoding.task == Task::Regression
        && std::ranges::all_of(targets, isLinear)) {
        const double energy = *goal / std::ranges::min(targets, {}, &Feature::scale).scale;
        m_nextEnergy = 1.05 * energy * energy;
    }
}

double ErrorGoal::errorOf(const Model& model) const
{
    const Metrics metrics = score(model, m_dataset).training;
    if (m_dataset.encoding.task == Task::Classification)
        return 1 - metrics.accuracy;
    return m_loss == Loss::Max ? metrics.overall.maxError : metrics.overall.rmse;
}

bool ErrorGoal::isReached(BestNetworks& best)
{
    // The mean of several networks is better than they are, by an amount that their energies do not show.
    const double energy = best.energy() / best.count();
    if (!m_goal || energy >= m_nextEnergy)
        return false;
    const double error = errorOf(*best.model());
    if (error <= *m_goal)
        return true;
    const double ratio = m_dataset.encoding.task == Task::Classification ? 0.9 : *m_goal / error;
    m_nextEnergy = energy * std::clamp(m_loss == Loss::Mse ? 1.01 * ratio * ratio : 1.1 * ratio, 0.1, 0.995);
    return false;
}

} // namespace lehr
