#include "core/data/random_sequence.h"
#include "tests/cli/cli_fixture.h"

#include <fmt/format.h>

namespace lehr::test {
namespace {

TEST_F(Cli, ACrossedPairLetsEvenALinearModelLearnItsCombinations)
{
    std::string table = "tool,x,steel,y\n";
    RandomSequence random(2);
    for (int row = 0; row < 600; ++row) {
        const std::size_t tool = random.below(5);
        const std::size_t steel = random.below(5);
        const double x = random.uniform();
        table += fmt::format("t{},{:.3f},s{},{:.3f}\n", tool, x, steel, x + static_cast<double>((tool + steel) % 5));
    }
    write("pairs.csv", table);
    const std::string train = "train pairs.csv --hidden none --rounds 20 --devices host -o m.lehr --bind ";
    EXPECT_GT(runJson(train + "fourier")["holdout"]["rmse"], 1);
    for (const std::string kind : {"fourier", "permutation"}) {
        const nlohmann::json run = runJson(train + kind + " --cross tool,steel --bind-width 48");
        EXPECT_EQ(run["shape"], "49:1");
        EXPECT_LT(runJson("evaluate m.lehr pairs.csv")["rmse"], 0.1) << kind;
    }
    EXPECT_THAT(refusal(train + "fourier --cross tool,x"), HasSubstr("\"x\" is not one"));
    EXPECT_THAT(refusal(train + "fourier --cross tool"), HasSubstr("has no partner"));
    EXPECT_THAT(refusal("train curve.csv --bind fourier -o m.lehr"), HasSubstr("nothing to bind"));
}

TEST_F(Cli, PretrainingLearnsFromRowsWithoutATarget)
{
    // Each row is one of four patterns of 16 flags, with noise.
    std::string table;
    for (int flag = 0; flag < 16; ++flag)
        table += fmt::format("f{},", flag);
    table += "pattern\n";
    RandomSequence random(3);
    for (int row = 0; row < 1000; ++row) {
        const std::size_t pattern = random.below(4);
        for (std::size_t flag = 0; flag < 16; ++flag)
            table += (flag / 4 == pattern) != (random.uniform() < 0.05) ? "1," : "0,";
        table += row < 100 ? fmt::format("p{}\n", pattern) : "\n";
    }
    write("flags.csv", table);
    for (const std::string options : {"--trainer adam --epochs 150", "--rounds 20 --activation relu"}) {
        const nlohmann::json run =
            runJson("train flags.csv --target pattern --init rbm --hidden 8 --devices host -o m.lehr " + options);
        EXPECT_THAT(run["method"], HasSubstr("900 rows without a target"));
        EXPECT_LT(run["reconstruction_errors"].back(), 0.6 * run["reconstruction_errors"].front().get<double>());
        EXPECT_GE(run["holdout"]["accuracy"], 0.9) << options;
    }
    EXPECT_THAT(refusal("train flags.csv --init rbm --hidden none -o m.lehr"), HasSubstr("no hidden layer"));
}

} // namespace
} // namespace lehr::test
