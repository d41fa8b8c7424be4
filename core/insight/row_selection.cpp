#include "core/insight/row_selection.h"

#include <algorithm>
#include <iterator>

namespace lehr {

Samples selectRows(const Samples& samples, std::span<const std::size_t> indices)
{
    Samples kept{samples.inputWidth, samples.outputWidth};
    for (const std::size_t row : indices) {
        std::copy_n(&samples.inputs[row * kept.inputWidth], kept.inputWidth, std::back_inserter(kept.inputs));
        std::copy_n(&samples.targets[row * kept.outputWidth], kept.outputWidth, std::back_inserter(kept.targets));
        kept.tableRows.push_back(samples.tableRows[row]);
    }
    return kept;
}

Samples thinned(const Samples& samples, std::size_t mostRows)
{
    std::vector<std::size_t> indices(std::min(samples.rowCount(), mostRows));
    for (std::size_t index = 0; index < indices.size(); ++index)
        indices[index] = index * samples.rowCount() / indices.size();
    return selectRows(samples, indices);
}

Dataset thinned(const Dataset& dataset, std::size_t mostRows)
{
    return {.table = dataset.table,
            .heldOutTable = dataset.heldOutTable,
            .columns = dataset.columns,
            .encoding = dataset.encoding,
            .training = thinned(dataset.training, mostRows),
            .heldOut = thinned(dataset.heldOut, mostRows),
            .excludedRows = dataset.excludedRows};
}

} // namespace lehr
