#include "core/model/energy_units.h"

namespace lehr {

EnergyUnits energyUnitsOf(const Encoding& encoding, Loss loss)
{
    if (loss == Loss::CrossEntropy || loss == Loss::ErrorRate)
        return {loss == Loss::CrossEntropy ? "log loss" : "error rate"};
    const std::string measure = loss == Loss::Mse   ? "RMSE"
                                : loss == Loss::Mae ? "mean absolute error"
                                : loss == Loss::Max ? "worst error"
                                                    : "Huber error";
    const bool isSquared = loss == Loss::Mse || loss == Loss::Huber;
    const Feature& target = encoding.targets.front();
    if (target.isCategory())
        return {measure + " of the probabilities", 1, isSquared};
    if (encoding.targets.size() > 1 || target.period > 0)
        return {measure + " of the scaled targets", 1, isSquared};
    return {measure + " of " + (target.isLog ? "ln(" + target.name + ')' : target.name), target.scale, isSquared};
}

} // namespace lehr
