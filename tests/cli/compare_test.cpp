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

TEST_F(Cli, ExtendsACrossedStudyAndWritesItForAPaper)
{
    write("other.csv", read("curve.csv") + "0.1,0.2,102.2\n");
    const nlohmann::json first =
        runJson("compare curve.csv --activation -x --activation tanh --hidden 3 --hidden 4,4 --also-on other.csv "
                "--seeds 2 --steps 200 --regularise off --devices host -o race.lehr");
    ASSERT_EQ(first["parts"].size(), 4);
    EXPECT_EQ(first["parts"][3]["on"], "other.csv, layers 4,4");
    EXPECT_EQ(first["mean_ranks"][0], (nlohmann::json{{"name", "tanh"}, {"rank", 1}}));

    EXPECT_THAT(refusal("compare race.lehr --extend --seeds 3"), HasSubstr("other.csv, layers 3"));
    const nlohmann::json grown =
        runJson("compare race.lehr --extend --also-on other.csv --activation x^2*0.5 --seeds 3 --table-latex t.tex "
                "--table-markdown t.md --chart errors=e.svg --chart-title Trials --chart-entry tanh --chart-grey "
                "--chart-size 85x60 --chart-font 7");
    const auto seedsOfTanh = [](const nlohmann::json& study) {
        const nlohmann::json& ranking = study["parts"][3]["ranking"];
        return std::ranges::find(ranking, "tanh", [](const auto& entry) { return entry["name"]; })->at("seeds");
    };
    ASSERT_EQ(seedsOfTanh(grown).size(), 3);
    EXPECT_EQ(seedsOfTanh(grown)[1], seedsOfTanh(first)[1]) << "A run that was repeated would differ in its time.";
    EXPECT_THAT(read("t.tex"), HasSubstr("x\\textasciicircum{}2*0.5 &"));
    EXPECT_THAT(read("t.md"), HasSubstr("| x^2\\*0.5 |"));
    EXPECT_THAT(read("e.svg"), AllOf(HasSubstr("Trials"), HasSubstr("tanh"), Not(HasSubstr("x^2"))));
}

TEST_F(Cli, LearnsTheSlopeThatMakesOneNeuronAnAbsoluteValue)
{
    std::string table = "x,y\n";
    for (int step = -100; step <= 100; ++step)
        table += std::to_string(step) + ',' + std::to_string(std::abs(step)) + '\n';
    write("abs.csv", table);
    const std::string train = "train abs.csv --hidden 1 --activation \"x > 0 ? x : a*x learn a=0.1\" -o a.lehr ";
    for (const char* options : {"--devices host --rounds 40", "--devices host --trainer adam --epochs 2000"}) {
        const nlohmann::json learned = runJson(train + options)["learned"];
        ASSERT_EQ(learned.size(), 1);
        EXPECT_EQ(learned[0]["name"], "a");
        EXPECT_NEAR(learned[0]["value"], -1, 0.02) << options;
    }
    EXPECT_LT(runJson("evaluate a.lehr abs.csv")["rmse"], 1);
    EXPECT_THAT(refusal(train + "--trainer lm"), HasSubstr("constants"));
    EXPECT_THAT(run(train + "--devices host --moves blind --rounds 2").diagnostics, HasSubstr("constants"));
}

TEST_F(Cli, RefusesAStudyThatCannotBeFair)
{
    for (const std::string options :
         {"--trainer lm --trainer adam --original-seven", "--extend", "--discover 0", "--steps 9 --time 1", "--seeds 0",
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
