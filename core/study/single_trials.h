#pragma once

#include "core/study/run_study.h"

// A comparison's trials one by one, for a program that hands them to other machines.
namespace lehr {

struct TrialPlace {
    std::size_t part = 0;
    std::size_t entry = 0;
    int seed = 0;
};

/// In the order in which to start them.
[[nodiscard]] std::vector<TrialPlace> trialsOf(const Study& planned);

/// The same trial that the whole comparison would run, as a study of that one entry and trial. Throws InputError.
[[nodiscard]] Study runSingleTrial(const Project& project, const Study& planned, const TrialPlace& place);

void addSingleTrial(Study& study, const TrialPlace& place, const Study& result);

} // namespace lehr
