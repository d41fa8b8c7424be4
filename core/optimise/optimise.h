#pragma once

#include "core/model/prediction.h"
#include "core/optimise/wishes.h"

#include <stop_token>

namespace lehr {

struct Optimum {
    /// One; with two goals, those that no other beats in both, from the best for the first goal on.
    std::vector<InputValues> rows;
    Predictions predictions = {}; // With their intervals, if the model has any, and whether each is outside the data.
    double probability = 0;       // Of those intervals.
    bool isFeasible = true;       // Otherwise the row is the one that comes closest.
    std::vector<Wish> goals = {};
    Warnings warnings = {};
};

/// The inputs for which the model predicts the best. It must have its domain. Throws InputError.
[[nodiscard]] Optimum findOptimum(const Model& model, const SearchRequest& request, const std::stop_token& stop = {});

/// An input's value as a table would hold it.
[[nodiscard]] std::string valueText(const Feature& input, double value);

} // namespace lehr
