#pragma once

#include "core/data/dataset.h"
#include "core/model/model.h"

#include <stop_token>

namespace lehr {

/// One target of a log in one row, as measured and as a model with lags predicts it. Any may be NaN.
struct CoursePoint {
    double time = 0;
    double measured = 0;
    double oneStep = 0;
    double freeRun = 0;
    bool startsStretch = false;
};

struct Course {
    std::string timeName;  // Empty if the times are row numbers.
    bool hasDates = false; // Then they are in seconds since 1970.
    std::vector<CoursePoint> points;
};

/// Over the rows that the free run is scored on. The model must have lags, and predict numbers.
[[nodiscard]] Course courseOf(const Model& model, const Dataset& dataset, std::size_t target,
                              const std::stop_token& stop = {});

} // namespace lehr
