#include "core/compute/predictor.h"

#include "core/compute/engine_factory.h"
#include "core/compute/stopwatch.h"
#include "core/data/encode_table.h"
#include "core/data/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <lehr/error.h>
#include <limits>
#include <numeric>

namespace lehr {
namespace {

constexpr std::size_t mostReferenceWork = 30'000'000; // Rows times weights.
constexpr std::size_t leastSharedWork = 4'000'000;    // Below this, waking other threads costs what it saves.
constexpr double secondsToLoadDrivers = 0.4;
constexpr double secondsToBuildKernel = 3; // With a margin: the device then saves only part of the time.

/// The largest graphics card, or else the largest of any kind. Null without OpenCL.
const DeviceInfo* strongestDevice()
{
    const auto strength = [](const DeviceInfo& device) {
        return std::tuple(device.kind != DeviceKind::Host, device.kind == DeviceKind::Gpu, device.computeUnits);
    };
    const DeviceInfo& device = *std::ranges::max_element(listDevices(), {}, strength);
    return device.kind == DeviceKind::Host ? nullptr : &device;
}

std::size_t predictionWork(const Model& model, std::size_t rows)
{
    return rows * model.multiplyAddCount();
}

} // namespace

Predictor::Predictor(const Model& model, Devices devices)
    : m_model(model)
    , m_transforms(model)
    , m_hostSeconds(devices == Devices::Fastest ? HUGE_VAL : 0)
    , m_hasChosen(devices == Devices::HostOnly)
{
}

Predictor::Predictor(const Model& model, const DeviceInfo& device)
    : Predictor(model, Devices::HostOnly)
{
    if (device.kind != DeviceKind::Host)
        m_deviceRunners = openClRunners(model, device);
    m_isPinned = device.kind != DeviceKind::Host;
}

void Predictor::predict(std::span<const float> inputs, std::span<float> outputs)
{
    run(RowBatch(m_transforms, inputs, outputs));
}

Warnings Predictor::predict(const std::vector<ColumnView>& columns, std::span<double> outputs)
{
    const Encoding& encoding = m_model.encoding;
    const std::size_t width = encoding.predictionWidth();
    std::vector<char> isOdd(outputs.size() / width);
    run(RowBatch(m_transforms, columns, outputs, isOdd));

    RowList odd;
    for (std::uint32_t row = 0; row < isOdd.size(); ++row) {
        if (isOdd[row] != 0 || !std::isfinite(outputs[row * width]))
            odd.push_back(row);
    }
    Table table;
    for (const Feature& input : encoding.inputs) {
        const ColumnView& cells = columns[table.columns.size()];
        std::vector<double>& values = table.columns.emplace_back(Column{input.name}).values;
        for (const std::uint32_t row : odd) {
            if (std::isinf(values.emplace_back(cells.at(row))))
                throw InputError(fmt::format("The column {} is infinite in row {}.", inQuotes(input.name), row + 1));
        }
    }
    ColumnMatch match = matchColumns(table, encoding, TargetUse::Ignore);
    match.rowsInSource = odd;
    RowList rows(odd.size());
    std::iota(rows.begin(), rows.end(), 0);
    const EncodedTable encoded = encodeRows(match, encoding, rows, RangeCheck::On);
    Predictions usable{.width = width};
    for (const std::uint32_t row : encoded.samples.tableRows)
        std::ranges::copy(outputs.subspan(odd[row] * width, width), std::back_inserter(usable.values));
    return inTableOrder(usable, encoded).warnings;
}

Predictions Predictor::predict(const Samples& samples)
{
    return predictionWork(m_model, samples.rowCount()) <= mostReferenceWork ? predictSamples(m_model, samples)
                                                                            : predictInFloat(samples);
}

Predictions Predictor::predictInFloat(const Samples& samples)
{
    Predictions predictions{.width = static_cast<std::size_t>(m_model.encoding.predictionWidth()),
                            .threshold = m_model.threshold};
    predictions.values.resize(samples.rowCount() * predictions.width);
    run(RowBatch(m_transforms, samples, predictions.values));
    if (const std::scoped_lock lock(m_mutex); !m_failure.empty())
        predictions.warnings.push_back({"device-failed", m_failure});
    return predictions;
}

void Predictor::run(const RowBatch& batch)
{
    if (predictionWork(m_model, batch.rowCount) < leastSharedWork && !m_isPinned)
        return batch.run(hostRunners(m_model), nullptr, 0, batch.rowCount);

    const std::scoped_lock lock(m_mutex);
    std::size_t done = 0;
    try {
        if (!m_hasChosen) {
            const std::size_t trialRows = std::min(batch.rowCount, 4 * batch.chunkRows() * WorkerThreads::coreCount());
            const Stopwatch watch;
            batch.run(hostRunners(m_model), &m_threads, 0, trialRows);
            done = trialRows;
            considerDevice(batch, trialRows, watch.seconds());
        }
        if (m_deviceRunners)
            return batch.run(m_deviceRunners, &m_threads, done, batch.rowCount);
    } catch (const std::exception& error) {
        m_failure = "The OpenCL device failed, so the processor made the predictions: " + describeFailure(error);
        m_deviceRunners = nullptr;
        done = 0;
    }
    batch.run(hostRunners(m_model), &m_threads, done, batch.rowCount);
}

void Predictor::considerDevice(const RowBatch& batch, std::size_t trialRows, double trialSeconds)
{
    m_hostSeconds += trialSeconds * static_cast<double>(batch.rowCount) / static_cast<double>(trialRows);
    if (m_hostSeconds < secondsToLoadDrivers)
        return;
    const DeviceInfo* device = strongestDevice();
    if (device && m_hostSeconds < secondsToBuildKernel && runnersNeedBuild(m_model, *device))
        return;
    m_hasChosen = true;
    if (!device)
        return;

    RunnerFactory runners = openClRunners(m_model, *device);
    batch.run(runners, nullptr, 0, 1); // Some drivers finish compiling at the first launch.
    const Stopwatch watch;
    batch.run(runners, &m_threads, 0, trialRows);
    if (watch.seconds() < trialSeconds)
        m_deviceRunners = std::move(runners);
}

} // namespace lehr
