#include "tests/cli/cli_fixture.h"

namespace lehr::test {
namespace {

TEST_F(Cli, ComparesAndExportsASavedStudyWithNoDisplay)
{
    environment.remove("DISPLAY");
    environment.insert("QT_QPA_PLATFORM", "xcb");
    const nlohmann::json first =
        runJson("compare curve.csv --activation -x --activation \"tanh(k*x) for k in 1, 2\" "
                "--hidden 6 --seeds 2 --steps 300 --regularise off --devices host -o race.lehr");
    ASSERT_EQ(first["ranking"].size(), 3);
    EXPECT_EQ(first["ranking"][2]["activation"], "-x");
    EXPECT_EQ(first["ranking"][2]["seeds"].size(), 2);
    EXPECT_EQ(runJson("compare race.lehr --chart all.png --chart energy=e.svg --chart fits=f.pdf --table-csv t.csv "
                      "--scores-csv s.csv --curves-csv c.csv")["ranking"],
              first["ranking"]);
    EXPECT_THAT(read("all.png"), testing::StartsWith("\x89PNG"));
    EXPECT_THAT(read("e.svg"), HasSubstr("tanh(2*x)"));
    EXPECT_THAT(read("f.pdf"), testing::StartsWith("%PDF"));
    EXPECT_THAT(read("t.csv"), HasSubstr("\n3,'-x,"));
    EXPECT_EQ(std::ranges::count(read("s.csv"), '\n'), 7);
    EXPECT_THAT(read("c.csv"), HasSubstr("tanh(1*x),2,300,"));
    EXPECT_EQ(run("evaluate race.lehr curve.csv").status, 0);
}

TEST_F(Cli, RefusesAStudyThatCannotBeFair)
{
    for (const std::string options : {"--hidden 2 --hidden 3 --original-seven", "--steps 9 --time 1", "--seeds 0",
                                      "--trainer lm --trainer adam --steps 9", "--chart a.gif", "--hidden none"})
        EXPECT_EQ(run("compare curve.csv --devices host " + options).status, 2) << options;
}

TEST_F(Cli, ShrinksAndLetsAnyPointBePicked)
{
    const nlohmann::json found =
        runJson("shrink curve.csv --tolerance 1000 --rounds 2 --regularise off --devices host -o small.lehr");
    EXPECT_EQ(found["met"], true);
    EXPECT_EQ(found["chosen"]["name"], "none");
    runJson("shrink small.lehr --pick 2 -o other.lehr");
    EXPECT_THAT(run("inspect other.lehr").output, HasSubstr("2:2:1"));
}

} // namespace
} // namespace lehr::test
