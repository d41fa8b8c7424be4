// A model that is passed on holds none of its table's rows.
#include "tests/cli/cli_fixture.h"

#include <QDir>

#include <filesystem>

namespace lehr::test {
namespace {

class PrivateRows : public Cli {
protected:
    [[nodiscard]] bool holdsRows(const std::string& model) const
    {
        return read(model).find("table/values.npy") != std::string::npos;
    }

    [[nodiscard]] std::filesystem::path pathOf(const std::string& name) const
    {
        return std::filesystem::path(folder.path().toStdString()) / name;
    }
};

TEST_F(PrivateRows, AreStoredOnlyOnRequestAndThenKept)
{
    trainCurve("--test curve.csv");
    EXPECT_FALSE(holdsRows("model.lehr"));
    runJson("compare curve.csv --devices host --seeds 1 --steps 10 -o race.lehr");
    EXPECT_FALSE(holdsRows("race.lehr"));

    trainCurve("--with-data");
    write("test.csv", "a,b,y\n1,2,3\n");
    QFile::remove(folder.filePath("curve.csv"));
    runJson("train model.lehr --test test.csv -o model.lehr");
    EXPECT_EQ(runJson("inspect model.lehr")["rows"], 60);
    EXPECT_EQ(read("model.lehr").find("test_table/"), std::string::npos);
    EXPECT_FALSE(exists("model.backup.lehr"));
}

TEST_F(PrivateRows, AreFoundByTheirRelativePathAndReadAsBefore)
{
    write("curve.csv", read("curve.csv") + "7,1,-5\n");
    std::filesystem::create_directories(pathOf("job/models"));
    std::filesystem::rename(pathOf("curve.csv"), pathOf("job/curve.csv"));
    const std::string quickly = " --devices host --rounds 2 ";
    const nlohmann::json first = runJson("train job/curve.csv --missing-value -5" + quickly + "-o job/models/m.lehr");
    std::filesystem::rename(pathOf("job"), pathOf("moved"));
    EXPECT_EQ(runJson("train moved/models/m.lehr -o again.lehr")["holdout"], first["holdout"]);
    EXPECT_EQ(run("compare again.lehr --seeds 1" + quickly).status, 0);
    EXPECT_EQ(run("predict again.lehr moved/curve.csv --distance").status, 0);
    EXPECT_THAT(refusal("train again.lehr -o moved/curve.csv"), HasSubstr("a project never replaces"));
}

TEST_F(PrivateRows, AMissingOrChangedTableIsNamed)
{
    trainCurve("--rounds 1");
    const std::string table = read("curve.csv");
    write("curve.csv", table + "1,2,3\n");
    EXPECT_THAT(refusal("train model.lehr -o model.lehr"), HasSubstr("curve.csv has changed"));
    EXPECT_EQ(runJson("train model.lehr --table curve.csv -o longer.lehr")["train"]["rows"], 49);

    QFile::remove(folder.filePath("curve.csv"));
    write("new.csv", table);
    EXPECT_THAT(refusal("predict model.lehr new.csv --distance"), HasSubstr("curve.csv is missing"));
    EXPECT_EQ(run("predict model.lehr new.csv").status, 0);
    EXPECT_TRUE(runJson("inspect model.lehr")["rows"].is_null());
}

#ifdef Q_OS_LINUX
TEST_F(PrivateRows, AFileThatHoldsThemIsNoMoreReadableThanItsSource)
{
    using std::filesystem::perms;
    const auto forOthers = [&](const char* name) {
        return std::filesystem::status(pathOf(name)).permissions() & ~perms::owner_all;
    };
    trainCurve("--rounds 1");
    std::filesystem::permissions(pathOf("model.lehr"), perms(0644));
    std::filesystem::permissions(pathOf("curve.csv"), perms(0600));
    trainCurve("--rounds 1");
    EXPECT_EQ(forOthers("model.lehr"), perms(0044));
    trainCurve("--rounds 1 --with-data");
    EXPECT_EQ(forOthers("model.lehr"), perms::none);
    runJson("train model.lehr -o copy.lehr");
    EXPECT_EQ(forOthers("copy.lehr"), perms::none);
}

TEST_F(PrivateRows, APathNeedNotBeUtf8)
{
    std::filesystem::rename(pathOf("curve.csv"), pathOf("\xE9.csv"));
    QProcess shell;
    shell.setWorkingDirectory(folder.path());
    shell.start(
        "sh",
        {"-c",
         R"sh(e=$(printf '\351') && "$0" train $e.csv --devices host --rounds 1 -o $e.lehr && "$0" train $e.lehr -o $e.lehr)sh",
         LEHR_CLI});
    EXPECT_EQ(finish(shell).status, 0);
    EXPECT_TRUE(std::filesystem::remove(pathOf("\xE9.lehr")));
    EXPECT_TRUE(std::filesystem::remove(pathOf("\xE9.csv")));
    EXPECT_TRUE(std::filesystem::is_empty(pathOf("")));
}
#endif

} // namespace
} // namespace lehr::test
