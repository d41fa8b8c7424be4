#pragma once

#include "core/compute/row_runner.h"
#include "core/compute/worker_threads.h"
#include "core/data/dataset.h"
#include "core/data/derived_inputs.h"
#include "core/data/level_binder.h"
#include "core/data/transform.h"

#include <span>
#include <variant>

namespace lehr {

/// A model's transforms, which take some microseconds to make. The model must outlive them.
struct ModelTransforms {
    explicit ModelTransforms(const Model& transformed)
        : model(transformed)
        , inputs(transformsOf(model.encoding.inputs, {model.encoding.missing}))
        , targets(transformsOf(model.encoding.targets))
    {
    }

    const Model& model;
    std::vector<Transform> inputs;
    std::vector<Transform> targets;
    std::vector<DerivedNeuron> derived = derivedNeurons(model.encoding);
    LevelBinder binder{model.encoding};
};

/// One input's numbers in a program's own memory.
struct ColumnView {
    std::variant<const float*, const double*> first;
    std::ptrdiff_t stride = 1; // In numbers.

    [[nodiscard]] double at(std::size_t row) const
    {
        return std::visit([&](const auto* cells) -> double { return cells[static_cast<std::ptrdiff_t>(row) * stride]; },
                          first);
    }
};

/// Rows on their way through a model: where they come from, and where their outputs go.
struct RowBatch {
    /// Rows in the table's units, with a category as its index and NaN for a missing number.
    RowBatch(const ModelTransforms& transforms, std::span<const float> inputs, std::span<float> outputs);
    RowBatch(const ModelTransforms& transforms, const Samples& samples, std::span<double> outputs);
    /// A column for each input. It notes in `oddRows` each row with a value that is missing or beyond the trained
    /// range.
    RowBatch(const ModelTransforms& transforms, std::vector<ColumnView> columns, std::span<double> outputs,
             std::vector<char>& oddRows);

    /// Predicts the rows from `first` up to `end`, a chunk at a time on each core. With null `threads`, on this one
    /// alone.
    void run(const RunnerFactory& makeRunner, WorkerThreads* threads, std::size_t first, std::size_t end) const;
    /// As many as stay in a core's cache, and take a fraction of a second.
    [[nodiscard]] std::size_t chunkRows() const;

    std::size_t rowCount;

private:
    struct Chunk;

    void encode(Chunk& chunk) const;
    template <typename Number>
    void encodeColumn(Chunk& chunk, const Transform& input, const Number* cells, std::ptrdiff_t stride,
                      std::size_t first, std::size_t end) const;
    void transpose(Chunk& chunk) const;
    template <typename Number>
    void decode(Chunk& chunk, std::span<Number> outputs) const;

    const Model& m_model;
    const ModelTransforms& m_transforms;
    std::vector<ColumnView> m_columns; // None if the rows are encoded already.
    std::span<const float> m_encoded;
    std::span<char> m_oddRows;
    std::span<float> m_floatOutputs;
    std::span<double> m_doubleOutputs;
};

} // namespace lehr
