#include "tests/cli/cli_fixture.h"
#include "tests/cli/tables.h"

namespace lehr::test {
namespace {

using testing::ElementsAre;

/// The noise grows tenfold along x.
std::string growingNoise(int rows, std::uint64_t seed, double from = 0, double to = 1)
{
    return csvOf("x,z,y", rows, seed, [=](RandomSequence& random) {
        const double x = std::lerp(from, to, random.uniform());
        const double z = random.uniform();
        return fmt::format("{:.4f},{:.4f},{:.4f}", x, z, std::sin(5 * x) + z + 0.03 * (1 + 9 * x) * normal(random));
    });
}

TEST_F(Cli, IntervalsFollowTheNoiseWithoutTheTable)
{
    write("train.csv", growingNoise(1500, 1));
    for (const std::string network : {"--hidden 12 --rounds 40", "--rounds 120"}) {
        const nlohmann::json trained = runJson("train train.csv --no-data --devices host -o m.lehr " + network);
        EXPECT_NEAR(trained["holdout"]["coverage"][0], 0.9, 0.06) << network;
        for (const double from : {0.0, 0.67}) {
            write("new.csv", growingNoise(1500, 2, from, from + 0.33));
            const Columns predicted(run("predict m.lehr new.csv --interval 0.9").output);
            ASSERT_THAT(predicted.names, ElementsAre("y", "y:low", "y:high"));
            const auto [truth, low, high] = std::tuple(Columns(read("new.csv")).numbers("y"),
                                                       predicted.numbers("y:low"), predicted.numbers("y:high"));
            double covered = 0;
            for (std::size_t row = 0; row < truth.size(); ++row)
                covered += low[row] <= truth[row] && truth[row] <= high[row] ? 1 / 1500.0 : 0;
            EXPECT_NEAR(covered, 0.9, 0.06) << network << ' ' << from;
            EXPECT_NEAR(runJson("evaluate m.lehr new.csv")["coverage"][0], covered, 1e-3);
        }
    }
}

TEST_F(Cli, TheHeldOutRowsHaveNoPartInAnInterval)
{
    write("train.csv", growingNoise(200, 1));
    const auto predictionsWith = [&](const std::string& heldOut) {
        write("test.csv", heldOut);
        runJson("train train.csv --test test.csv --hidden 4 --rounds 10 --devices host -o m.lehr");
        return run("predict m.lehr train.csv --interval 0.8 --outside").output;
    };
    EXPECT_EQ(predictionsWith(growingNoise(50, 2)), predictionsWith(growingNoise(50, 3, 2, 5)));
}

TEST_F(Cli, AnIntervalThatCannotBeGivenSaysWhy)
{
    trainCurve("--regularise off");
    EXPECT_THAT(refusal("predict model.lehr curve.csv --interval 0.9"), HasSubstr("--regularise"));
    runJson("train curve.csv --hidden 3 --rounds 10 --devices host -o model.lehr");
    for (const std::string probability : {"0", "1", "90", "nan"})
        EXPECT_THAT(refusal("predict model.lehr curve.csv --interval " + probability), HasSubstr("between 0 and 1"));
    EXPECT_THAT(refusal("predict model.lehr curve.csv --interval 0.999"), HasSubstr("at most 0.9"));
    EXPECT_THAT(refusal("export model.lehr --format glsl --interval 0.9 -o m.glsl"),
                HasSubstr("Only the formats c, python"));
    EXPECT_THAT(refusal("predict model.lehr curve.csv --threshold 0.3"), HasSubstr("two classes"));
}

TEST_F(Cli, ClassesGetASetAndAThreshold)
{
    const auto table = [](std::uint64_t seed) {
        return csvOf("x,state", 1200, seed, [](RandomSequence& random) {
            const double x = normal(random);
            return fmt::format("{:.4f},{}", x, x + normal(random) > 0 ? "worn" : "good");
        });
    };
    write("train.csv", table(1));
    write("new.csv", table(2));
    runJson("train train.csv --hidden 3 --rounds 20 --devices host -o m.lehr");
    const Columns predicted(run("predict m.lehr new.csv --interval 0.9 --threshold 0.2 --carry state").output);
    const std::vector<double> probabilities = predicted.numbers("state:worn");
    double covered = 0;
    for (std::size_t row = 0; row < probabilities.size(); ++row) {
        ASSERT_EQ(predicted.cells.at("state")[row], probabilities[row] >= 0.2 ? "worn" : "good");
        covered +=
            predicted.cells.at("state:set")[row].find(predicted.cells.at("state:given")[row]) != std::string::npos ? 1
                                                                                                                   : 0;
    }
    EXPECT_NEAR(covered / 1200, 0.9, 0.04);
    EXPECT_THAT(predicted.cells.at("state:set"), testing::IsSupersetOf({"good", "worn", "good|worn"}));
    EXPECT_GT(runJson("evaluate m.lehr new.csv --threshold 0.2")["classes"][1]["recall"], 0.93);
}

TEST_F(Cli, OutsideFlagsHolesAndUnseenCategoriesButFewOrdinaryRows)
{
    // No row lies near a = b = 0.5, and the three shares add up to 1.
    const auto table = [](std::uint64_t seed) {
        return csvOf("a,b,c,p,q,r,tool,y", 1500, seed, [](RandomSequence& random) {
            double a = 0.5;
            double b = 0.5;
            while (std::hypot(a - 0.5, b - 0.5) < 0.22) {
                a = random.uniform();
                b = random.uniform();
            }
            const double c = normal(random);
            const double p = 0.5 * random.uniform();
            const double q = 0.5 * random.uniform();
            return fmt::format("{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},t{},{:.4f}", a, b, c, p, q, 1 - p - q,
                               random.below(3), a * b + p);
        });
    };
    write("train.csv", table(1));
    write("fresh.csv", table(2));
    write("odd.csv", "a,b,c,p,q,r,tool\n0.1,0.8,0,0.2,0.3,0.5,t1\n0.5,0.5,0,0.2,0.3,0.5,t1\n0.1,0.8,0,0.2,0.3,0.55,"
                     "t1\n0.1,0.8,0,0.2,0.3,0.5,t9\n1.2,0.8,0,0.2,0.3,0.5,t1\n0.1,,0,0.2,0.3,0.5,t1\n");
    runJson("train train.csv --no-data --hidden 2 --rounds 2 --devices host -o m.lehr");
    EXPECT_THAT(Columns(run("predict m.lehr odd.csv --outside").output).numbers("outside"),
                ElementsAre(0, 1, 1, 1, 1, 0));
    EXPECT_LT(std::ranges::count(Columns(run("predict m.lehr fresh.csv --outside").output).numbers("outside"), 1), 45);
}

TEST_F(Cli, CarriedCellsStayAsTheyWereTyped)
{
    trainCurve();
    std::string table = "serial,a,when,b\n=1+1,oops,NA,1\n";
    for (int row = 0; row < 300; ++row)
        table += fmt::format("00{}.50,1.0,01/02/2024,2\n", row);
    write("new.csv", table);
    const Columns predicted(run("predict model.lehr new.csv --carry when,1 --carry a").output);
    EXPECT_THAT(predicted.names, ElementsAre("when", "serial", "a", "y"));
    EXPECT_EQ(predicted.cells.at("serial").front(), "'=1+1");
    EXPECT_EQ(predicted.cells.at("a").front(), "oops");
    EXPECT_EQ(predicted.cells.at("serial").back(), "00299.50");
    EXPECT_EQ(predicted.cells.at("when").back(), "01/02/2024");
    EXPECT_EQ(predicted.cells.at("a").back(), "1.0");
    EXPECT_THAT(refusal("predict model.lehr new.csv --carry batch"), HasSubstr("batch"));
}

} // namespace
} // namespace lehr::test
