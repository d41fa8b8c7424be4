#pragma once

#include "core/compute/batch/batch_engine.h"
#include "core/compute/batch/matrix_layout.h"

namespace lehr {

class OpenClDevice;

/// Builds the kernels, and moves the table to the device.
[[nodiscard]] std::unique_ptr<BatchEngine> makeMatrixEngine(OpenClDevice& device, const Problem& problem,
                                                            const MatrixShape& shape);

} // namespace lehr
