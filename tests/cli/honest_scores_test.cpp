// Tables whose score misleads, from the files in cases/modelling.
#include "tests/cli/cli_fixture.h"

#include <cmath>
#include <fstream>
#include <sstream>

namespace lehr::test {
namespace {

using testing::ContainsRegex;

std::string modelling(const std::string& file, const std::string& options = {})
{
    return "train " + file + "--devices host --rounds 5 --seed 1 -o m.lehr " + options;
}

TEST_F(Cli, RepeatedNoiseAndARandomWalkScoreAsWhatTheyAre)
{
    for (const auto& [name, overruling] :
         {std::pair{"repeated-rows.csv", "--equal-rows apart"}, {"drifting-log.csv", "--split random"}}) {
        const std::string file = caseFile(std::string("modelling/") + name);
        const nlohmann::json result = runJson(modelling(file));
        EXPECT_LT(result["holdout"]["r2"], 0.5) << name;
        EXPECT_THAT(result["warnings"].dump(), HasSubstr(overruling));
        EXPECT_GT(runJson(modelling(file, overruling))["holdout"]["r2"], 0.8) << name;
    }
}

TEST_F(Cli, CodesDecadesCountsAndAnglesAreModelledAsWhatTheyAre)
{
    const nlohmann::json codes = runJson(modelling(caseFile("modelling/class-codes.csv")));
    EXPECT_GT(codes["holdout"]["accuracy"], 0.9);
    EXPECT_LT(codes["holdout"]["log_loss"], 0.3);
    EXPECT_NEAR(codes["baselines"]["constant"]["train"]["log_loss"], std::log(4), 0.1);

    /// The share of rows whose prediction passes a test against the truth, which is in the last column.
    const auto shareWhere = [&](const std::string& name, const std::function<bool(double, double)>& test) {
        const std::string file = caseFile("modelling/" + name);
        EXPECT_THAT(runJson(modelling(file))["warnings"].dump(), HasSubstr(", set --")) << name;
        std::istringstream predictions(run("predict m.lehr " + file).output);
        std::ifstream truths(LEHR_TESTS_DIR "/cases/modelling/" + name);
        double rows = -1;
        double passing = 0;
        for (std::string predicted, truth; std::getline(predictions, predicted) && std::getline(truths, truth);) {
            if (++rows > 0 && test(std::stod(predicted), std::stod(truth.substr(truth.rfind(',') + 1))))
                ++passing;
        }
        return passing / rows;
    };
    EXPECT_GT(shareWhere("decades.csv", [](double got, double truth) { return std::abs(got / truth - 1) < 0.1; }), 0.5);
    EXPECT_EQ(shareWhere("counts.csv", [](double got, double) { return got >= 0; }), 1);
    EXPECT_GT(shareWhere("wrapped-angle.csv",
                         [](double got, double truth) { return std::abs(std::remainder(got - truth, 360)) < 30; }),
              0.985);
}

TEST_F(Cli, EachClassIsScored)
{
    const std::string command = modelling(caseFile("modelling/rare-class.csv"));
    const nlohmann::json result = runJson(command);
    const nlohmann::json& crack = result["holdout"]["classes"][1];
    EXPECT_EQ(crack["name"], "crack");
    EXPECT_EQ(crack["rows"].get<int>() + result["train"]["classes"][1]["rows"].get<int>(), 6);
    EXPECT_EQ(crack["recall"], 0);
    EXPECT_THAT(result["warnings"],
                testing::ElementsAre(
                    "The class \"crack\" is never predicted. To make rare classes count more, set --balance-classes."));
    EXPECT_THAT(run(command).output, ContainsRegex("cold +160 .*crack +6 .*hot +134 "));
    EXPECT_THAT(runJson("evaluate m.lehr " + caseFile("modelling/rare-class.csv"))["warnings"].dump(),
                HasSubstr("crack"));
    EXPECT_THAT(runJson(modelling(caseFile("modelling/noise-classes.csv")))["warnings"].dump(),
                HasSubstr("commonest class"));
}

TEST_F(Cli, EachTargetsScoreLeadsAndAnUnlearntOneIsNamed)
{
    const CliResult result = run(modelling(caseFile("modelling/one-target-unlearnt.csv"), "--target pressure,ratio"));
    EXPECT_THAT(result.output, ContainsRegex("\npressure\n.*\nratio\n.*\nAll targets pooled\n"));
    EXPECT_THAT(result.diagnostics, HasSubstr("always predicting the mean of \"ratio\"."));
    EXPECT_EQ(runJson("inspect m.lehr")["model"]["holdout"]["pooled"], true);
}

TEST_F(Cli, AWorstErrorRunLeadsWithItsWorstError)
{
    EXPECT_THAT(run(modelling("curve.csv ", "--loss max")).output, ContainsRegex("Rows +Worst +RMSE"));
}

TEST_F(Cli, APlainTableDrawsNoWarning)
{
    EXPECT_THAT(trainCurve()["warnings"], testing::IsEmpty());
    EXPECT_EQ(run("predict model.lehr curve.csv").diagnostics.find("Skipped"), std::string::npos);
}

TEST_F(Cli, ADoubtStopsTrainingAndInspectShowsIt)
{
    const std::string file = caseFile("reading/stepped-sweep.txt");
    EXPECT_THAT(refusal(modelling(file)), HasSubstr("--as-read"));
    EXPECT_FALSE(exists("m.lehr"));
    EXPECT_THAT(runJson("inspect " + file)["doubts"].dump(), HasSubstr("R=20"));
    EXPECT_THAT(runJson(modelling(file, "--as-read"))["warnings"].dump(), HasSubstr("R=20"));
    EXPECT_EQ(
        runJson("inspect " + caseFile("reading/missing-codes.csv") + "--missing-value none,-999")["columns"][2]["min"],
        -9999);
}

} // namespace
} // namespace lehr::test
