#include "tests/cli/cli_fixture.h"
#include "tests/cli/tables.h"

#include <fmt/format.h>

namespace lehr::test {
namespace {

class AfterTheFit : public Cli {
protected:
    AfterTheFit() { write("week1.csv", week(300, 1, 0)); }

    static std::string week(int rows, std::uint64_t seed, double shift)
    {
        return csvOf("heat,line,strength", rows, seed, [=](RandomSequence& random) {
            const double heat = 10 * random.uniform();
            const bool isB = random.uniform() < 0.5;
            return fmt::format("{:.3f},{},{:.3f}", heat, isB ? "B" : "A",
                               50 + 10 * std::sin(heat / 2) + (isB ? 4 : 0) + normal(random) + shift);
        });
    }

    nlohmann::json fit(const std::string& arguments) const
    {
        return runJson("train --hidden 6 --rounds 25 --regularise 0.01 --devices host " + arguments + " -o m.lehr");
    }
};

TEST_F(AfterTheFit, ExcludedRowsAreCountedAndDoNotPassForABetterModel)
{
    const nlohmann::json all = fit("week1.csv");
    const nlohmann::json easy = fit(R"(m.lehr --where "strength > 48 and line == 'A'" --exclude-rows 1-3)");
    const int excluded = easy["excluded_rows"];
    EXPECT_EQ(easy["train"]["rows"].get<int>() + easy["holdout"]["rows"].get<int>() + excluded, 300);
    EXPECT_THAT(run("inspect m.lehr").output, HasSubstr(fmt::format("{} rows excluded", excluded)));
    EXPECT_THAT(run("export m.lehr --format c -o -").output,
                HasSubstr(fmt::format("{} rows were excluded.", excluded)));

    const nlohmann::json sides = runJson("evaluate m.lehr --run all");
    EXPECT_EQ(sides["rows"], all["holdout"]["rows"]);
    EXPECT_EQ(sides["best"], 1);
    EXPECT_GT(sides["pairs"][0]["low"], 0);
    EXPECT_THAT(sides["differences"].dump(), HasSubstr("strength > 48"));
    EXPECT_LT(runJson(R"(evaluate m.lehr week1.csv --where "heat < 5")")["rows"], 200);
}

TEST_F(AfterTheFit, IgnoringAColumnKeepsTheHeldOutRows)
{
    const int heldOut = fit("--example cars")["holdout"]["rows"];
    fit("m.lehr --ignore weight_lb,acceleration_s,horsepower");
    EXPECT_GT(runJson("evaluate m.lehr --run all")["rows"], heldOut * 2 / 3);
}

TEST_F(AfterTheFit, AConditionGivesTheModelOfTheFilteredFile)
{
    std::string filtered = "heat,line,strength\n";
    std::istringstream lines(read("week1.csv"));
    for (std::string line; std::getline(lines, line);)
        filtered += line[0] >= '3' && line[0] <= '9' ? line + '\n' : "";
    write("filtered.csv", filtered);
    EXPECT_EQ(fit(R"(week1.csv --where "heat >= 3")")["holdout"], fit("filtered.csv")["holdout"]);
}

TEST_F(AfterTheFit, ExcludedNumbersDoNotOutliveTheirTable)
{
    fit("week1.csv --exclude-rows 5,9");
    write("week2.csv", week(50, 2, 0));
    EXPECT_EQ(fit("m.lehr --append week2.csv")["excluded_rows"], 2);
    write("week2.csv", week(300, 3, 0));
    const nlohmann::json other = fit("m.lehr --table week2.csv");
    EXPECT_EQ(other["excluded_rows"], 0);
    EXPECT_THAT(other["warnings"].dump(), HasSubstr("no longer excluded"));
}

TEST_F(AfterTheFit, DriftIsJudgedOnTheNewRowsAlone)
{
    fit("week1.csv");
    write("same.csv", week(100, 2, 0));
    const std::string shifted = week(12, 3, 8);
    write("shifted.csv", shifted);
    write("grown.csv", read("week1.csv") + shifted.substr(shifted.find('\n') + 1));
    EXPECT_EQ(runJson("evaluate m.lehr same.csv")["drifted"], false);
    EXPECT_EQ(runJson("evaluate m.lehr week1.csv")["drifted"], false);
    EXPECT_EQ(runJson("evaluate m.lehr shifted.csv")["drifted"], true);
    const nlohmann::json grown = runJson("evaluate m.lehr grown.csv");
    EXPECT_EQ(grown["drifted"], true);
    EXPECT_EQ(grown["new_rows"]["rows"], 12);
    EXPECT_EQ(grown["trained_rows"], 240);
    EXPECT_THAT(fit("m.lehr --table grown.csv")["warnings"].dump(), HasSubstr("grown beyond chance"));
}

TEST_F(AfterTheFit, RunsThatCannotBeToldApartSaySo)
{
    fit("week1.csv");
    fit("m.lehr --stop-error 0");
    fit("m.lehr --target heat");
    write("test.csv", week(80, 2, 0));
    const nlohmann::json sides = runJson("evaluate m.lehr test.csv --run 1,2");
    EXPECT_EQ(sides["runs"][1]["rmse"], runJson("evaluate m.lehr test.csv --run 2")["rmse"]);
    EXPECT_THAT(sides["verdict"].dump(), HasSubstr("runs 1 and 2 cannot be told apart"));
    EXPECT_THAT(runJson("evaluate m.lehr test.csv --run all")["warnings"].dump(), HasSubstr("Run 1 is left out"));
    EXPECT_THAT(refusal("evaluate m.lehr test.csv --run 1,7"), HasSubstr("lacks a run"));
}

TEST_F(AfterTheFit, EveryExportNamesItsRunAndUnits)
{
    fit(R"(week1.csv --unit strength=MPa --run-name Monday --note "New dies")");
    for (const char* format :
         {"c", "c-int", "opencl", "glsl", "python", "onnx", "formula", "spreadsheet", "json", "html", "matlab"}) {
        const std::string text = run(fmt::format("export m.lehr --format {} -o -", format)).output;
        for (const char* part :
             {"It is run 1", "Monday", "trained on 20", "week1.csv", "New dies", "MPa", "60 held-out rows"})
            EXPECT_THAT(text, HasSubstr(part)) << format;
    }
    runJson("export m.lehr --format xlsx -o m.xlsx");

    EXPECT_THAT(read("m.xlsx"), testing::StartsWith("PK"));
    runJson("export m.lehr --format matlab -o strength.m");
    EXPECT_THAT(read("strength.m"), testing::StartsWith("function outputs = strength("));
}

TEST_F(AfterTheFit, ARenamedColumnCanBeMapped)
{
    fit("week1.csv");
    write("plain.csv", "heat,line\n2.5,A\n");
    write("renamed.csv", "line;Oven T\nA;2,5\n");
    EXPECT_THAT(refusal("predict m.lehr renamed.csv"), HasSubstr("lacks a column"));
    EXPECT_EQ(run(R"(predict m.lehr renamed.csv --rename "Oven T=heat")").output,
              run("predict m.lehr plain.csv").output);
}

} // namespace
} // namespace lehr::test
