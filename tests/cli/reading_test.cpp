#include "tests/cli/cli_fixture.h"

namespace lehr::test {
namespace {

TEST_F(Cli, ADashIsStandardInput)
{
    QProcess process;
    process.setStandardInputFile(folder.filePath("curve.csv"));
    start(process, "inspect - --json");
    EXPECT_EQ(nlohmann::json::parse(finish(process).output).at("rows"), 60);
}

TEST_F(Cli, TheDateOrderAndTheSheetCanBeChosen)
{
    write("dates.csv", "day,y\n02/01/1970,1\n");
    EXPECT_EQ(runJson("inspect dates.csv --date-order day-first")["columns"][0]["min"], 86400);
    EXPECT_EQ(runJson("inspect dates.csv --date-order month-first")["columns"][0]["min"], 31 * 86400);
    EXPECT_EQ(runJson("inspect \"" LEHR_TESTS_DIR "/io/files/ovens.xlsx\" --sheet Other")["rows"], 2);
}

} // namespace
} // namespace lehr::test
