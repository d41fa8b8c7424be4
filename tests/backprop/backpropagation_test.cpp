#include "core/compute/batch/batch_engine.h"
#include "core/train/backprop/learning_rate.h"
#include "tests/backprop/example_runs.h"

#include <cmath>
#include <set>

namespace lehr::test {
namespace {

/// The host's engine, which tells a test of each batch first.
class WatchedEngine final : public BatchEngine {
public:
    using Watcher = std::function<void(std::span<const std::uint32_t> rows)>;

    WatchedEngine(const Problem& problem, Watcher watcher)
        : m_engine(makeHostBatchEngine(problem))
        , m_watcher(std::move(watcher))
    {
    }

    void reserve(int count) override { m_engine->reserve(count); }
    void store(int chain, std::span<const float> state) override { m_engine->store(chain, state); }
    std::vector<float> load(int chain) override { return m_engine->load(chain); }
    std::vector<float> weights(int chain) override { return m_engine->weights(chain); }
    void clone(std::span<const Clone> clones) override { m_engine->clone(clones); }
    void finish() override {}
    void step(std::span<const float> gradient, const StepRule& rule) override { m_engine->step(gradient, rule); }
    Tally takeTally() override { return m_engine->takeTally(); }
    Tally measure() override { return m_engine->measure(); }
    void learn(Batch batch, const StepRule& rule) override { step(gradient(batch), rule); }

    void setOrder(std::span<const std::uint32_t> rows) override
    {
        m_order.assign(rows.begin(), rows.end());
        m_engine->setOrder(rows);
    }

    std::vector<float> gradient(Batch batch) override
    {
        if (!m_order.empty()) // Otherwise it is warming up.
            m_watcher(std::span(m_order).subspan(batch.first, batch.count));
        return m_engine->gradient(batch);
    }

private:
    std::unique_ptr<BatchEngine> m_engine;
    Watcher m_watcher;
    std::vector<std::uint32_t> m_order;
};

class Backpropagation : public testing::Test {
protected:
    [[nodiscard]] lehr::Run train() const { return trainModel(dataset, design, options, hooks); }

    /// Device 0 becomes a watched host.
    void watchDevice(const WatchedEngine::Watcher& watcher)
    {
        options.devices = "0";
        hooks.engineFactory = [watcher](const DeviceInfo& device, const Problem& problem) -> std::unique_ptr<Engine> {
            if (device.id == "0")
                return std::make_unique<WatchedEngine>(problem, watcher);
            return makeEngine(device, problem);
        };
    }

