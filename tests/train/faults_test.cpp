#include "core/compute/background.h"
#include "core/compute/host/host_engine.h"
#include "core/compute/pool_member.h"
#include "core/train/steering.h"
#include "core/train/train.h"
#include "tests/support/tables.h"

#include <gmock/gmock.h>

#include <future>

namespace lehr::test {
namespace {

enum class Fault { Build, WrongNumbers, Memory, Launch };

/// The host's engine, with one thing wrong.
class FaultyEngine final : public PopulationEngine {
public:
    FaultyEngine(const Problem& problem, Fault fault)
        : m_real(makeHostEngine(problem, 1))
        , m_fault(fault)
    {
        failIf(fault == Fault::Build);
    }

    [[nodiscard]] int width() const override { return 1; }
    void reserve(int count) override
    {
        failIf(m_fault == Fault::Memory && count > 2);
        m_real->reserve(count);
    }
    void store(int chain, std::span<const float> state) override { m_real->store(chain, state); }
    [[nodiscard]] std::vector<float> load(int chain) override { return m_real->load(chain); }
    void clone(std::span<const Clone> clones) override { m_real->clone(clones); }
    void finish() override {}
    void advance(std::span<const ChainControl> chains, const Steps& steps) override
    {
        failIf(m_fault == Fault::Launch && steps.first >= 300);
        m_real->advance(chains, steps);
    }
    [[nodiscard]] std::vector<ChainScore> score(std::span<const ChainControl> chains) override
    {
        std::vector<ChainScore> scores = m_real->score(chains);
        scores.back().loss *= m_fault == Fault::WrongNumbers ? 1.1F : 1;
        return scores;
    }
    void beginSearch(const SearchState& state, const SearchRules& rules) override
    {
        failIf(m_fault == Fault::Launch && state.rounds > 0);
        m_real->beginSearch(state, rules);
    }
    void scoreCandidates(std::uint32_t first, std::uint32_t end) override { m_real->scoreCandidates(first, end); }
    void selectCandidate() override { m_real->selectCandidate(); }
    [[nodiscard]] SearchState searchState() override { return m_real->searchState(); }

private:
    static void failIf(bool fails)
    {
        if (fails)
            throw std::runtime_error("The planted fault");
    }

