#include "tests/cli/cli_fixture.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace lehr::test {
namespace {

TEST_F(Cli, TrainEvaluateAndPredictAgree)
{
    const nlohmann::json trained = trainCurve("--holdout 0");
    EXPECT_EQ(trained.at("outcome"), "finished");
    EXPECT_EQ(trained.at("weights"), 33);
    EXPECT_TRUE(trained.at("holdout").is_null());
    EXPECT_GT(trained.at("evaluations"), 0);
    const double rmse = trained.at("train").at("rmse");
    EXPECT_LT(rmse, trained.at("baselines").at("linear").at("train").at("rmse").get<double>() / 3);

    EXPECT_NEAR(runJson("evaluate model.lehr curve.csv").at("rmse"), rmse, 1e-12);
    EXPECT_EQ(runJson("inspect model.lehr").at("model").at("train"), trained.at("train"));

    EXPECT_EQ(runJson("predict model.lehr curve.csv -o out.csv").at("rows"), 60);
    EXPECT_EQ(run("predict model.lehr curve.csv").output, read("out.csv"));
    std::istringstream lines(read("out.csv"));
    std::string header;
    lines >> header;
    EXPECT_EQ(header, "y");
    double squares = 0;
    int row = 0;
    for (double value = 0; lines >> value; ++row)
        squares += std::pow(value - curveTarget(row), 2);
    EXPECT_EQ(row, 60);
    EXPECT_NEAR(std::sqrt(squares / row), rmse, 1e-6);
}

TEST_F(Cli, AProjectReplaysItsRunAndFlagsOverrideIt)
{
    const nlohmann::json first = trainCurve("--seed 5 --rounds 3 --activation -x*sigmoid(x)");
    const nlohmann::json again = runJson("train model.lehr -o again.lehr");
    EXPECT_EQ(again.at("train"), first.at("train"));
    EXPECT_EQ(again.at("holdout"), first.at("holdout"));

    const nlohmann::json changed = runJson("train model.lehr --seed 6 --hidden 3,2 -o model.lehr");
    EXPECT_EQ(changed.at("shape"), "2:3:2:1");
    EXPECT_EQ(changed.at("activations").at(1), "-x*sigmoid(x)");
    EXPECT_NE(changed.at("baselines"), first.at("baselines")) << "The seed also draws the split.";
    EXPECT_EQ(runJson("inspect model.lehr").at("runs"), 2);
}

TEST_F(Cli, ClassifiesAnExample)
{
    const nlohmann::json result =
        runJson("train --example penguins --devices host --regularise off --rounds 5 -o p.lehr");
    EXPECT_EQ(result.at("task"), "classification");
    EXPECT_GT(result.at("holdout").at("accuracy"), 0.9);
}

TEST_F(Cli, AnExactColumnNameWinsOverAListOrANumber)
{
    write("odd.csv", "\"T, degC\",1,b,c\n1,5,3,1\n2,3,4,7\n4,8,9,2\n7,1,1,3\n");
    const nlohmann::json result = runJson("train odd.csv --target \"T, degC,4\" --ignore 1 --header-line 1 --holdout 0 "
                                          "--hidden none --devices host --regularise off --rounds 1 -o odd.lehr");
    EXPECT_EQ(result.at("targets"), nlohmann::json({"T, degC", "c"}));
    EXPECT_EQ(result.at("inputs"), nlohmann::json({"b"}));
}

TEST_F(Cli, InspectDescribesEachColumn)
{
    write("mixed.csv", "size;kind\n1,5;a\n;b\n4,5;a\n");
    const nlohmann::json result = runJson("inspect mixed.csv");
    EXPECT_EQ(result.at("rows"), 3);
    EXPECT_EQ(result.at("columns").at(0),
              nlohmann::json::parse(
                  R"({"name": "size", "type": "number", "missing": 1, "min": 1.5, "max": 4.5, "mean": 3})"));
    EXPECT_EQ(result.at("columns").at(1).at("type"), "category");
    EXPECT_THAT(run("inspect mixed.csv").output, HasSubstr("--separator ';' --decimal ','"));
}

#ifdef Q_OS_LINUX
TEST_F(Cli, AGermanLocaleChangesNothing)
{
    const auto predictions = [&] {
        trainCurve("--devices cpu --rounds 2 --holdout 0.25 --activation 1.5*tanh(0.5*x)");
        return run("predict model.lehr curve.csv").output;
    };
    environment.insert("LC_ALL", "C");
    const std::string expected = predictions();
    EXPECT_EQ(std::ranges::count(expected, '.'), 60);

    ASSERT_EQ(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", folder.filePath("de_DE.UTF-8")}), 0);
    environment.insert("LOCPATH", folder.path());
    environment.insert("LC_ALL", "de_DE.UTF-8");
    QProcess probe;
    probe.setProcessEnvironment(environment);
    probe.start("locale", {"decimal_point"});
    ASSERT_EQ(finish(probe).output, ",\n");
    EXPECT_EQ(predictions(), expected);
}

#endif

} // namespace
} // namespace lehr::test
