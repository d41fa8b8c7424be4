#pragma once

#include "core/model/model.h"
#include "core/optimise/request.h"

#include <stop_token>

namespace lehr {

constexpr int mostSuggestions = 200;

struct Suggestions {
    std::vector<InputValues> rows; // All different, the most promising first.
    /// With the table's columns, of which only the inputs are filled in, so that it can be appended once it is
    /// measured.
    std::string csv = {};
    Warnings warnings = {};
};

/// The inputs to measure next, given all rows of the table: for a goal, those with the largest expected improvement,
/// and otherwise those where the model knows least. It must have its domain. Throws InputError.
[[nodiscard]] Suggestions suggestRows(const Model& model, const Table& table, const SearchRequest& request, int count,
                                      const std::stop_token& stop = {});

} // namespace lehr
