#pragma once

#include "core/compute/row_runner.h"
#include "core/compute/worker_threads.h"
#include "core/data/dataset.h"
#include "core/data/derived_inputs.h"
#include "core/data/level_binder.h"
#include "core/data/transform.h"

#include <span>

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

/// Rows on their way through a model: where they come from, and where their outputs go.
struct RowBatch {
    /// Rows in the table's units, with a category as its index and NaN for a missing number.
    RowBatch(const ModelTransforms& transforms, std::span<const float> inputs, std::span<float> outputs);
    RowBatch(const ModelTransforms& transforms, const Samples& samples, std::span<double> outputs);

    /// Predicts the rows from `first` up to `end`, a chunk at a time on each core. With null `threads`, on this one
    /// alone.
    void run(const RunnerFactory& makeRunner, WorkerThreads* threads, std::size_t first, std::size_t end) const;
    /// As many as stay in a core's cache, and take a fraction of a second.
    [[nodiscard]] std::size_t chunkRows() const;

    std::size_t rowCount;

private:
    struct Chunk;

    void encode(Chunk& chunk) const;
    void transpose(Chunk& chunk) const;
    template <typename Number>
    void decode(Chunk& chunk, std::span<Number> outputs) const;

    const Model& m_model;
    const ModelTransforms& m_transforms;
    bool m_isEncoded;
    std::span<const float> m_inputs;
    std::span<float> m_floatOutputs;
    std::span<double> m_doubleOutputs;
};

} // namespace lehr
