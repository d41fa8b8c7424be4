#include "tests/cli/cli_fixture.h"

#include <QDir>

#include <QDirIterator>
#include <cmath>
#include <csignal>
#include <sys/resource.h>

namespace lehr::test {
namespace {

class CliFailure : public Cli {
protected:
    /// A write past `bytes` kills the program, or if it `survives`, fails as on a full disk.
    [[nodiscard]] CliResult runWithRoomFor(rlim_t bytes, bool survives, const std::string& arguments) const
    {
        QProcess process;
        process.setChildProcessModifier([=] {
            const rlimit limit{bytes, bytes};
            setrlimit(RLIMIT_FSIZE, &limit);
            std::signal(SIGXFSZ, survives ? SIG_IGN : SIG_DFL);
        });
        start(process, arguments);
        return finish(process);
    }

    [[nodiscard]] bool hasCheckpoint() const { return QFile::exists(folder.filePath("model.checkpoint.lehr")); }

    /// Kills a run once its checkpoint fits the curve, and returns the checkpoint's error.
    [[nodiscard]] double killLongRun() const
    {
        QProcess process;
        start(process, training + "--time 200 --checkpoint 0.05");
        double error = 100;
        while (error > 1 && !process.waitForFinished(50) && process.state() == QProcess::Running) {
            if (hasCheckpoint())
                error = errorOf("model.checkpoint.lehr");
        }
        process.kill();
        process.waitForFinished();
        return errorOf("model.checkpoint.lehr");
    }

    [[nodiscard]] double errorOf(const std::string& model) const
    {
        return runJson("evaluate " + model + " curve.csv").at("rmse");
    }

    /// Beside the system's own.
    void installBrokenDriver()
    {
        ASSERT_TRUE(QDir(folder.path()).mkdir("vendors"));
        for (const QFileInfo& file : QDir("/etc/OpenCL/vendors").entryInfoList({"*.icd"}))
            ASSERT_TRUE(QFile::copy(file.filePath(), folder.filePath("vendors/" + file.fileName())));
        environment.insert("OCL_ICD_VENDORS", folder.filePath("vendors"));
        environment.insert("XDG_CACHE_HOME", folder.filePath("cache"));
        soundDevices = runJson("devices").at("devices");
        write("vendors/broken.icd", LEHR_BROKEN_DRIVER "\n");
    }

    std::string training = "train curve.csv --hidden 8 --devices host --regularise off --holdout 0 -o model.lehr ";
    nlohmann::json soundDevices;
};

TEST_F(CliFailure, KilledWhileSavingLeavesTheEarlierFileWhole)
{
    trainCurve();
    const std::string earlier = read("model.lehr");
    EXPECT_EQ(runWithRoomFor(1000, false, training + "--rounds 2").status, -1);
    EXPECT_TRUE(read("model.lehr") == earlier);
}

TEST_F(CliFailure, AFullDiskIsReportedAndLeavesTheEarlierFileWhole)
{
    trainCurve();
    const std::string earlier = read("model.lehr");
    const CliResult result = runWithRoomFor(1000, true, training + "--rounds 2 --checkpoint 1e-9");
    EXPECT_GT(result.status, 0);
    EXPECT_THAT(result.diagnostics, HasSubstr("Warning: Cannot write model.checkpoint.lehr"));
    EXPECT_THAT(result.diagnostics, HasSubstr("Error: Cannot write model.lehr"));
    EXPECT_TRUE(read("model.lehr") == earlier);
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files), QStringList({"curve.csv", "model.lehr"}));
}

TEST_F(CliFailure, AFailedSavePrintsTheScoresAndSavesTheModelAlone)
{
    std::string table = "a,y\n";
    for (int row = 0; row < 3000; ++row)
        table += std::to_string(std::sin(row)) + ',' + std::to_string(std::sin(2 * row)) + '\n';
    write("curve.csv", table);
    const CliResult result = runWithRoomFor(10'000, true, training + "--rounds 2 --with-data");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.output, HasSubstr("RMSE"));
    EXPECT_THAT(result.diagnostics, HasSubstr("File too large. The model alone was saved as model.lehr"));
    EXPECT_LT(errorOf("model.lehr"), 1);
}

TEST_F(CliFailure, AKilledRunResumesFromItsCheckpoint)
{
    const double error = killLongRun();
    ASSERT_LT(error, 1);

    const CliResult other = run(training + "--resume --hidden 9");
    EXPECT_EQ(other.status, 2);
    EXPECT_THAT(other.diagnostics, HasSubstr("another network"));

    const nlohmann::json afresh = runJson(training + "--rounds 1");
    EXPECT_THAT(afresh.at("warnings").dump(), HasSubstr("--resume"));
    EXPECT_GT(errorOf("model.lehr"), error);

    EXPECT_GT(runJson(training + "--rounds 1 --resume").at("rounds"), 1);
    EXPECT_LE(errorOf("model.lehr"), error * 1.01);
    EXPECT_FALSE(hasCheckpoint());
}

TEST_F(CliFailure, ADriverThatCrashesIsLeftOut)
{
    installBrokenDriver();
    const nlohmann::json listing = runJson("devices");
    EXPECT_EQ(listing.at("devices"), soundDevices);
    EXPECT_THAT(listing.at("warnings").dump(), HasSubstr("broken.icd crashed"));
}

TEST_F(CliFailure, ADriverThatCrashesIsLeftOutWhereverTheLoaderFindsIt)
{
    installBrokenDriver();
    environment.insert("OPENCL_VENDOR_PATH", environment.value("OCL_ICD_VENDORS"));
    environment.remove("OCL_ICD_VENDORS");
    EXPECT_EQ(runJson("devices").at("devices"), soundDevices);
}

TEST_F(CliFailure, TheNextStartRecoversFromADamagedDriverCache)
{
    environment.insert("XDG_CACHE_HOME", folder.filePath("cache"));
    environment.remove("POCL_CACHE_DIR");
    const std::string command =
        "train --example sqrt --hidden none --trainer classic --rounds 1 --devices cpu -o model.lehr";
    ASSERT_EQ(run(command).status, 0);
    QDirIterator libraries(folder.filePath("cache/lehr/pocl"), {"*.so"}, QDir::Files, QDirIterator::Subdirectories);
    if (!libraries.hasNext())
        GTEST_SKIP() << "The processor's driver is not PoCL.";
    while (libraries.hasNext())
        ASSERT_TRUE(QFile::resize(libraries.next(), 100));

    const CliResult crash = run(command);
    EXPECT_TRUE(crash.status == 0 || crash.diagnostics.find("cache/lehr/pocl") != std::string::npos)
        << crash.diagnostics;
    EXPECT_EQ(run(command).status, 0);
}

TEST_F(CliFailure, ADriverThatHangsIsLeftOut)
{
    installBrokenDriver();
    environment.insert("BROKEN_DRIVER_HANGS", "1");
    environment.insert("LEHR_DRIVER_SECONDS", "1");
    const nlohmann::json listing = runJson("devices");
    EXPECT_EQ(listing.at("devices").back().at("id"), "host");
    EXPECT_THAT(listing.at("warnings").dump(), HasSubstr("broken.icd did not answer"));
}

} // namespace
} // namespace lehr::test
