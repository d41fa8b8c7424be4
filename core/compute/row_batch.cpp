#include "core/compute/row_batch.h"

#include "core/model/reference.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

namespace lehr {

struct RowBatch::Chunk {
    std::size_t stride;
    std::vector<float> neurons; // As RowRunner lays them out.
    std::vector<float> results;
    std::size_t first = 0;
    std::size_t rows = 0;
    std::vector<std::size_t> unusableRows;
};

RowBatch::RowBatch(const ModelTransforms& transforms, std::span<const float> inputs, std::span<float> outputs)
    : rowCount(inputs.size() / transforms.inputs.size())
    , m_model(transforms.model)
    , m_transforms(transforms)
    , m_floatOutputs(outputs)
{
    for (std::size_t input = 0; input < transforms.inputs.size() && rowCount > 0; ++input)
        m_columns.push_back({&inputs[input], std::ssize(transforms.inputs)});
}

RowBatch::RowBatch(const ModelTransforms& transforms, std::vector<ColumnView> columns, std::span<double> outputs,
                   std::vector<char>& oddRows)
    : rowCount(oddRows.size())
    , m_model(transforms.model)
    , m_transforms(transforms)
    , m_columns(std::move(columns))
    , m_oddRows(oddRows)
    , m_doubleOutputs(outputs)
{
}

RowBatch::RowBatch(const ModelTransforms& transforms, const Samples& samples, std::span<double> outputs)
    : rowCount(samples.rowCount())
    , m_model(transforms.model)
    , m_transforms(transforms)
    , m_encoded(samples.inputs)
    , m_doubleOutputs(outputs)
{
}

std::size_t RowBatch::chunkRows() const
{
    const Topology& topology = m_model.lead().topology;
    const std::size_t byMemory = (1U << 18) / (topology.inputCount + m_model.networkCount() * topology.outputCount());
    const std::size_t byTime = (1U << 28) / m_model.multiplyAddCount();
    return std::max<std::size_t>(std::min(byMemory, byTime) / runnerTileRows, 1) * runnerTileRows;
}

void RowBatch::run(const RunnerFactory& makeRunner, WorkerThreads* threads, std::size_t first, std::size_t end) const
{
    if (first >= end)
        return;
    const std::size_t cores = threads ? WorkerThreads::coreCount() : 1;
    const std::size_t tilesEach = (end - first + cores * runnerTileRows - 1) / (cores * runnerTileRows);
    const std::size_t rowsEach = std::min(chunkRows(), tilesEach * runnerTileRows);
    const std::size_t stride = rowsEach + 16; // Or the columns would all compete for the same cache sets.
    std::atomic<std::size_t> next = first;
    const auto work = [&](int) {
        Chunk chunk{stride, std::vector<float>(m_model.lead().topology.inputCount * stride),
                    std::vector<float>(m_model.networkCount() * m_model.lead().topology.outputCount() * stride)};
        const std::unique_ptr<RowRunner> runner = makeRunner(stride);
        while ((chunk.first = next.fetch_add(rowsEach)) < end) {
            chunk.rows = std::min(rowsEach, end - chunk.first);
            m_columns.empty() ? transpose(chunk) : encode(chunk);
            runner->run(chunk.neurons.data(), chunk.rows, chunk.results.data());
            m_floatOutputs.empty() ? decode(chunk, m_doubleOutputs) : decode(chunk, m_floatOutputs);
        }
    };
    if (threads)
        threads->run(static_cast<int>(std::min(cores, (end - first + rowsEach - 1) / rowsEach)), work);
    else
        work(0);
}

void RowBatch::transpose(Chunk& chunk) const
{
    const std::size_t width = m_model.lead().topology.inputCount;
    for (std::size_t row = 0; row < chunk.rows; ++row) {
        for (std::size_t neuron = 0; neuron < width; ++neuron)
            chunk.neurons[neuron * chunk.stride + row] = m_encoded[(chunk.first + row) * width + neuron];
    }
}

template <typename Number>
void RowBatch::encodeColumn(Chunk& chunk, const Transform& input, const Number* cells, std::ptrdiff_t stride,
                            std::size_t first, std::size_t end) const
{
    // A constant column is not scaled, so the rounding of its value to a float would count as a change.
    const double rounding = input.low() == input.high() ? input.low() - static_cast<Number>(input.low()) : 0;
    const double low = m_oddRows.empty() ? -HUGE_VAL : input.low();
    const double high = m_oddRows.empty() ? HUGE_VAL : input.high();
    cells += static_cast<std::ptrdiff_t>(chunk.first + first) * stride;
    for (std::size_t row = first; row < end; ++row, cells += stride) {
        const double value = *cells + rounding;
        if (!input.encode(value, &chunk.neurons[row], chunk.stride)) [[unlikely]]
            chunk.unusableRows.push_back(row);
        if (const bool isUsual = value >= low && value <= high; !isUsual && !m_oddRows.empty()) [[unlikely]]
            m_oddRows[chunk.first + row] = 1;
    }
}

void RowBatch::encode(Chunk& chunk) const
{
    constexpr std::size_t cachedRows = 256; // The columns may be interleaved, and are then read from memory once.
    chunk.unusableRows.clear();
    for (std::size_t first = 0; first < chunk.rows; first += cachedRows) {
        for (auto column = m_columns.begin(); const Transform& input : m_transforms.inputs) {
            std::visit(
                [&](const auto* cells) {
                    encodeColumn(chunk, input, cells, column->stride, first, std::min(first + cachedRows, chunk.rows));
                },
                column->first);
            ++column;
        }
    }
    for (const DerivedNeuron& neuron : m_transforms.derived) {
        for (std::size_t row = 0; row < chunk.rows; ++row) {
            const float value = neuron.compute([&](int input) { return m_columns[input].at(chunk.first + row); });
            chunk.neurons[neuron.place * chunk.stride + row] = value;
            if (!std::isfinite(value))
                chunk.unusableRows.push_back(row);
        }
    }
    for (std::size_t row = 0; m_model.encoding.bound.width > 0 && row < chunk.rows; ++row)
        m_transforms.binder.bind(&chunk.neurons[row], chunk.stride);
}

template <typename Number>
void RowBatch::decode(Chunk& chunk, std::span<Number> outputs) const
{
    const std::size_t width = m_model.lead().topology.outputCount();
    const std::size_t members = m_model.networkCount();
    std::vector<double> scores(width);
    for (std::size_t member = 0; m_model.lead().topology.softmax && member < members; ++member) {
        float* const results = &chunk.results[member * width * chunk.stride];
        for (std::size_t row = 0; row < chunk.rows; ++row) {
            for (std::size_t output = 0; output < width; ++output)
                scores[output] = results[output * chunk.stride + row];
            applySoftmax(scores);
            for (std::size_t output = 0; output < width; ++output)
                results[output * chunk.stride + row] = static_cast<float>(scores[output]);
        }
    }

    const float share = 1 / static_cast<float>(members);
    for (std::size_t output = 0; members > 1 && output < width; ++output) {
        float* const sums = &chunk.results[output * chunk.stride];
        for (std::size_t member = 1; member < members; ++member)
            std::transform(sums, sums + chunk.rows, sums + member * width * chunk.stride, sums, std::plus());
        std::transform(sums, sums + chunk.rows, sums, [share](float sum) { return sum * share; });
    }
    const bool hasClasses = m_model.encoding.task == Task::Classification;
    const std::size_t count = m_model.encoding.predictionWidth();
    Number* const rows = &outputs[chunk.first * count];
    for (std::size_t index = 0; index < count; ++index) {
        for (std::size_t row = 0; row < chunk.rows; ++row) {
            const float* const neurons = &chunk.results[row];
            rows[row * count + index] = static_cast<Number>(
                hasClasses ? neurons[index * chunk.stride] : m_transforms.targets[index].decode(neurons, chunk.stride));
        }
    }
    for (const std::size_t row : chunk.unusableRows)
        std::fill_n(rows + row * count, count, std::numeric_limits<Number>::quiet_NaN());
}

} // namespace lehr
