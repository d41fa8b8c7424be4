#include "core/train/train.h"
#include "tests/support/tables.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lehr::test {
namespace {

using testing::HasSubstr;

double saddle(double a, double b, RandomSequence&)
{
    return a * b + std::sin(2 * a);
}

const NetworkDesign smallNetwork{.hidden = std::vector{8}};

TrainingOptions onHost(std::int64_t rounds)
{
    return {.weightDecay = 0, .population = 4, .rounds = rounds, .devices = "host"};
}

TEST(Annealing, PassesTheOriginalsErrorOnSqrtAndSortOnOpenCl)
{
    for (const auto& [name, rmse] : {std::pair{"sqrt", 4.37e-3}, std::pair{"sort", 1.409e-2}}) {
        const Example& example = findExample(name);
        const lehr::Run run = trainModel(exampleDataset(name), {example.hidden, {example.activation}},
                                         {.weightDecay = 0, .rounds = 100, .stopError = rmse, .devices = "0"});
        EXPECT_EQ(run.summary.outcome, Outcome::Reached) << name;
        EXPECT_LE(run.summary.scores.training.overall.rmse, rmse);
        EXPECT_THAT(sentencesOf(run.summary.warnings), testing::IsEmpty());
        EXPECT_GT(run.summary.devices.front().share, 0.9);
    }
}

TEST(Annealing, ASeedGivesTheSameModelAndAnotherSeedAnother)
{
    const Dataset data = makeDataset(tableOf(100, saddle), {});
    TrainingOptions options{.rounds = 6, .devices = "host"};
    const lehr::Run first = trainModel(data, smallNetwork, options);
    EXPECT_EQ(first.summary.rounds, 6);
    EXPECT_EQ(trainModel(data, smallNetwork, options).model.lead().members, first.model.lead().members);
    options.seed = 2;
    EXPECT_NE(trainModel(data, smallNetwork, options).model.lead().members, first.model.lead().members);
}

TEST(Annealing, HeldOutTargetsDoNotChangeTheModel)
{
    const auto table = tableOf(100, saddle);
    const Dataset data = makeDataset(table, {});
    const auto spoilt = std::make_shared<Table>(*table);
    for (const std::uint32_t row : data.heldOut.tableRows)
        spoilt->columns[2].values[row] = 1000.0 + row;

    const TrainingOptions options{.rounds = 6, .devices = "host"};
    const lehr::Run clean = trainModel(data, smallNetwork, options);
    const lehr::Run changed = trainModel(makeDataset(spoilt, {}), smallNetwork, options);
    EXPECT_EQ(changed.model.lead().members, clean.model.lead().members);
    EXPECT_EQ(changed.model.encoding, clean.model.encoding);
    EXPECT_GT(changed.summary.scores.heldOut->overall.rmse, 100);
}

TEST(Annealing, ChoosesMoreWeightDecayForNoiseThanForACleanFunction)
{
    const auto decayFor = [](double noise) {
        const auto noisy = [&](double a, double b, RandomSequence& random) { return a * b + noise * random.uniform(); };
        const lehr::Run run =
            trainModel(makeDataset(tableOf(120, noisy), {}), smallNetwork, {.rounds = 10, .devices = "host"});
        EXPECT_EQ(run.history.front().phase, Phase::Validating);
        EXPECT_TRUE(std::isfinite(run.history.front().validationEnergy));
        EXPECT_EQ(run.history.back().phase, Phase::Fitting);
        return run.summary.weightDecay;
    };
    EXPECT_GT(decayFor(3), 20 * decayFor(0));
}

TEST(Annealing, GoesOnChoosingTheWeightDecayWhenChainsOverflow)
{
    const auto corner = [](double a, double b, RandomSequence&) { return a > 0 || b > 0 ? 1.0 : 0.5 * a; };
    const lehr::Run run =
        trainModel(makeDataset(tableOf(200, corner), {}), {.hidden = std::vector{6, 6, 6}, .activations = {"x*exp(x)"}},
                   {.startTemperature = 4, .stepsPerRound = 100, .rounds = 20, .devices = "host"});
    const auto fitting = std::ranges::find(run.history, Phase::Fitting, &HistoryPoint::phase);
    ASSERT_NE(fitting, run.history.begin());
    EXPECT_LT(std::prev(fitting)->validationEnergy, 0.3 * run.history.front().validationEnergy);
}

TEST(Annealing, AveragesDifferentNetworks)
{
    TrainingOptions options = onHost(12);
    options.average = 3;
    const lehr::Run run = trainModel(makeDataset(tableOf(100, saddle), {}), smallNetwork, options);
    ASSERT_EQ(run.model.lead().members.size(), 3);
    EXPECT_GT(std::abs(run.model.lead().members[0].values[0] - run.model.lead().members[1].values[0]), 0.01);
    EXPECT_GT(std::abs(run.model.lead().members[1].values[0] - run.model.lead().members[2].values[0]), 0.01);
    EXPECT_GT(run.summary.scores.heldOut->overall.r2, 0.99);
}

TEST(Annealing, WithoutHiddenLayersEqualsLeastSquares)
{
    const lehr::Run run = trainModel(makeDataset(tableOf(300, saddle), {}), {.hidden = std::vector<int>{}}, onHost(30));
    EXPECT_NEAR(run.summary.scores.training.overall.rmse, run.summary.baselines.linear.training.overall.rmse, 1e-6);
}

TEST(Annealing, CoolsAndReheatsAsAsked)
{
    TrainingOptions options{.population = 2,
                            .startTemperature = 0.8,
                            .stopTemperature = 0.1,
                            .cooling = 2,
                            .reheats = 2,
                            .devices = "host"};
    options.loss = Loss::Mae;
    options.weightDecay = 0;
    const lehr::Run run = trainModel(makeDataset(tableOf(50, saddle), {}), smallNetwork, options);
    std::vector<double> temperatures;
    temperatures.reserve(run.history.size());
    for (const HistoryPoint& point : run.history)
        temperatures.push_back(point.temperature);
    EXPECT_THAT(temperatures, testing::Pointwise(testing::DoubleNear(1e-6), {0.8, 0.4, 0.2, 0.8, 0.4, 0.2}));
}

TEST(Annealing, TheMaxLossHasAFarSmallerWorstError)
{
    auto table = std::make_shared<Table>(Table{.columns = {{.name = "x"}, {.name = "y"}}});
    for (int row = 0; row < 256; ++row) {
        table->columns[0].values.push_back(row / 40.6);
        table->columns[1].values.push_back(std::sin(row / 40.6));
    }
    const Dataset data = makeDataset(table, {.holdout = 0});
    TrainingOptions options = onHost(200);
    const NetworkDesign design{.hidden = std::vector{3}};
    const double squared = trainModel(data, design, options).summary.scores.training.overall.maxError;
    options.loss = Loss::Max;
    EXPECT_LT(trainModel(data, design, options).summary.scores.training.overall.maxError, 0.6 * squared);
}

TEST(Annealing, TrainsOnInsideAWiderNetwork)
{
    const Dataset data = makeDataset(tableOf(100, saddle), {});
    const lehr::Run first = trainModel(data, smallNetwork, onHost(10));
    const TrainingHooks hooks{.start = std::make_shared<Model>(first.model)};
    const lehr::Run wider = trainModel(data, {.hidden = std::vector{11}}, onHost(2), hooks);
    EXPECT_NEAR(wider.history.front().energy, first.history.back().energy, 1e-6);
    EXPECT_THROW((void)trainModel(data, {.hidden = std::vector{7}}, onHost(2), hooks), InputError);
}

TEST(Annealing, AnActivationThatIsNeverFiniteDiverges)
{
    const lehr::Run run =
        trainModel(makeDataset(tableOf(50, saddle), {}), {std::vector{3}, {"x*log(-1-x*x)"}}, onHost(50));
    EXPECT_EQ(run.summary.outcome, Outcome::Diverged);
    EXPECT_THAT(sentencesOf(run.summary.warnings), testing::Contains(HasSubstr("stopped being finite")));
}

TEST(BlindAnnealing, TrainsAStepActivationAndSaysWhy)
{
    const auto ring = [](double a, double b, RandomSequence&) { return a * a + b * b < 0.5 ? 1.0 : 0.0; };
    const lehr::Run run =
        trainModel(makeDataset(tableOf(100, ring), {.holdout = 0}), {std::vector{12}, {"step(x)"}}, onHost(40));
    EXPECT_THAT(run.summary.method, HasSubstr("step(x) has no slope"));
    EXPECT_GE(run.summary.scores.training.accuracy, 0.97);
}

TEST(BlindAnnealing, LeavesWholeIntegersThatBeatRounding)
{
    TrainingOptions options = onHost(60);
    options.weights = WeightFormat::Int4;
    const lehr::Run run = trainModel(makeDataset(tableOf(100, saddle), {}), smallNetwork, options);
    const Weights& weights = run.model.lead().members.front();
    ASSERT_EQ(run.model.format, WeightFormat::Int4);
    for (std::size_t layer = 0; layer < 2; ++layer) {
        for (std::size_t i = run.model.lead().topology.weights(layer).offset;
             i < run.model.lead().topology.biases(layer).offset; ++i) {
            const float integer = std::rint(weights.values[i] / weights.scales.at(layer));
            ASSERT_EQ(weights.values[i], integer * weights.scales[layer]);
            ASSERT_LE(std::abs(integer), 7);
        }
    }
    const auto rounded = std::ranges::adjacent_find(run.history, std::less{}, &HistoryPoint::energy);
    ASSERT_NE(rounded, run.history.end());
    EXPECT_LT(run.history.back().energy, std::next(rounded)->energy / 2);
}

TEST(Classic, ImprovesWithinItsRangeAndEndsAfterItsPasses)
{
    const TrainingOptions options{.trainer = Trainer::Classic,
                                  .population = 50,
                                  .stopTemperature = 0.01,
                                  .cooling = 1.3,
                                  .reheats = 2,
                                  .weightRange = 0.9,
                                  .devices = "host"};
    const lehr::Run run = trainModel(makeDataset(tableOf(60, saddle), {}), smallNetwork, options);
    EXPECT_EQ(run.summary.outcome, Outcome::Finished);
    EXPECT_EQ(run.history.back().reheats, 1);
    EXPECT_EQ(run.summary.evaluations, run.summary.rounds * 50 * 48);
    EXPECT_GT(run.summary.scores.training.overall.r2, 0.9);
    EXPECT_THAT(run.model.lead().members.front().values,
                testing::Each(testing::AllOf(testing::Ge(-0.9F), testing::Le(0.9F))));
}

TEST(Quench, FitsFarMoreCloselyThanTheChainsWithEitherKindOfStep)
{
    // The wider network's full matrix would not pay.
    for (const std::vector<int>& hidden : {std::vector{8, 8}, std::vector{48, 48}}) {
        const Dataset data = makeDataset(tableOf(400, saddle), {});
        const lehr::Run run =
            trainModel(data, {hidden}, {.weightDecay = 0, .population = 4, .rounds = 100, .devices = "host"});
        const auto quench = std::ranges::find(run.history, Phase::Quenching, &HistoryPoint::phase);
        ASSERT_NE(quench, run.history.end());
        EXPECT_LT(run.history.back().energy, quench[-1].energy / 30);
        EXPECT_NEAR(run.summary.scores.training.overall.rmse / data.encoding.targets[0].scale,
                    std::sqrt(run.history.back().energy), 1e-5);
    }
}

TEST(Quench, JoinsARegularisedRunOnlyIfItsFoldGains)
{
    const auto quenches = [](double noise) {
        const auto target = [noise](double a, double b, RandomSequence& random) {
            return std::sin(4 * a * b) + noise * random.uniform();
        };
        const lehr::Run run =
            trainModel(makeDataset(tableOf(600, target), {}), {std::vector{8, 8}}, {.rounds = 60, .devices = "host"});
        return std::ranges::count(run.history, Phase::Quenching, &HistoryPoint::phase) > 0;
    };
    EXPECT_TRUE(quenches(0));
    EXPECT_FALSE(quenches(1));
}

TEST(LevenbergMarquardt, FitsClosely)
{
    TrainingOptions options = onHost(150);
    options.trainer = Trainer::LevenbergMarquardt;
    const lehr::Run run = trainModel(makeDataset(tableOf(600, saddle), {}), smallNetwork, options);
    EXPECT_LT(run.summary.scores.training.overall.rmse, 3e-3);
}

TEST(Plan, RefusesWhatCannotWorkAndSaysWhy)
{
    const Dataset data = makeDataset(tableOf(50, saddle), {});
    const std::vector<std::tuple<NetworkDesign, TrainingOptions, std::string>> cases{
        {{std::vector{200, 200}}, {.trainer = Trainer::LevenbergMarquardt}, "GB of memory"},
        {{std::vector{3}, {"step"}}, {.trainer = Trainer::LevenbergMarquardt}, "no slope"},
        {{std::vector{3}, {"step"}}, {.moves = Moves::Guided}, "no slope"},
        {{}, {.loss = Loss::CrossEntropy}, "needs classes"},
        {{}, {.trainer = Trainer::Classic, .weights = WeightFormat::Int8}, "only float"},
        {{}, {.population = 900'000}, "fit in memory"},
        {{}, {.devices = "0,seven"}, "no device 'seven'"},
    };
    for (const auto& test : cases) {
        EXPECT_THAT([&] { (void)trainModel(data, std::get<0>(test), std::get<1>(test)); },
                    testing::ThrowsMessage<InputError>(HasSubstr(std::get<2>(test))));
    }
}

} // namespace
} // namespace lehr::test
