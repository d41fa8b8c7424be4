#include "tests/cli/cli_fixture.h"
#include "tests/cli/tables.h"

namespace lehr::test {
namespace {

TEST_F(Cli, DirectionsHoldForEveryValueEvenAgainstTheData)
{
    // The target dips along `up` and has a bump along `down`.
    write("train.csv", csvOf("up,down,free,y", 400, 1, [](RandomSequence& random) {
              const double up = random.uniform();
              const double down = random.uniform();
              const double free = random.uniform();
              return fmt::format("{:.4f},{:.4f},{:.4f},{:.4f}", up, down, free,
                                 3 * up + 0.5 * std::sin(9 * up) - 2 * down * down + 0.2 * std::sin(9 * down)
                                     + std::cos(6 * free));
          }));
    std::string sweep = "up,down,free\n";
    for (int step = -60; step <= 60; ++step)
        sweep += fmt::format("{},{},0.3\n", 0.5 + std::sinh(step / 8.0) / 8, 0.5 - std::sinh(step / 8.0) / 50);
    write("sweep.csv", sweep);
    for (const std::string network :
         {"--hidden 8,8 --rounds 30", "--hidden 16 --activation relu --curves 9 --input-scales --rounds 30",
          "--hidden 8 --activation -tanh(x) --rounds 30", "--rounds 80"}) {
        const nlohmann::json trained =
            runJson("train train.csv --increasing up --decreasing down --devices host -o m.lehr " + network);
        EXPECT_GT(trained["holdout"]["r2"], 0.9) << network;
        const std::vector<double> values = Columns(run("predict m.lehr sweep.csv").output).numbers("y");
        EXPECT_TRUE(std::ranges::is_sorted(values)) << network;
    }
    const std::string train = "train train.csv -o m.lehr --increasing ";
    EXPECT_THAT(refusal(train + "up --hidden 4 --activation swish"), HasSubstr("turns round near x = -1.3"));
    EXPECT_THAT(refusal(train + "up --hidden 4 --activation prelu"), HasSubstr("may learn any shape"));
    EXPECT_THAT(refusal(train + "up --trainer adam"), HasSubstr("Only annealing"));
    EXPECT_THAT(refusal(train + "up --decreasing up"), HasSubstr("named twice"));
    EXPECT_THAT(refusal(train + "y"), HasSubstr("not an input"));
    EXPECT_THAT(refusal(train + "up --derive d=up*free"), HasSubstr("also depends on it"));
}

TEST_F(Cli, TheSecondClassBecomesLikelierAlongAnIncreasingInput)
{
    write("train.csv", csvOf("load,state", 300, 1, [](RandomSequence& random) {
              const double load = random.uniform();
              return fmt::format("{:.3f},{}", load, load > 0.4 && std::abs(load - 0.7) > 0.05 ? "worn" : "good");
          }));
    write("sweep.csv", "load\n-9\n0.1\n0.5\n0.6\n0.7\n0.8\n9\n");
    runJson("train train.csv --increasing load --hidden 8 --rounds 30 --devices host -o m.lehr");
    const std::vector<double> values = Columns(run("predict m.lehr sweep.csv").output).numbers("state:worn");
    EXPECT_TRUE(std::ranges::is_sorted(values));
    EXPECT_GT(values[5] - values[1], 0.5);
}

TEST_F(Cli, ADerivedInputIsComputedByTheModel)
{
    write("train.csv", csvOf("flow rate,area,kind,y", 200, 1, [](RandomSequence& random) {
              const double flow = 1 + random.uniform();
              const double area = 0.2 + random.uniform();
              return fmt::format("{},{},k{},{}", flow, area, random.below(2), 3 * flow / area + 1);
          }));
    write("new.csv", "area,kind,flow rate\n0.5,k0,1.5\n0,k0,1\n");
    const std::string train =
        "train train.csv --hidden none --regularise off --rounds 40 --devices host -o m.lehr --derive ";
    for (const std::string others : {"", " --ignore 1,area,kind"}) {
        EXPECT_LT(runJson(fmt::format("{}\"speed=`flow rate`/area\"{}", train, others))["holdout"]["rmse"], 0.01);
        const CliResult predicted = run("predict m.lehr new.csv");
        EXPECT_THAT(Columns(predicted.output).numbers("y"),
                    testing::ElementsAre(testing::DoubleNear(10, 0.01), testing::IsNan()));
        EXPECT_THAT(predicted.diagnostics, HasSubstr("no finite value rules out 1 row (row 2"));
    }
    EXPECT_THAT(refusal(train + "d=1/aera"), HasSubstr("at character 3: 'aera' is unknown. Did you mean area?"));
    EXPECT_THAT(refusal(train + "\"d=2*flow rate\""), HasSubstr("between backticks: `flow rate`"));
    EXPECT_THAT(refusal(train + "d=y/area"), HasSubstr("uses the target"));
    EXPECT_THAT(refusal(train + "d=kind*2"), HasSubstr("holds categories"));
    EXPECT_THAT(refusal(train + "area=area^2"), HasSubstr("already is a column"));
    EXPECT_THAT(refusal(train + "d=log(-area)"), HasSubstr("no finite value in"));
    EXPECT_THAT(refusal(train + "area^2"), HasSubstr("a name and a formula"));
}

} // namespace
} // namespace lehr::test
