// Tables and options that other tools have got wrong, from the file to the trained model.
#include "tests/cli/cli_fixture.h"

#include <fmt/format.h>

#include <cmath>

namespace lehr::test {
namespace {

std::string caseTraining(const std::string& name, const std::string& options)
{
    return "train \"" LEHR_TESTS_DIR "/cases/basic/" + name + "\" --devices host -o model.lehr " + options;
}

TEST_F(Cli, AConstantInputIsNamedAndDoesNoHarm)
{
    const nlohmann::json result = runJson(caseTraining("constant-input.csv", "--rounds 30"));
    EXPECT_LT(result["train"]["rmse"], 0.01);
    EXPECT_THAT(result["warnings"].dump(), testing::AllOf(HasSubstr("supply"), HasSubstr("never changes")));
}

TEST_F(Cli, FarScalesAndUnixTimesAreFittedClosely)
{
    const std::string closely = "--regularise off --rounds 60";
    EXPECT_LT(runJson(caseTraining("far-scales.csv", closely))["train"]["rmse"], 1e-8);
    EXPECT_LT(runJson(caseTraining("unix-time.csv", closely))["train"]["rmse"], 0.01);
}

TEST_F(Cli, ADivergedRunExplainsItselfAndSavesAFiniteModel)
{
    const CliResult result =
        run(caseTraining("far-scales.csv", "--activation x*exp(x) --trainer sgd --learning-rate 1000 --json"));
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(nlohmann::json::parse(result.output)["outcome"], "diverged");
    EXPECT_THAT(result.output, HasSubstr("stopped being finite"));
    EXPECT_TRUE(runJson("evaluate model.lehr \"" LEHR_TESTS_DIR "/cases/basic/far-scales.csv\"")["rmse"].is_number());
}

TEST_F(Cli, ALogScaleMakesAPowerLawLinear)
{
    std::string table = "x,y\n";
    for (int row = 0; row < 40; ++row)
        table += fmt::format("{},{}\n", std::pow(1.3, row), 5 * std::pow(1.3, 2 * row));
    write("power.csv", table);
    runJson("train power.csv --log x,y --hidden none --regularise off --rounds 30 --devices host -o model.lehr");
    write("row.csv", "x\n3\n");
    const std::string csv = run("predict model.lehr row.csv").output;
    EXPECT_NEAR(std::stod(csv.substr(csv.find('\n'))), 45, 0.01);
}

TEST_F(Cli, HeldOutRowsComeFromATestTableOrWholeGroups)
{
    write("test.csv", "b,y,a\n1,500,0\n2,500,1\n");
    const nlohmann::json tested = trainCurve("--test test.csv");
    EXPECT_EQ(tested["train"]["rows"], 60);
    EXPECT_EQ(tested["holdout"]["rows"], 2);
    EXPECT_EQ(tested["holdout"]["rmse"], runJson("evaluate model.lehr test.csv")["rmse"]);

    std::string table = "batch,x,y\n";
    for (int row = 0; row < 70; ++row)
        table += fmt::format("{},{},{}\n", row % 10, row, 2 * row + 1);
    write("batches.csv", table);
    const std::string grouped = "train batches.csv --split group:batch --holdout 0.25 --hidden none --rounds 2";
    EXPECT_THAT(runJson(grouped + " --devices host -o model.lehr")["holdout"]["rows"], testing::AnyOf(14, 21));
}

} // namespace
} // namespace lehr::test
