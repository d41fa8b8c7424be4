#pragma once

#include "core/model/study.h"

#include <memory>
#include <vector>

namespace lehr {

/// What a .lehr file holds: the data, the settings for the next run, and the runs so far.
struct Project {
    std::shared_ptr<const Table> table; // Null if the file was saved without its data.
    std::shared_ptr<const Table> testTable;
    DataOptions data;
    NetworkDesign design;
    TrainingOptions options;
    std::vector<std::shared_ptr<const Run>> runs;
    int currentRun = -1; // The run whose model the file stands for; -1 before the first.
    StudySettings study;
    std::shared_ptr<const Study> comparison; // The last of each, or null.
    std::shared_ptr<const Study> sizeSearch;
};

} // namespace lehr
