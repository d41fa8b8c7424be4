#pragma once

#include "core/model/project.h"

namespace lehr {

/// Of the rows that are not held out.
constexpr double validationShare = 0.2;

/// One seed's rows: those to train on, those to rank on, and those that are only reported on.
class StudySplit {
public:
    /// The project supplies the tables. Throws InputError.
    StudySplit(const Project& project, const Study& study, int seed);

    [[nodiscard]] const DataOptions& options() const { return m_options; }
    /// As an ordinary run with options() has it: the validation rows are among its training rows.
    [[nodiscard]] const Dataset& whole() const { return m_whole; }
    /// Its held-out rows are the validation rows.
    [[nodiscard]] const Dataset& fitting() const { return m_fitting; }

    /// Fills in the three errors.
    void judge(const Model& model, Trial& trial) const;
    /// What that error is unlikely to pass on fresh rows. An export may add up to `lostShare` of each target's range.
    [[nodiscard]] double boundOf(const Model& model, double lostShare) const;

private:
    [[nodiscard]] double errorOf(const Metrics& metrics) const;
    /// Of each target's error, in its own units.
    [[nodiscard]] double combined(const std::vector<double>& errors) const;

    DataOptions m_options;
    Dataset m_whole;
    Dataset m_fitting;
    ErrorMetric m_metric;
    bool m_takesWorstTarget;
    std::vector<double> m_units; // What each target's error is divided by.
};

} // namespace lehr
