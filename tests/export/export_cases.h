#pragma once

#include "core/model/model.h"

#include <string>
#include <vector>

namespace lehr::test {

/// A model, some rows, and what the reference pass says of them.
struct ExportCase {
    std::string name;
    Model model;
    bool clamp = false;
    std::vector<std::vector<double>> rows; // In the table's units, with a category as its index.
    std::vector<double> expected;          // [row][output]
    std::size_t ordinaryRows = SIZE_MAX; // The later ones have missing values, unknown levels and zeros on a log scale.

    std::optional<double> interval = {};
    std::vector<double> allExpected = {}; // If some rows were dropped: as before that, for the outputs' ranges.

    [[nodiscard]] std::size_t outputCount() const { return expected.size() / rows.size(); }
    /// For a format that has no missing value.
    void dropAwkwardRows();
};

/// Seeded random models that between them use every function and operator, weight format and kind of column; awkward
/// scales and names; and single activations at their difficult points. No row lies near a jump.
[[nodiscard]] const std::vector<ExportCase>& exportCases();
[[nodiscard]] const ExportCase& exportCase(const std::string& name);

/// Fails the test unless each output is within 1e-5 of its range, plus four float ulps.
void expectOutputs(const ExportCase& tested, const std::vector<double>& outputs);

/// Text that would end a comment, a string or a line in some language.
[[nodiscard]] std::vector<std::string> hostileNames();

} // namespace lehr::test