    Dataset dataset = exampleDataset("sqrt");
    NetworkDesign design = designOf({16, 16});
    TrainingOptions options{.trainer = Trainer::Adam, .weightDecay = 0, .batch = 50, .rounds = 200, .devices = "host"};
    TrainingHooks hooks;
};

TEST_F(Backpropagation, BothOptimisersLearnAndRepeat)
{
    for (const Trainer trainer : {Trainer::Adam, Trainer::Sgd}) {
        options.trainer = trainer;
        const lehr::Run run = train();
        EXPECT_EQ(run.summary.outcome, Outcome::Finished);
        EXPECT_EQ(run.summary.rounds, 200);
        EXPECT_LT(run.summary.scores.training.overall.rmse, 0.015);
        EXPECT_EQ(train().model.lead().members[0].values, run.model.lead().members[0].values);
    }
}

TEST_F(Backpropagation, EachEpochTakesEveryRowOnceInANewOrder)
{
    std::vector<std::uint32_t> rows;
    std::vector<std::size_t> sizes;
    watchDevice([&](std::span<const std::uint32_t> batch) {
        rows.insert(rows.end(), batch.begin(), batch.end());
        sizes.push_back(batch.size());
    });
    options.batch = 100;
    options.rounds = 2;
    std::ignore = train();
    ASSERT_THAT(sizes, testing::ElementsAre(100, 100, 56, 100, 100, 56));
    EXPECT_EQ(std::set(rows.begin(), rows.begin() + 256).size(), 256U);
    EXPECT_EQ(std::set(rows.begin() + 256, rows.end()).size(), 256U);
    EXPECT_FALSE(std::equal(rows.begin(), rows.begin() + 256, rows.begin() + 256));
}

TEST_F(Backpropagation, ReportsEachEpochsLossAndAccuracy)
{
    dataset = exampleDataset("penguins");
    options.rounds = 20;
    const lehr::Run run = train();
    std::set<std::int64_t> epochs;
    for (const HistoryPoint& point : run.history) {
        EXPECT_TRUE(std::isfinite(point.spreadLow) && std::isfinite(point.accuracy));
        epochs.insert(point.round);
    }
    epochs.erase(0);
    EXPECT_EQ(epochs.size(), 20U);
    EXPECT_GT(run.summary.scores.training.accuracy, 0.9);
    EXPECT_NEAR(run.history.back().accuracy, run.summary.scores.training.accuracy, 0.005);
}

TEST_F(Backpropagation, SharingABatchGivesWhatOneDeviceDoes)
{
    options.trainer = Trainer::Sgd;
    options.rounds = 5;
    const lehr::Run alone = train();
    options.devices = "0,host";
    const lehr::Run shared = train();
    EXPECT_THAT(sentencesOf(shared.summary.warnings), testing::IsEmpty());
    ASSERT_EQ(shared.summary.devices.size(), 2U);
    for (const DeviceShare& device : shared.summary.devices)
        EXPECT_GT(device.share, 0.01);
    EXPECT_THAT(shared.model.lead().members[0].values,
                testing::Pointwise(testing::FloatNear(1e-3F), alone.model.lead().members[0].values));
}

TEST_F(Backpropagation, GoesOnWhenADeviceFails)
{
    int batches = 0;
    watchDevice([&](auto) {
        if (++batches == 100)
            throw std::runtime_error("Unplugged");
    });
    const lehr::Run run = train();
    EXPECT_THAT(sentencesOf(run.summary.warnings), testing::Contains(testing::HasSubstr("Unplugged")));
    EXPECT_EQ(run.summary.rounds, 200);
    EXPECT_LT(run.summary.scores.training.overall.rmse, 0.02);
}

TEST_F(Backpropagation, StopKeepsWhatPartOfAnEpochHasLearnt)
{
    std::stop_source source;
    int batches = 0;
    watchDevice([&](auto) { std::ignore = ++batches == 200 && source.request_stop(); });
    hooks.stop = source.get_token();
    options.batch = 1;
    const lehr::Run run = train();
    EXPECT_EQ(run.summary.outcome, Outcome::Stopped);
    EXPECT_EQ(run.summary.rounds, 0);
    EXPECT_GT(run.summary.scores.training.overall.r2, 0.8);
}

TEST_F(Backpropagation, DivergenceLeavesAFiniteModel)
{
    design = designOf({8, 8}, "x*exp(x)");
    options.trainer = Trainer::Sgd;
    options.learningRate = 1000;
    const lehr::Run run = train();
    EXPECT_EQ(run.summary.outcome, Outcome::Diverged);
    EXPECT_THAT(sentencesOf(run.summary.warnings), testing::Contains(testing::HasSubstr("steps are too large")));
    EXPECT_LT(run.summary.scores.training.overall.rmse, 1);
}

TEST_F(Backpropagation, PenaltiesShrinkTheWeights)
{
    const auto tinyWeights = [&] {
        return std::ranges::count_if(train().model.lead().members[0].values,
                                     [](float w) { return std::abs(w) < 1e-3F; });
    };
    EXPECT_LT(tinyWeights(), 10);
    options.l1 = 1;
    EXPECT_GT(tinyWeights(), 150);
    options.l1 = 0;
    options.weightDecay = 1e4;
    EXPECT_GT(tinyWeights(), 250);
}

TEST_F(Backpropagation, RefusesWhatHasNoSlope)
{
    design = designOf({4}, "step(x)");
    EXPECT_THAT([&] { return train(); },
                isRefusedWith("no slope for backpropagation to follow. Annealing can train it"));
    design = designOf({4});
    options.loss = Loss::Max;
    EXPECT_THAT([&] { return train(); }, isRefusedWith("The loss max has no slope"));
    options.momentum = 1;
    EXPECT_THAT([&] { return train(); }, isRefusedWith("The momentum is 1"));
}

TEST(LearningRates, FollowTheirSchedule)
{
    const auto rates = [](Schedule schedule) {
        const LearningRate rate({.learningRate = 2, .schedule = schedule}, 1);
        return std::vector{rate.at(0), rate.at(0.5), rate.at(1)};
    };
    const auto are = [](const std::vector<double>& values) {
        return testing::Pointwise(testing::DoubleNear(1e-9), values);
    };
    EXPECT_THAT(rates(Schedule::Cosine), are({2, 1.001, 0.002}));
    EXPECT_THAT(rates(Schedule::Step), are({2, 0.2, 0.02}));
    EXPECT_THAT(rates(Schedule::Constant), are({2, 2, 2}));
}

} // namespace
} // namespace lehr::test
