#include "core/compute/batch/batch_job.h"

#include <algorithm>

namespace lehr {

BatchJob::BatchJob(const Samples& samples, std::size_t batch, Optimiser kind)
    : optimiser(kind)
    , rowCount(samples.rowCount())
    , batchRows(std::min(batch, rowCount))
    , sampleRows(rowCount <= 1024 ? rowCount : 256)
    , stride(paddedToBlocks(samples.inputWidth + 1 + samples.outputWidth + 2))
    , table(rowCount * stride)
    , hasWeights(!samples.weights.empty())
{
    for (std::size_t index = 0; index < rowCount; ++index) {
        float* cell =
            std::copy_n(&samples.inputs[index * samples.inputWidth], samples.inputWidth, &table[index * stride]);
        *cell++ = 1;
        cell = std::copy_n(&samples.targets[index * samples.outputWidth], samples.outputWidth, cell);
        cell[1] = hasWeights ? samples.weights[index] : 1;
    }
}

} // namespace lehr
