#include "tests/cli/cli_fixture.h"
#include "tests/cli/tables.h"

#include <set>

namespace lehr::test {
namespace {

class Optimise : public Cli {
protected:
    /// The loss is least at gap 0.3, 4 fins and alloy b. The cost rises with both numbers.
    Optimise()
    {
        write("parts.csv", csvOf("gap,fins,alloy,loss,cost", 500, 1, [](RandomSequence& random) {
                  const double gap = random.uniform();
                  const auto fins = static_cast<double>(1 + random.below(7));
                  const std::size_t alloy = random.below(3);
                  return fmt::format("{:.4f},{},{},{:.4f},{:.4f}", gap, fins, "abc"[alloy],
                                     10 * std::pow(gap - 0.3, 2) + 0.3 * std::pow(fins - 4, 2) + (alloy == 1 ? 0 : 1)
                                         + 0.01 * normal(random),
                                     10 * gap + fins);
              }));
        runJson("train parts.csv --target loss,cost --hidden 16 --rounds 60 --devices host -o m.lehr");
    }
};

TEST_F(Optimise, FindsTheBestInputsUnderItsConditions)
{
    nlohmann::json best = runJson("optimise m.lehr --minimise loss");
    EXPECT_NEAR(best["inputs"]["gap"], 0.3, 0.03);
    EXPECT_EQ(best["inputs"]["fins"], 4);
    EXPECT_EQ(best["inputs"]["alloy"], "b");
    EXPECT_EQ(best["feasible"], true);
    EXPECT_LT(best["low"]["loss"], best["predicted"]["loss"]);
    EXPECT_GT(best["high"]["loss"], best["predicted"]["loss"]);
    write("best.csv", fmt::format("gap,fins,alloy\n{},4,b\n", best["inputs"]["gap"].get<double>()));
    EXPECT_NEAR(Columns(run("predict m.lehr best.csv").output).numbers("loss")[0], best["predicted"]["loss"], 1e-6);

    best = runJson("optimise m.lehr --minimise loss --require cost<=6 --fix alloy=c --fix fins=4");
    EXPECT_THAT(best["predicted"]["cost"].get<double>(), testing::AllOf(testing::Le(6), testing::Gt(5.99)));
    EXPECT_EQ(best["inputs"]["alloy"], "c");
    best = runJson("optimise m.lehr --aim cost=9.5 --range fins=2:3 --fractional fins --fix gap=0.7");
    EXPECT_NEAR(best["inputs"]["fins"], 2.5, 0.1);
    for (const std::string impossible : {"--minimise loss --require cost>=40", "--aim cost=40"}) {
        best = runJson("optimise m.lehr " + impossible);
        EXPECT_EQ(best["feasible"], false);
        EXPECT_THAT(best["warnings"].dump(), HasSubstr("No inputs were found"));
    }

    const nlohmann::json front = runJson("optimise m.lehr --minimise loss --minimise cost")["trade_off"];
    ASSERT_GE(front.size(), 10U);
    for (std::size_t point = 1; point < front.size(); ++point) {
        EXPECT_GT(front[point]["predicted"]["loss"], front[point - 1]["predicted"]["loss"]);
        EXPECT_LT(front[point]["predicted"]["cost"], front[point - 1]["predicted"]["cost"]);
    }
    EXPECT_LT(front.back()["predicted"]["cost"], 1.3);
}

TEST_F(Optimise, RefusesAQuestionThatMakesNoSense)
{
    for (const auto& [options, cause] :
         std::vector<std::pair<std::string, std::string>>{{"", "no goal"},
                                                          {"--minimise gap", "does not predict \"gap\""},
                                                          {"--aim loss", "such as gain=2.5"},
                                                          {"--minimise loss --range gap=0.6:0.2", "is empty"},
                                                          {"--minimise loss --range fins=2.2:2.8", "no whole number"},
                                                          {"--minimise loss --range width=0:1", "no input \"width\""},
                                                          {"--minimise loss --fix alloy=z", "no category \"z\""},
                                                          {"--minimise loss --fix gap=nan", "--fix is"},
                                                          {"--minimise loss --require cost=3", "--require is"},
                                                          {"--minimise loss --interval 2", "between 0 and 1"}})
        EXPECT_THAT(refusal("optimise m.lehr " + options), HasSubstr(cause));
    EXPECT_THAT(refusal("suggest m.lehr --count 0"), HasSubstr("from 1 to"));
    EXPECT_THAT(refusal("suggest m.lehr -o parts.csv"), HasSubstr("parts.csv"));
}

TEST_F(Cli, TheOptimumStaysNearTheDataUnlessItMayLeave)
{
    write("line.csv", csvOf("a,b,y", 400, 1, [](RandomSequence& random) {
              const double a = random.uniform();
              const double b = a + 0.1 * random.uniform();
              return fmt::format("{:.4f},{:.4f},{:.4f}", a, b, a - 0.5 * b);
          }));
    runJson("train line.csv --no-data --hidden none --rounds 20 --devices host -o m.lehr");
    const nlohmann::json near = runJson("optimise m.lehr --maximise y");
    EXPECT_NEAR(near["inputs"]["b"], near["inputs"]["a"], 0.1);
    EXPECT_THAT(near["warnings"].dump(), HasSubstr("--anywhere"));
    const nlohmann::json far = runJson("optimise m.lehr --maximise y --anywhere --devices "
                                       + runJson("devices")["devices"][0]["id"].get<std::string>());
    EXPECT_LT(far["inputs"]["b"], 0.1);
    EXPECT_EQ(far["outside"], true);
}

TEST_F(Cli, SuggestionsAreDistinctAndCanBeAppended)
{
    // Nothing was measured between 0.55 and 0.9, and the best lies at 0.25.
    write("runs.csv", csvOf("run id,x,y", 25, 1, [](RandomSequence& random) {
              const double x = std::fmod(0.9 + 0.65 * random.uniform(), 1);
              return fmt::format("r{},{:.4f},{:.4f}", random.next(), x, -std::cos(5 * (x - 0.25)));
          }));
    runJson("train runs.csv --holdout 0 --hidden 6 --rounds 30 --devices host -o m.lehr");
    EXPECT_NEAR(runJson("suggest m.lehr -o next.csv")["inputs"][0]["x"], 0.73, 0.1);
    runJson("suggest m.lehr --minimise y --count 4 -o next.csv");
    const Columns next(read("next.csv"));
    EXPECT_THAT(next.names, testing::ElementsAre("run id", "x", "y"));
    EXPECT_NEAR(next.numbers("x")[0], 0.25, 0.03);
    EXPECT_EQ(std::set(next.cells.at("x").begin(), next.cells.at("x").end()).size(), 4U);
    EXPECT_EQ(runJson("inspect runs.csv --append next.csv")["rows"], 29);
    EXPECT_THAT(runJson("suggest m.lehr --fix x=0.5 --count 2 -o next.csv")["warnings"].dump(),
                HasSubstr("only 1 different row"));
}

} // namespace
} // namespace lehr::test
