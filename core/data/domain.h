#pragma once

#include "core/data/encoding.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace lehr {

/// What the training rows show of one input.
struct InputHabit {
    double typical = 0; // Together, these make a row that lies among the training rows.
    bool isWhole = false;
    std::vector<double> levels = {}; // Of a number that was only ever set to a few values, each in several rows.
    std::vector<double> shares = {}; // Of the rows, for each level of a category that is not embedded.
};

/// Which cells hold a training row, when one or two inputs are each cut into 32 steps. A category's steps are its
/// levels.
struct OccupiedCells {
    static constexpr int steps = 32;
    static constexpr int noInput = -1;

    int along = 0;
    int across = noInput;
    std::vector<std::uint32_t> lines = {}; // One for each step across, with a bit for each step along.
};

/// Many training rows that lie close together, as a normal distribution.
struct RowCluster {
    std::vector<float> centre;
    std::vector<float> whitening; // The lower triangle, row by row, of the matrix that makes it round and of size 1.
};

/// Where the training rows lie, without the rows themselves.
struct Domain {
    /// How far a row is from the occupied cells of single inputs, from those of pairs, and from the nearest cluster.
    using Distances = std::array<double, 3>;

    std::vector<InputHabit> inputs;
    std::vector<OccupiedCells> grids;
    std::vector<int> clustered; // The inputs that the clusters have.
    std::vector<RowCluster> clusters;
    std::vector<double> limits; // For each of the distances, one that fresh rows seldom pass.

    /// Each input's share of its range, or a category's level. A number with a few levels counts as the nearest.
    [[nodiscard]] std::vector<double> placeOf(const Encoding& encoding, std::span<const double> row) const;
    [[nodiscard]] Distances distancesOf(const Encoding& encoding, std::span<const double> place) const;
    /// Above 1 for a row that is unlike the training rows, and infinite for an unknown category.
    [[nodiscard]] double strangeness(const Encoding& encoding, std::span<const double> row) const;
    [[nodiscard]] InputValues typicalRow() const;
    /// Whether all that it looks up is there.
    [[nodiscard]] bool suits(const Encoding& encoding) const;
};

struct Dataset;

[[nodiscard]] Domain describeDomain(const Dataset& dataset);

} // namespace lehr
