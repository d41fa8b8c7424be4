#include "core/compute/problem.h"

#include <numeric>

namespace lehr {

namespace {

std::size_t strideFor(std::size_t rows)
{
    return (rows + RowTable::repeatedRows + 15) / 16 * 16;
}

std::vector<std::size_t> allRows(const Samples& samples)
{
    std::vector<std::size_t> rows(samples.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

} // namespace

RowTable::RowTable(const Samples& samples)
    : RowTable(samples, allRows(samples))
{
}

RowTable::RowTable(const Samples& samples, std::span<const std::size_t> rows)
    : rowCount(rows.size())
    , stride(strideFor(rowCount))
    , values((samples.inputWidth + samples.outputWidth + 2) * stride)
    , hasWeights(!samples.weights.empty())
{
    for (std::size_t at = 0; at < stride; ++at) {
        const std::size_t row = rows[at % rowCount];
        std::size_t cell = at;
        for (int input = 0; input < samples.inputWidth; ++input, cell += stride)
            values[cell] = samples.inputs[row * samples.inputWidth + input];
        for (int output = 0; output < samples.outputWidth; ++output, cell += stride)
            values[cell] = samples.targets[row * samples.outputWidth + output];
        values[cell] = samples.folds.empty() ? 0.0F : static_cast<float>(samples.folds[row]);
        values[cell + stride] = hasWeights ? samples.weights[row] : 1;
    }
}

RowTable::RowTable(const RowTable& whole, std::size_t rows)
    : rowCount(std::min(rows, whole.rowCount))
    , stride(strideFor(rowCount))
    , values(whole.values.size() / whole.stride * stride)
    , hasWeights(whole.hasWeights)
{
    for (std::size_t cell = 0; cell < values.size(); ++cell)
        values[cell] = whole.column(cell / stride)[cell % stride % rowCount];
}

std::size_t RowTable::foldSize(int fold, std::size_t rows) const
{
    const float* const folds = values.data() + values.size() - 2 * stride;
    return std::count(folds, folds + rows, static_cast<float>(fold));
}

Topology Problem::variantTopology(std::size_t variant) const
{
    Topology own = topology;
    for (std::size_t layer = 0; !variants.empty() && layer + 1 < own.layers.size(); ++layer)
        own.layers[layer].activation = variants[variant];
    return own;
}

std::vector<float> Problem::decayFactors() const
{
    std::vector<float> factors = topology.decayMask();
    auto factor = topology.embeddings().in(factors).begin();
    for (const auto& [input, levels] : topology.stage.embeddings) {
        std::vector<float> counts(levels + 1);
        for (const float level : std::span(table->column(input), table->rowCount))
            ++counts[static_cast<std::size_t>(level)];
        for (const float count : std::span(counts).subspan(1))
            factor = std::fill_n(factor, topology.stage.embeddingWidth,
                                 static_cast<float>(table->rowCount) / std::max(count, 1.0F));
    }
    return factors;
}

} // namespace lehr
