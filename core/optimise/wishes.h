#pragma once

#include "core/data/encoding.h"
#include "core/optimise/request.h"

#include <span>

namespace lehr {

/// A goal or a requirement for one of a model's predictions.
struct Wish {
    enum class Kind { Minimise, Maximise, Aim, AtMost, AtLeast };

    Kind kind = Kind::Minimise;
    std::size_t output = 0; // Among a row's predictions.
    std::string name;
    Feature target;
    double value = 0;

    /// Lower is better, and 1 is about a standard deviation of the target. A requirement is met at 0 or below.
    [[nodiscard]] double cost(std::span<const double> predicted) const;
    /// On that scale, how far a prediction lies above `value`.
    [[nodiscard]] double excess(double predicted) const;
};

struct Wishes {
    /// Throws InputError.
    Wishes(const Encoding& encoding, const SearchRequest& request);

    /// The sum by which the requirements are missed, if each is tightened by the margin.
    [[nodiscard]] double shortfall(std::span<const double> predicted, double margin = 0) const;

    std::vector<Wish> goals; // At most two.
    std::vector<Wish> requirements;
};

/// What a search calls each of a row's predictions.
[[nodiscard]] std::vector<std::string> outputLabels(const Encoding& encoding);

} // namespace lehr
