#include "core/compute/problem.h"

namespace lehr {

namespace {

std::size_t strideFor(std::size_t rows)
{
    return (rows + RowTable::repeatedRows + 15) / 16 * 16;
}

} // namespace

RowTable::RowTable(const Samples& samples)
    : rowCount(samples.rowCount())
    , stride(strideFor(rowCount))
    , values((samples.inputWidth + samples.outputWidth + 1) * stride)
{
    for (std::size_t at = 0; at < stride; ++at) {
        const std::size_t row = at % rowCount;
        std::size_t cell = at;
        for (int input = 0; input < samples.inputWidth; ++input, cell += stride)
            values[cell] = samples.inputs[row * samples.inputWidth + input];
        for (int output = 0; output < samples.outputWidth; ++output, cell += stride)
            values[cell] = samples.targets[row * samples.outputWidth + output];
        values[cell] = samples.folds.empty() ? 0.0F : static_cast<float>(samples.folds[row]);
    }
}

RowTable::RowTable(const RowTable& whole, std::size_t rows)
    : rowCount(std::min(rows, whole.rowCount))
    , stride(strideFor(rowCount))
    , values(whole.values.size() / whole.stride * stride)
{
    for (std::size_t cell = 0; cell < values.size(); ++cell)
        values[cell] = whole.column(cell / stride)[cell % stride % rowCount];
}

std::size_t RowTable::foldSize(int fold, std::size_t rows) const
{
    const float* const folds = values.data() + values.size() - stride;
    return std::count(folds, folds + rows, static_cast<float>(fold));
}

} // namespace lehr
