#pragma once

#include "core/compute/row_batch.h"
#include "core/model/prediction.h"

#include <mutex>
#include <span>
#include <string>

namespace lehr {

/// A model over many rows, in float. It starts on the host's cores. Once that has cost, or is about to cost, more than
/// preparing an OpenCL device would, it times both and keeps the faster. The model must outlive it.
/// Any thread may call it.
class Predictor {
public:
    /// With Fastest, it times the host against a device at the first long job, whatever that costs.
    enum class Devices { HostOnly, WhereWorthwhile, Fastest };

    explicit Predictor(const Model& model, Devices devices = Devices::WhereWorthwhile);
    /// Uses this device for every job in float. Throws if it cannot.
    Predictor(const Model& model, const DeviceInfo& device);

    /// From [row][input] in the table's units, with a category as its index and NaN for a missing number, to
    /// [row][output]. A row that cannot be predicted gets NaN.
    void predict(std::span<const float> inputs, std::span<float> outputs);
    /// The same from a column for each input, which must all be numbers, without copying them. It gives the warnings
    /// that a table of them would get. Throws InputError for an infinite number.
    [[nodiscard]] Warnings predict(const std::vector<ColumnView>& columns, std::span<double> outputs);
    /// As predictSamples(), and by the same reference pass where that takes no more than a moment.
    [[nodiscard]] Predictions predict(const Samples& samples);
    /// The same, but always in float.
    [[nodiscard]] Predictions predictInFloat(const Samples& samples);

private:
    void run(const RowBatch& batch);
    void considerDevice(const RowBatch& batch, std::size_t trialRows, double trialSeconds);

    const Model& m_model;
    ModelTransforms m_transforms;
    std::mutex m_mutex;
    WorkerThreads m_threads;
    RunnerFactory m_deviceRunners; // Set once a device has won.
    std::string m_failure;
    double m_hostSeconds; // Spent so far, with what the present job would take.
    bool m_hasChosen;
    bool m_isPinned = false; // To a device, also for small jobs.
};

} // namespace lehr
