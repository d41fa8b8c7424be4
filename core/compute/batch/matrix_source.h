#pragma once

#include "core/compute/batch/matrix_layout.h"

#include <string>

namespace lehr {

/// The OpenCL C program for a Problem that has a BatchJob.
[[nodiscard]] std::string matrixSource(const Problem& problem, const MatrixShape& shape);

} // namespace lehr
