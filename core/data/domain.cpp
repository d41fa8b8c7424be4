#include "core/data/domain.h"

#include <bit>
#include <cmath>

namespace lehr {
namespace {

constexpr double otherLevelDistance = 0.25; // As a share of a number's range.
constexpr int gridSteps = OccupiedCells::steps;

double distanceToStep(const Feature& input, double place, int step)
{
    if (input.isCategory())
        return place == step ? 0 : otherLevelDistance;
    return std::max(std::abs(place * gridSteps - (step + 0.5)) - 0.5, 0.0) / gridSteps;
}

double distanceAlong(const Feature& input, double place, std::uint32_t line)
{
    const auto own = static_cast<int>(std::clamp(input.isCategory() ? place : place * gridSteps, 0.0, gridSteps - 1.0));
    const std::uint32_t above = line >> own;
    const std::uint32_t below = line << (gridSteps - 1 - own);
    return std::min(above == 0 ? HUGE_VAL : distanceToStep(input, place, own + std::countr_zero(above)),
                    below == 0 ? HUGE_VAL : distanceToStep(input, place, own - std::countl_zero(below)));
}

/// The search ends once the distance is known to be no more than `enough`.
double distanceToCells(const OccupiedCells& grid, const Encoding& encoding, std::span<const double> place,
                       double enough)
{
    const Feature& along = encoding.inputs[grid.along];
    if (grid.across == OccupiedCells::noInput)
        return distanceAlong(along, place[grid.along], grid.lines.front());
    const Feature& across = encoding.inputs[grid.across];
    const auto own =
        static_cast<int>(std::clamp(place[grid.across] * (across.isCategory() ? 1 : gridSteps), 0.0, gridSteps - 1.0));
    double square = HUGE_VAL;
    for (int away = 0; away < gridSteps && square > enough * enough; ++away) {
        for (const int step : {own - away, own + away}) {
            const double gap = distanceToStep(across, place[grid.across], step);
            if (step >= 0 && step < gridSteps && gap * gap < square)
                square = std::min(square,
                                  gap * gap + std::pow(distanceAlong(along, place[grid.along], grid.lines[step]), 2));
        }
        if (!across.isCategory() && std::pow(1.0 * away / gridSteps, 2) >= square)
            break;
    }
    return std::sqrt(square);
}

/// Mahalanobis's. It is NaN if one of their inputs is missing.
double distanceToClusters(const Domain& domain, std::span<const double> place)
{
    double least = domain.clusters.empty() ? 0 : HUGE_VAL;
    std::vector<double> offsets(domain.clustered.size());
    for (const RowCluster& cluster : domain.clusters) {
        double square = 0;
        auto factor = cluster.whitening.begin();
        for (std::size_t row = 0; row < offsets.size() && square < least; ++row) {
            offsets[row] = place[domain.clustered[row]] - cluster.centre[row];
            double sum = 0;
            for (std::size_t column = 0; column <= row; ++column)
                sum += *factor++ * offsets[column];
            square += sum * sum;
        }
        if (std::isnan(square))
            return square;
        least = std::min(least, square);
    }
    return std::sqrt(least);
}

} // namespace

std::vector<double> Domain::placeOf(const Encoding& encoding, std::span<const double> row) const
{
    std::vector<double> place(row.begin(), row.end());
    for (std::size_t index = 0; index < place.size(); ++index) {
        const Feature& input = encoding.inputs[index];
        double& value = place[index];
        if (!inputs[index].levels.empty() && input.covers(value))
            value = std::ranges::min(inputs[index].levels, {},
                                     [&](double level) { return std::abs(input.difference(level, value)); });
        value = input.isCategory() ? value : input.shareOfRange(value);
    }
    return place;
}

Domain::Distances Domain::distancesOf(const Encoding& encoding, std::span<const double> place) const
{
    Distances distances{0, 0, std::fmax(distanceToClusters(*this, place), 0)};
    for (const OccupiedCells& grid : grids) {
        const bool isPair = grid.across != OccupiedCells::noInput;
        double& largest = distances[isPair ? 1 : 0];
        if (!std::isnan(place[grid.along]) && (!isPair || !std::isnan(place[grid.across])))
            largest = std::max(largest, distanceToCells(grid, encoding, place, largest));
    }
    return distances;
}

double Domain::strangeness(const Encoding& encoding, std::span<const double> row) const
{
    for (std::size_t input = 0; input < row.size(); ++input) {
        if ((encoding.inputs[input].isCategory() && row[input] < 0)
            || (encoding.inputs[input].isLog && row[input] <= 0))
            return HUGE_VAL;
    }
    const Distances distances = distancesOf(encoding, placeOf(encoding, row));
    return std::max({distances[0] / limits[0], distances[1] / limits[1], distances[2] / limits[2]});
}

InputValues Domain::typicalRow() const
{
    InputValues row(inputs.size());
    std::ranges::transform(inputs, row.begin(), &InputHabit::typical);
    return row;
}

bool Domain::suits(const Encoding& encoding) const
{
    const auto isInput = [&](int input) { return input >= 0 && input < std::ssize(inputs); };
    const auto isGrid = [&](const OccupiedCells& grid) {
        return isInput(grid.along)
               && (grid.across == OccupiedCells::noInput ? grid.lines.size() == 1
                                                         : isInput(grid.across) && grid.lines.size() == gridSteps);
    };
    const auto isCluster = [size = clustered.size()](const RowCluster& cluster) {
        return cluster.centre.size() == size && cluster.whitening.size() == size * (size + 1) / 2;
    };
    const auto isHabit = [](const InputHabit& habit, const Feature& input) {
        return input.isCategory() ? habit.levels.empty() && habit.typical >= 0 && habit.typical < input.levelCount()
                                  : std::isfinite(habit.typical);
    };
    return std::ranges::equal(inputs, encoding.inputs, isHabit) && limits.size() == Distances().size()
           && std::ranges::all_of(grids, isGrid) && std::ranges::all_of(clustered, isInput)
           && std::ranges::all_of(clusters, isCluster);
}

} // namespace lehr
