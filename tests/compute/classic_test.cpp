#include "core/model/reference.h"
#include "tests/compute/engine_cases.h"
#include "tests/support/random_problem.h"

#include <gtest/gtest.h>

namespace lehr::test {
namespace {

class ClassicRounds : public testing::TestWithParam<EngineCase> {};

SearchState search(PopulationEngine& engine, const std::vector<float>& start, const SearchRules& rules, int rounds)
{
    engine.reserve(1);
    engine.store(0, start);
    engine.beginSearch({.temperature = rules.startTemperature}, rules);
    for (int round = 0; round < rounds; ++round) {
        engine.scoreCandidates(0, 5);
        engine.scoreCandidates(5, rules.candidates);
        engine.selectCandidate();
    }
    return engine.searchState();
}

TEST_P(ClassicRounds, AgreeWithTheReference)
{
    const EngineCase& test = GetParam();
    RandomSequence random(3);
    const Topology topology = topologyOf(test.widths, test.activations, test.softmax, test.hasInputScales);
    const Samples samples = randomSamples(topology, test.rows, random);
    Problem problem = problemOf(topology, samples, test.loss, MoveKind::Classic);
    problem.kernels = test.kernels;
    const std::vector<float> start = randomValues(topology.weightCount(), 0.5, random);
    const SearchRules rules{.stream = 1, .candidates = 13, .range = 0.5F, .startTemperature = 0.3F, .cooling = 1.5F};

    const auto engine = makeTestEngine(test.backend, problem);
    const SearchState state = search(*engine, start, rules, 6);
    std::vector<float> best = engine->load(0);
    best.resize(start.size());
    EXPECT_EQ(state.rounds, 6);
    EXPECT_NE(best, start);
    EXPECT_PRED4(agrees, problem.energy(state.loss, test.rows), referenceEnergy(topology, best, samples, test.loss),
                 1e-4, 1e-6);

    const auto host = makeTestEngine(Backend::Host, problem);
    EXPECT_PRED4(agrees, state.temperature, search(*host, start, rules, 6).temperature, 1e-5, 0);
    const std::vector<float> expected = host->load(0);
    for (std::size_t i = 0; i < best.size(); ++i) {
        ASSERT_PRED4(agrees, best[i], expected[i], 0, 1e-5);
        ASSERT_LE(std::abs(best[i]), rules.range);
    }

    // The first round always wins and so heats by the cooling; here that is still below the stop, and ends a pass.
    const SearchState ended =
        search(*engine, start, {.candidates = 13, .stopTemperature = 10, .cooling = 2, .passLimit = 2}, 4);
    EXPECT_EQ(ended.passes, 2);
    EXPECT_EQ(ended.rounds, 2);
    EXPECT_EQ(ended.temperature, 1);
}

const std::vector<EngineCase> classicCases{
    {"Host", Backend::Host, {2, 5, 1}, {"tanh"}, 257},
    {"Native", Backend::Native, {3, 13, 2}, {"x*exp(x)"}, 257},
    {"GpuRegisters", Backend::Gpu, {2, 10, 5, 3}, {"tanh", "step"}, 300, Loss::CrossEntropy, true, true},
    {"SmallGpuGeneral", Backend::SmallGpu, {33, 101, 1}, {"tanh"}, 13, Loss::Max},
};

INSTANTIATE_TEST_SUITE_P(Engines, ClassicRounds, testing::ValuesIn(onBothPrograms(classicCases)),
                         testing::PrintToStringParamName());

} // namespace
} // namespace lehr::test
