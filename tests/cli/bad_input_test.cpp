#include "tests/cli/cli_fixture.h"

#include <QDir>

#include <utility>

namespace lehr::test {
namespace {

TEST_F(Cli, BadInputGetsAMessageAndLosesNothing)
{
    trainCurve("--rounds 1 --no-data");
    write("empty.csv", "");
    write("lacking.csv", "a,y\n1,2\n3,4\n");
    write("earlier.lehr", "earlier work");
    const std::string table = read("curve.csv");
    const QStringList files = QDir(folder.path()).entryList();

    // A run that got as far as training would not end in time.
    const std::string train = "train curve.csv --time 1000 -o earlier.lehr ";
    const std::pair<std::string, const char*> faults[] = {
        {train + "--activation \"1 + sigmod(x)\"", "at character 5: 'sigmod' is unknown. Did you mean sigmoid?"},
        {train + "--target weight", "weight"},
        {train + "--hidden 4,,4", "--hidden is \"4,,4\"; it must be widths"},
        {train + "--hidden 4,-1", "Hidden layer 2 has -1 neurons"},
        {train + "--holdout 0,2", "--holdout is \"0,2\"; it must be a number"},
        {train + "--population 0", "The population is 0"},
        {train + "--seed -1", "--seed is \"-1\""},
        {train + "--loss square", "one of: mse, mae"},
        {train + "--split group", "random, last or group:COL"},
        {train + "--devices 99", "99"},
        {train + "--hiden 4", "Did you mean --hidden?"},
        {train + "--example sqrt", "exactly one of"},
        {train + "-o nowhere/model.lehr", "nowhere"},
        {train + "-o ./curve.csv", "would replace the input"},
        {"train curve.csv", "--output is required"},
        {"train empty.csv -o earlier.lehr", "empty"},
        {"train absent.csv -o earlier.lehr", "absent.csv"},
        {"train model.lehr -o earlier.lehr", "without its data"},
        {"predict model.lehr lacking.csv -o out.csv", "lacks a column"},
        {"predict model.lehr curve.csv -o curve.csv", "would replace the input"},
        {"predict model.lehr curve.csv", "needs -o"},
        {"evaluate earlier.lehr curve.csv", "earlier.lehr"},
        {"inspect curve.csv --separator ab", "one character"},
        {"trian", "Did you mean train?"},
        {"", "A command is required"},
    };
    for (const auto& [arguments, message] : faults) {
        SCOPED_TRACE(arguments);
        const CliResult result = run(arguments + " --json");
        ASSERT_EQ(result.status, 2) << result.diagnostics;
        EXPECT_THAT(result.diagnostics, HasSubstr(message));
        EXPECT_THAT(nlohmann::json::parse(result.output).at("error").get<std::string>(), HasSubstr(message));
    }
    EXPECT_EQ(read("earlier.lehr"), "earlier work");
    EXPECT_EQ(read("curve.csv"), table);
    EXPECT_TRUE(QDir(folder.path()).entryList() == files);
}

TEST_F(Cli, HelpShowsExamples)
{
    for (const std::string command : {"", "devices", "inspect", "train", "predict", "evaluate"}) {
        const CliResult result = run(command + " --help");
        EXPECT_EQ(result.status, 0);
        EXPECT_THAT(result.output, HasSubstr("Examples:\n  lehr-cli " + command));
    }
}

} // namespace
} // namespace lehr::test
