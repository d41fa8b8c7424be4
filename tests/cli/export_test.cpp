#include "tests/cli/cli_fixture.h"

namespace lehr::test {
namespace {

class CliExport : public Cli {
protected:
    void trainCase(const std::string& name, const std::string& options = {}) const
    {
        runJson("train \"" LEHR_TESTS_DIR "/cases/basic/" + name
                + "\" --hidden 4 --devices host --rounds 6 -o model.lehr " + options);
    }

    /// Compiles f.h into a program that runs the self-test, and then prints f's first output for this row.
    [[nodiscard]] double runHeader(const std::string& row) const
    {
        write("main.c", "#include \"f.h\"\n#include <stdio.h>\nint main(void) { float x[F_INPUT_COUNT] = {" + row
                            + "}, y[F_OUTPUT_COUNT]; f(x, y); printf(\"%.9g\", y[0]); return !f_self_test(); }\n");
        QProcess process;
        process.setWorkingDirectory(folder.path());
        process.start("sh", {"-c", "gcc -std=c99 -Wall -Wextra -Werror main.c -lm && ./a.out"});
        const CliResult result = finish(process);
        EXPECT_EQ(result.status, 0) << result.diagnostics;
        return std::stod(result.output);
    }

    [[nodiscard]] double predictOne(const std::string& table) const
    {
        write("row.csv", table);
        const std::string csv = run("predict model.lehr row.csv").output;
        return std::stod(csv.substr(csv.find('\n')));
    }

    const std::string exportHeader = "export model.lehr --format c --name f --self-test -o f.h";
};

TEST_F(CliExport, FarScalesKeepTheirDigits)
{
    trainCase("far-scales.csv", "--regularise off");
    const nlohmann::json result = runJson(exportHeader);
    EXPECT_EQ(result["bytes"], 13 * 4);
    EXPECT_EQ(result["multiply_adds"], 8);
    EXPECT_TRUE(result["warnings"].empty());
    EXPECT_NEAR(runHeader("100012.5f"), predictOne("pressure_pa\n100012.5\n"), 5e-10);
}

TEST_F(CliExport, UnixTimeIsTakenAsAnOffset)
{
    trainCase("unix-time.csv", "--regularise off");
    EXPECT_THAT(runJson(exportHeader)["warnings"].dump(), HasSubstr("subtract 1700000000"));
    EXPECT_NEAR(runHeader("1700000017 - F_INPUT0_ORIGIN"), predictOne("stamp\n1700000017\n"), 2e-5);
}

TEST_F(CliExport, NamesThatLookLikeCodeStayText)
{
    trainCase("code-like-names.csv");
    runJson(exportHeader);
    EXPECT_GT(runHeader("1"), 0);
    runJson("export model.lehr --format spreadsheet -o f.csv");
    EXPECT_THAT(read("f.csv"), HasSubstr(",class:=1+1,"));
}

TEST_F(CliExport, BadOptionsLeaveAnEarlierFileAlone)
{
    trainCurve();
    write("f.h", "earlier");
    for (const auto& [options, message] : {std::pair{"--format rust", "opencl"},
                                           {"--format c --name exp", "is taken"},
                                           {"--format python --self-test", "Only the C export"}}) {
        const CliResult result = run(std::string("export model.lehr -o f.h ") + options);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.diagnostics, HasSubstr(message));
    }
    EXPECT_EQ(read("f.h"), "earlier");
}

TEST_F(CliExport, PredictGivesDistancesIfTheModelHasItsData)
{
    trainCurve("--holdout 0");
    const std::string csv = run("predict model.lehr curve.csv --distance").output;
    EXPECT_THAT(csv, testing::MatchesRegex("y,distance_to_training\n([0-9.]+,0\n)+"));
    trainCurve("--no-data");
    EXPECT_THAT(run("predict model.lehr curve.csv --distance").diagnostics, HasSubstr("without its data"));
}

} // namespace
} // namespace lehr::test