    std::unique_ptr<PopulationEngine> m_real;
    Fault m_fault;
};

const NetworkDesign faultNetwork{.hidden = std::vector{8}};

Dataset productData()
{
    return makeDataset(tableOf(100, [](double a, double b, RandomSequence&) { return a * b; }), {});
}

TrainingHooks withFault(Fault fault)
{
    return {.engineFactory = [fault](const DeviceInfo& device,
                                     const Problem& problem) -> std::unique_ptr<PopulationEngine> {
        return device.id == "0" ? std::make_unique<FaultyEngine>(problem, fault) : makeHostEngine(problem, 1);
    }};
}

/// Device 0 is the host's engine too, so that no kernel is built.
std::unique_ptr<PopulationEngine> hostEverywhere(const DeviceInfo&, const Problem& problem)
{
    return makeHostEngine(problem, 1);
}

TEST(DeviceFaults, TheRunGoesOnAndSaysSo)
{
    for (const char* devices : {"0", "0,host"}) {
        for (const Fault fault : {Fault::Build, Fault::WrongNumbers, Fault::Memory, Fault::Launch}) {
            SCOPED_TRACE(std::string(devices) + " with fault " + std::to_string(static_cast<int>(fault)));
            const TrainingOptions options{
                .loss = Loss::Huber, .weightDecay = 0, .population = 4, .rounds = 12, .devices = devices};
            const lehr::Run run = trainModel(productData(), faultNetwork, options, withFault(fault));
            EXPECT_EQ(run.summary.outcome, Outcome::Finished);
            EXPECT_GT(run.summary.scores.training.overall.r2, 0.99);
            EXPECT_THAT(sentencesOf(run.summary.warnings),
                        testing::ElementsAre(testing::HasSubstr("(device 0) failed")));
            EXPECT_EQ(run.summary.devices.front().share > 0, fault == Fault::Launch);
        }
    }
}

TEST(DeviceFaults, TheWeightDecayIsStillChosen)
{
    const auto noisy = [](double a, double b, RandomSequence& random) { return a * b + 3 * random.uniform(); };
    const TrainingOptions options{.stepsPerRound = 100, .rounds = 20, .devices = "0"};
    const lehr::Run run =
        trainModel(makeDataset(tableOf(120, noisy), {}), faultNetwork, options, withFault(Fault::Launch));
    EXPECT_THAT(sentencesOf(run.summary.warnings), testing::SizeIs(1));
    EXPECT_GT(run.summary.weightDecay, 0.01);
}

TEST(DeviceFaults, TheClassicSchemeGoesOnToo)
{
    const TrainingOptions options{.trainer = Trainer::Classic, .population = 20, .rounds = 200, .devices = "0"};
    const lehr::Run run = trainModel(productData(), faultNetwork, options, withFault(Fault::Launch));
    EXPECT_EQ(run.summary.rounds, 200);
    EXPECT_THAT(sentencesOf(run.summary.warnings), testing::SizeIs(1));
    EXPECT_LT(run.history.back().energy, run.history.front().energy);
}

TEST(Building, TheHostStartsMeanwhileAndStopDoesNotWait)
{
    std::promise<void> release;
    std::stop_source stop;
    const TrainingHooks hooks{
        .onProgress = [&](const Progress& progress) { progress.point.round > 2 && stop.request_stop(); },
        .stop = stop.get_token(),
        .engineFactory =
            [built = release.get_future().share()](const DeviceInfo& device, const Problem& problem) {
                if (device.kind != DeviceKind::Host)
                    built.wait();
                return makeHostEngine(problem, 1);
            }};
    const lehr::Run run =
        trainModel(productData(), {.hidden = std::vector{7, 3}}, {.weightDecay = 0, .seconds = 100}, hooks);
    release.set_value();
    EXPECT_EQ(run.summary.outcome, Outcome::Stopped);
    EXPECT_EQ(run.summary.devices.front().note, "Waiting for the driver to compile its program");
    EXPECT_EQ(run.summary.devices.back().share, 1);
}

TEST(Building, OnlyThatOfAGpuIsWorthFinishingAfterTheRun)
{
    for (const DeviceKind kind : {DeviceKind::Cpu, DeviceKind::Gpu}) {
        std::promise<void> release;
        const EngineFactory factory = [built = release.get_future().share()](
                                          const DeviceInfo&, const Problem&) -> std::unique_ptr<PopulationEngine> {
            built.wait();
            throw std::runtime_error("Nobody is left to use it");
        };
        PoolMember({.kind = kind}, false).prepare({}, factory, true);
        EXPECT_EQ(awaitWorthwhileJobs(std::chrono::milliseconds(0)), kind == DeviceKind::Cpu);
        release.set_value();
        EXPECT_TRUE(awaitWorthwhileJobs(std::chrono::minutes(1)));
    }
}

TEST(Steering, ADeviceSwitchedOffHandsItsChainsOverUnchanged)
{
    const TrainingOptions options{
        .loss = Loss::Huber, .weightDecay = 0, .population = 4, .rounds = 8, .devices = "0,host"};
    Steering steering;
    steering.setDeviceEnabled("0", false);
    const lehr::Run steered =
        trainModel(productData(), faultNetwork, options, {.steering = &steering, .engineFactory = hostEverywhere});
    const lehr::Run plain = trainModel(productData(), faultNetwork, options, {.engineFactory = hostEverywhere});
    EXPECT_EQ(steered.summary.devices.front().note, "Switched off");
    EXPECT_LT(steered.summary.devices.front().share, 0.02);
    EXPECT_GT(plain.summary.devices.front().share, 0.2);
    EXPECT_EQ(steered.model.lead().members, plain.model.lead().members);
}

TEST(Steering, SetsTheTemperature)
{
    Steering steering;
    steering.setTemperature(0.05);
    const lehr::Run run =
        trainModel(productData(), faultNetwork, {.weightDecay = 0, .population = 2, .rounds = 5, .devices = "host"},
                   {.steering = &steering});
    EXPECT_NEAR(run.history[1].temperature, 0.05, 1e-6);
}

} // namespace
} // namespace lehr::test
