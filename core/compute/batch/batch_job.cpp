#include "core/compute/batch/batch_job.h"

#include <algorithm>

namespace lehr {

BatchJob::BatchJob(const Samples& samples, std::size_t batch, Optimiser kind)
    : optimiser(kind)
    , rowCount(samples.rowCount())
    , batchRows(std::min(batch, rowCount))
    , sampleRows(rowCount <= 1024 ? rowCount : 256)
    , stride(paddedToBlocks(samples.inputWidth + 1 + samples.outputWidth))
    , table(rowCount * stride)
{
    for (std::size_t index = 0; index < rowCount; ++index) {
        float* cell =
            std::copy_n(&samples.inputs[index * samples.inputWidth], samples.inputWidth, &table[index * stride]);
        *cell++ = 1;
        std::copy_n(&samples.targets[index * samples.outputWidth], samples.outputWidth, cell);
    }
}

} // namespace lehr
