#include "tests/cli/cli_fixture.h"

#include <csignal>

namespace lehr::test {
namespace {

class LostWork : public Cli {
protected:
    void trainThreeRuns() const
    {
        trainCurve("--rounds 2");
        runJson("train model.lehr --seed 2 --hidden 3 -o model.lehr");
        runJson("train model.lehr --seed 3 --hidden 4 -o model.lehr");
    }

    [[nodiscard]] int runsIn(const std::string& model) const { return runJson("inspect " + model).at("runs"); }

    /// Returns once it has a network that is worth saving.
    void startEndlessRun(QProcess& process, const std::string& source, const std::string& output) const
    {
        start(process, "train " + source + " --hidden 8 --devices host --rounds 1000000000 --checkpoint 0.01 -o "
                           + output + ".lehr");
        const std::string checkpoint = output + ".checkpoint.lehr";
        while (!process.waitForFinished(20)
               && !(exists(checkpoint) && runJson("inspect " + checkpoint)["model"]["rounds"] > 0)) {}
    }

    static CliResult endWith(int signal, QProcess& process)
    {
        kill(static_cast<pid_t>(process.processId()), signal);
        return finish(process);
    }

    const std::string diverging = " --activation x*exp(x) --trainer sgd --learning-rate 1000 --devices host ";
};

TEST_F(LostWork, AProjectIsNeverReplacedByAnotherKindOfFile)
{
    trainCurve("--rounds 1");
    QFile::copy(folder.filePath("model.lehr"), folder.filePath("other"));
    for (const char* command : {"predict model.lehr curve.csv -o other", "export model.lehr --format c -o other",
                                "compare curve.csv --table-csv other"})
        EXPECT_THAT(refusal(command), HasSubstr("is a Lehr project"));
    EXPECT_TRUE(read("other") == read("model.lehr"));
    EXPECT_THAT(refusal("compare curve.csv -o a --table-csv ./a"), HasSubstr("two outputs"));
    EXPECT_THAT(refusal("train curve.csv -o -"), HasSubstr("standard output"));
    EXPECT_EQ(run("predict model.lehr curve.csv -o -").output, run("predict model.lehr curve.csv").output);
    EXPECT_FALSE(exists("-") || exists("a"));
}

TEST_F(LostWork, AProjectThatHoldsMoreIsKeptAsABackup)
{
    trainThreeRuns();
    EXPECT_FALSE(exists("model.backup.lehr"));
    EXPECT_THAT(trainCurve("--rounds 1 --with-data")["warnings"].dump(), HasSubstr("kept as model.backup.lehr"));
    EXPECT_EQ(runsIn("model.backup.lehr"), 3);

    trainCurve("--rounds 1");
    EXPECT_EQ(runJson("inspect model.backup-2.lehr")["holds_rows"], true);
    trainCurve("--rounds 1");
    EXPECT_FALSE(exists("model.backup-3.lehr"));
}

TEST_F(LostWork, AnyRunOfAProjectCanBeUsed)
{
    trainThreeRuns();
    EXPECT_EQ(runJson("export model.lehr --run 2 --format c -o f.h")["multiply_adds"], 9);
    EXPECT_NE(run("predict model.lehr curve.csv --run 1").output, run("predict model.lehr curve.csv").output);
    EXPECT_EQ(runJson("evaluate model.lehr curve.csv --run 3"), runJson("evaluate model.lehr curve.csv"));
    EXPECT_EQ(runJson("train model.lehr --run 2 -o again.lehr")["holdout"],
              runJson("inspect model.lehr --run 2")["model"]["holdout"]);
    EXPECT_THAT(refusal("evaluate model.lehr curve.csv --run 4"), HasSubstr("has 3 runs"));
}

TEST_F(LostWork, ARunThatDivergesTakesThePlaceOfNoModel)
{
    trainCurve();
    const nlohmann::json scores = runJson("evaluate model.lehr curve.csv");
    EXPECT_EQ(run("train model.lehr" + diverging + "-o model.lehr").status, 1);
    EXPECT_EQ(runsIn("model.lehr"), 2);
    EXPECT_EQ(run("train curve.csv" + diverging + "-o model.lehr").status, 1);
    EXPECT_EQ(runJson("inspect model.diverged.lehr")["model"]["outcome"], "diverged");
    EXPECT_EQ(runJson("evaluate model.lehr curve.csv"), scores);
    EXPECT_EQ(runJson("train model.lehr -o again.lehr")["outcome"], "finished");
}

#ifdef Q_OS_LINUX
TEST_F(LostWork, EverySignalToStopSavesTheBestSoFar)
{
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        QProcess process;
        const std::string name = "stopped" + std::to_string(signal);
        startEndlessRun(process, "curve.csv", name);
        EXPECT_EQ(endWith(signal, process).status, 130) << signal;
        EXPECT_EQ(runJson("inspect " + name + ".lehr")["model"]["outcome"], "stopped");
    }
}

TEST_F(LostWork, AClosedPipeSavesTheBestSoFar)
{
    QProcess shell;
    shell.setWorkingDirectory(folder.path());
    shell.start(
        "sh", {"-c", "\"$0\" train curve.csv --devices host --rounds 1000000000 -o model.lehr 2>&1 | true", LEHR_CLI});
    finish(shell);
    EXPECT_GT(runJson("inspect model.lehr")["model"]["rounds"], 0);
}

TEST_F(LostWork, CtrlCBeforeTheFirstRoundLeavesTheEarlierModel)
{
    trainCurve();
    const std::string earlier = read("model.lehr");
    QProcess process;
    start(process, "train curve.csv --devices host --steps-per-round 2000000000 --rounds 9 -o model.lehr");
    ASSERT_TRUE(process.waitForReadyRead(60'000)); // The network is announced once Ctrl-C is safe.
    const CliResult result = endWith(SIGINT, process);
    EXPECT_EQ(result.status, 130);
    EXPECT_THAT(result.output, HasSubstr("nothing was saved"));
    EXPECT_TRUE(read("model.lehr") == earlier);
}

TEST_F(LostWork, TwoCommandsThatSaveOneProjectBothKeepTheirRun)
{
    trainCurve("--rounds 1");
    QProcess slow;
    startEndlessRun(slow, "model.lehr", "model");
    runJson("train model.lehr --hidden 3 --checkpoint 0 -o model.lehr");
    EXPECT_THAT(endWith(SIGINT, slow).diagnostics, HasSubstr("another program added 1 run"));
    EXPECT_EQ(runsIn("model.lehr"), 3);
    EXPECT_EQ(runJson("inspect model.lehr --run 2")["model"]["shape"], "2:3:1");
    EXPECT_EQ(runJson("inspect model.lehr")["model"]["outcome"], "stopped");

    startEndlessRun(slow, "curve.csv", "fresh");
    trainCurve("--rounds 1 --checkpoint 0 -o fresh.lehr");
    endWith(SIGINT, slow);
    EXPECT_EQ(runJson("inspect fresh.backup.lehr")["model"]["outcome"], "finished");
}

TEST_F(LostWork, ForgettingToResumeKeepsTheCheckpoint)
{
    QProcess process;
    startEndlessRun(process, "curve.csv", "model");
    endWith(SIGKILL, process);
    const std::string checkpoint = read("model.checkpoint.lehr");
    trainCurve("--checkpoint 1e-9");
    EXPECT_TRUE(read("model.checkpoint.lehr") == checkpoint);
}
#endif

} // namespace
} // namespace lehr::test
