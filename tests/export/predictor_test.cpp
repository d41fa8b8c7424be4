#include "core/compute/predictor.h"
#include "core/data/run_rows.h"

#include "core/compute/apply_model.h"
#include "core/compute/opencl/opencl_device.h"
#include "core/data/encode_table.h"
#include "core/model/predictions_csv.h"
#include "tests/export/export_cases.h"
#include "tests/model/small_models.h"
#include "tests/support/random_problem.h"

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

constexpr double missingValue = std::numeric_limits<double>::quiet_NaN();

/// The case's rows, over and over, so that the last tile is not full.
ExportCase repeated(const ExportCase& tested, int times)
{
    ExportCase longer = tested;
    for (int time = 1; time < times; ++time) {
        longer.rows.insert(longer.rows.end(), tested.rows.begin(), tested.rows.end());
        longer.expected.insert(longer.expected.end(), tested.expected.begin(), tested.expected.end());
    }
    return longer;
}

std::vector<float> flatRows(const ExportCase& tested)
{
    std::vector<float> inputs;
    for (const std::vector<double>& row : tested.rows)
        inputs.insert(inputs.end(), row.begin(), row.end());
    return inputs;
}

void expectRunnersAgree(const ExportCase& tested, const RunnerFactory& runners)
{
    const std::vector<float> inputs = flatRows(tested);
    std::vector<float> outputs(tested.expected.size());
    const ModelTransforms transforms(tested.model);
    const RowBatch batch(transforms, inputs, outputs);
    WorkerThreads threads;
    batch.run(runners, nullptr, 0, 13);
    batch.run(runners, &threads, 13, batch.rowCount);
    expectOutputs(tested, {outputs.begin(), outputs.end()});
}

/// With 2241 weights, 2 inputs and that many rows.
std::pair<Model, Table> wideModelAndTable(std::size_t rows)
{
    RandomSequence random(3);
    Model model = lineModel();
    model.encoding.inputs.push_back({.name = "z", .minimum = -1, .maximum = 1});
    model.lead().topology = topologyOf({2, 32, 63, 1}, {"tanh"});
    model.lead().members = {{randomValues(model.lead().topology.weightCount(), 0.3, random)}};
    const std::vector<float> x = randomValues(rows, 2, random);
    const std::vector<float> z = randomValues(rows, 1, random);
    return {model, {"wide", {numbers("z", {z.begin(), z.end()}), numbers("x", {x.begin(), x.end()})}}};
}

TEST(Predictor, TheHostAgreesWithTheReference)
{
    for (const ExportCase& tested : exportCases()) {
        if (!tested.clamp && !tested.interval && !tested.model.threshold)
            expectRunnersAgree(repeated(tested, 47), hostRunners(tested.model));
    }
}

TEST(Predictor, TheKernelAgreesWithTheReferenceInTheShapesOfACpuAndAGpu)
{
    ASSERT_FALSE(openClDevices().empty());
    OpenClDevice& device = openClDevices().front();
    const ExportCase tested = repeated(exportCase("random3"), 47); // Three classifiers, averaged.
    expectRunnersAgree(tested, openClRunners(tested.model, device.info()));
    // With little local memory, the team shares a tile.
    for (const std::size_t localBytes : {32768, 1280 + 256}) {
        const DeviceLimits gpu{.groupSize = 64, .localBytes = localBytes, .computeUnits = 1};
        expectRunnersAgree(tested, openClRunners(tested.model, device, gpu));
    }
}

TEST(Predictor, AMissingNumberIsFilledInOrRulesOutItsRow)
{
    Model model = lineModel();
    const std::vector<float> inputs{3, NAN, INFINITY};
    std::vector<float> outputs(3);
    Predictor(model).predict(inputs, outputs);
    EXPECT_THAT(outputs, testing::ElementsAre(14, 10, testing::IsNan()));
    model.encoding.missing = MissingInputs::Drop;
    Predictor(model).predict(inputs, outputs);
    EXPECT_THAT(outputs, testing::ElementsAre(14, testing::IsNan(), testing::IsNan()));
}

TEST(Predictor, ASmallTableGetsExactlyTheReferenceNumbers)
{
    const auto [model, table] = wideModelAndTable(3000);
    EXPECT_EQ(applyModel(model, table).values,
              predictSamples(model, encodeTable(table, model.encoding, TargetUse::Ignore).samples).values);
}

TEST(Predictor, ALargeTableAgreesWithTheReferenceWhicheverDeviceWins)
{
    const auto [model, table] = wideModelAndTable(100'003);
    const Samples samples = encodeTable(table, model.encoding, TargetUse::Ignore).samples;
    const ExportCase tested{.name = "wide",
                            .model = model,
                            .rows = std::vector<std::vector<double>>(samples.rowCount()),
                            .expected = predictSamples(model, samples).values};
    Predictor predictor(model, Predictor::Devices::Fastest);
    for (int call = 0; call < 2; ++call) {
        const Predictions predictions = predictor.predict(samples);
        EXPECT_THAT(sentencesOf(predictions.warnings), testing::IsEmpty());
        EXPECT_NE(predictions.values, tested.expected); // It was not the reference pass again.
        expectOutputs(tested, predictions.values);
    }
}

TEST(Predictor, DistancesAreToTheNearestTrainingRowInStandardDeviations)
{
    Model model = lineModel();
    const Dataset dataset = restoreDataset(
        {}, model.encoding, datasetOf({numbers("x", {0, 5, 1, 4}), numbers("y", {1.5, 2, 3, 4})}).table, nullptr);
    model.encoding.missing = MissingInputs::Drop;
    const Predictions predictions =
        applyModel(model, {"new", {numbers("x", {4, missingValue, 2, 11})}}, {.measuresDistances = true}, &dataset);
    EXPECT_EQ(predictionsCsv(model.encoding, predictions), "y,distance_to_training\n16,0\n,\n12,0.5\n30,3\n");
}

} // namespace
} // namespace lehr::test
