#include "core/train/evolve/cosine_basis.h"
#include "core/train/evolve/cosyne.h"
#include "tests/backprop/example_runs.h"
#include "tests/support/random_problem.h"

namespace lehr::test {
namespace {

class Evolution : public testing::Test {
protected:
    [[nodiscard]] lehr::Run train() const { return trainModel(dataset, design, options); }

    Dataset dataset = exampleDataset("sqrt");
    NetworkDesign design = designOf({6});
    TrainingOptions options{
        .trainer = Trainer::Evolve, .weightDecay = 0, .population = 32, .rounds = 300, .devices = "host"};
};

TEST_F(Evolution, LearnsAndRepeats)
{
    const lehr::Run run = train();
    EXPECT_EQ(run.summary.rounds, 300);
    EXPECT_LT(run.summary.scores.training.overall.rmse, 0.015);
    EXPECT_EQ(train().model.lead().members[0].values, run.model.lead().members[0].values);
}

TEST_F(Evolution, NeedsNoSlopeAndSharesItsPopulation)
{
    design = designOf({12}, "step(x)");
    options.loss = Loss::Max;
    options.devices = "0,host";
    const lehr::Run run = train();
    EXPECT_THAT(sentencesOf(run.summary.warnings), testing::IsEmpty());
    EXPECT_LT(run.summary.scores.training.overall.maxError, 0.25); // A constant's is 0.5.
    ASSERT_EQ(run.summary.devices.size(), 2U);
    for (const DeviceShare& device : run.summary.devices)
        EXPECT_GT(device.share, 0.01);
}

TEST_F(Evolution, StaysWithinItsCoefficients)
{
    options.coefficients = 8;
    const lehr::Run run = train();
    const std::vector<float>& weights = run.model.lead().members[0].values;
    const std::vector<float> spectrum = CosineBasis(weights.size(), weights.size()).toGenes(weights);
    EXPECT_THAT(std::vector(spectrum.begin() + 8, spectrum.end()), testing::Each(testing::FloatNear(0, 1e-4F)));
    EXPECT_GT(run.summary.scores.training.overall.r2, 0.97);
}

TEST_F(Evolution, MoreCoefficientsThanWeightsMeansDirect)
{
    options.rounds = 5;
    const lehr::Run direct = train();
    options.coefficients = 1000;
    const lehr::Run run = train();
    EXPECT_THAT(sentencesOf(run.summary.warnings), testing::Contains(testing::HasSubstr("evolved directly")));
    EXPECT_EQ(run.model.lead().members[0].values, direct.model.lead().members[0].values);
    options.population = 3;
    EXPECT_THAT([&] { return train(); }, isRefusedWith("The population is 3"));
}

TEST(CosineBases, GiveBackTheWeightsWhenWhole)
{
    RandomSequence random(1);
    const std::vector<float> weights = randomValues(13, 1, random);
    const CosineBasis basis(13, 13);
    EXPECT_NE(basis.toGenes(weights), weights);
    EXPECT_THAT(basis.toWeights(basis.toGenes(weights)), testing::Pointwise(testing::FloatNear(1e-5F), weights));
}

TEST(Cosyne, PermutesWithinColumnsAndSparesTheParents)
{
    RandomSequence random(1);
    std::vector<cosyne::Genes> population(40);
    for (cosyne::Genes& genes : population)
        genes = randomValues(5, 1, random);
    const std::vector<cosyne::Genes> before = population;
    cosyne::permute(population, random);

    EXPECT_NE(population, before);
    EXPECT_TRUE(std::equal(population.begin(), population.begin() + 10, before.begin()));
    for (std::size_t column = 0; column < 5; ++column) {
        EXPECT_TRUE(std::ranges::is_permutation(
            population, before, {}, [&](const auto& genes) { return genes[column]; },
            [&](const auto& genes) { return genes[column]; }));
    }
}

} // namespace
} // namespace lehr::test
