#include "tests/cli/cli_fixture.h"
#include "tests/cli/tables.h"

#include <QProcess>

#include <fmt/ranges.h>

namespace lehr::test {
namespace {

using testing::Contains;
using Lines = std::vector<std::string>;

/// A heater that saturates, and acts two rows late. Line 0 is the header, and so line n is row n.
Lines heaterLog(int rows, std::uint64_t seed)
{
    RandomSequence random(seed);
    Lines lines{"time,power,heat"};
    std::array<double, 3> powers{};
    double heat = 0;
    for (int row = 0; row < rows; ++row) {
        powers = {random.below(8) == 0 ? std::round(400 * random.uniform()) / 100 - 2 : powers[0], powers[0],
                  powers[1]};
        heat += 0.2 * (std::tanh(2 * powers[2]) - heat);
        lines.push_back(fmt::format("{},{:.2f},{:.4f}", 10 * row, powers[0], heat + 0.01 * normal(random)));
    }
    return lines;
}

std::string textOf(const Lines& lines)
{
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

Lines linesOf(const std::string& text)
{
    Lines lines;
    for (const QString& line : QString::fromStdString(text).split('\n', Qt::SkipEmptyParts))
        lines.push_back(line.toStdString());
    return lines;
}

class Log : public Cli {
protected:
    nlohmann::json trainOn(const Lines& lines, const std::string& options = "--lags 3") const
    {
        write("log.csv", textOf(lines));
        return runJson("train log.csv --rounds 30 --regularise 0.001 --devices host -o m.lehr " + options);
    }
    [[nodiscard]] Lines predict(const Lines& lines, const std::string& options = {}) const
    {
        write("new.csv", textOf(lines));
        return linesOf(run("predict m.lehr new.csv " + options).output);
    }

    const std::string none = "\"\"";
    Lines fresh = heaterLog(60, 2);
};

TEST_F(Log, TheFreeRunBeatsTheLinearModelsAndTrainingOnItLowersItsError)
{
    const nlohmann::json trained = trainOn(heaterLog(1200, 1), "--lags auto");
    EXPECT_GE(trained["lags"], 2);
    EXPECT_EQ(trained["split"], "last");
    EXPECT_EQ(trained["inputs"][0], "power[t-1]");
    EXPECT_LT(trained["holdout"]["rmse"], 0.5 * trained["baselines"]["persistence"]["holdout"]["rmse"].get<double>());
    EXPECT_LT(trained["free_run"]["model"]["rmse"], 0.5 * trained["free_run"]["linear"]["rmse"].get<double>());

    runJson("train log.csv --lags 2 --hidden 3 --rounds 1 --regularise 1 --holdout 0 --devices host -o m.lehr");
    const double before = runJson("evaluate m.lehr log.csv --simulate")["rmse"];
    runJson("train m.lehr --free-run --rounds 15 -o m.lehr");
    EXPECT_LT(runJson("evaluate m.lehr log.csv --simulate")["rmse"], 0.7 * before);
}

TEST_F(Log, ChangingTheFutureLeavesEveryEarlierPredictionTheSame)
{
    trainOn(heaterLog(300, 1), "--lags 3 --horizon 2");
    Lines changed = fresh;
    for (std::size_t row = 30; row < changed.size(); ++row)
        changed[row] = fmt::format("{},1.5,0.9", 10 * (row - 1));
    for (const std::string mode : {"", "--simulate"}) {
        const Lines first = predict(fresh, mode);
        const Lines second = predict(changed, mode);
        ASSERT_EQ(first.size(), 61U);
        EXPECT_EQ(std::ranges::count(first, none), 4);
        EXPECT_EQ(std::ranges::mismatch(first, second).in1 - first.begin(), 32) << mode;
    }
}

TEST_F(Log, TheFreeRunNeedsOnlyTheFirstTargets)
{
    trainOn(heaterLog(300, 1));
    const Lines whole = predict(fresh, "--simulate");
    EXPECT_NEAR(std::stod(whole[4]), std::stod(predict(fresh)[4]), 1e-5);
    for (std::size_t row = 4; row < fresh.size(); ++row)
        fresh[row].erase(fresh[row].rfind(',') + 1);
    EXPECT_EQ(predict(fresh, "--simulate"), whole);
    EXPECT_EQ(std::ranges::count(predict(fresh), none), 59);
    EXPECT_THAT(refusal("predict m.lehr new.csv --simulate --outside"), HasSubstr("not for a free run"));
}

TEST_F(Log, WithAHorizonTheLastTargetStandsInUntilTheFirstPrediction)
{
    trainOn(heaterLog(300, 1), "--lags 3 --horizon 3");
    const std::string last = fresh[3].substr(fresh[3].rfind(',') + 1);
    for (std::size_t row = 4; row < fresh.size(); ++row)
        fresh[row].erase(fresh[row].rfind(',') + 1);
    const Lines fromThree = predict(fresh, "--simulate");
    EXPECT_EQ(std::ranges::count(fromThree, none), 5);
    fresh[4] += last;
    fresh[5] += last;
    EXPECT_EQ(predict(fresh, "--simulate"), fromThree);
}

TEST_F(Log, HistoryCrossesNeitherASeriesNorAGap)
{
    const auto interleaved = [](const Lines& first, const Lines& second) {
        Lines lines{"rig," + first[0]};
        for (std::size_t row = 1; row < first.size(); ++row)
            lines.insert(lines.end(), {"a," + first[row], "b," + second[row]});
        return lines;
    };
    trainOn(interleaved(heaterLog(200, 1), heaterLog(200, 3)), "--lags 3 --series rig");
    const Lines alone = predict(fresh, "--simulate");
    const Lines together = predict(interleaved(heaterLog(60, 4), fresh), "--simulate");
    for (std::size_t row = 1; row < alone.size(); ++row)
        EXPECT_TRUE(row < 4 ? together[2 * row] == none
                            : std::abs(std::stod(together[2 * row]) - std::stod(alone[row])) < 1e-4)
            << row;
    EXPECT_THAT(refusal("train log.csv --lags 3 -o m.lehr"), HasSubstr("Row 2 repeats a time"));

    fresh.erase(fresh.begin() + 20, fresh.begin() + 25);
    const Lines broken = predict(fresh);
    EXPECT_EQ(std::ranges::count(broken, none), 6);
    EXPECT_EQ(broken[22], none);
    EXPECT_THAT(run("predict m.lehr new.csv").diagnostics, HasSubstr("row 20: 60"));
}

TEST_F(Log, ARowOutOfOrderOrOfStepIsNamed)
{
    Lines lines = heaterLog(100, 1);
    lines[70].replace(0, 3, "693");
    EXPECT_THAT(trainOn(lines)["warnings"].get<Lines>(), Contains(HasSubstr("first at row 70: 13")));
    std::swap(lines[40], lines[41]);
    write("log.csv", textOf(lines));
    EXPECT_THAT(refusal("train log.csv --lags 3 -o m.lehr"), HasSubstr("Row 41 is out of order"));
    EXPECT_THAT(refusal("train log.csv --lags 3 --split random -o m.lehr"), HasSubstr("held-out targets among"));
    write("new.csv", "time,power,heat\n0,1,0\n1,1,0\n2,1,0\n3,1,0\n4,1,0\n5,1,0\n");
    EXPECT_THAT(refusal("predict m.lehr new.csv"), HasSubstr("rows that lay 10 apart"));
    write("new.csv", "time,power\n2024-03-14 10:00:00,1\n2024-03-14 10:00:10,1\n2024-03-14 10:00:20,2\n");
    EXPECT_THAT(refusal("predict m.lehr new.csv"), HasSubstr("the model needs: \"heat\""));
}

TEST_F(Log, ARandomWalkDrawsAWarning)
{
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        write("walk.csv", csvOf("price", 600, seed, [price = 0.0](RandomSequence& random) mutable {
                  return fmt::format("{:.3f}", price += normal(random));
              }));
        EXPECT_THAT(runJson("train walk.csv --lags 4 --rounds 10 --devices host -o m.lehr")["warnings"].get<Lines>(),
                    Contains(HasSubstr("no better than repeating the last value")));
    }
}

TEST_F(Log, TheExportsStepThroughSamplesAsPredictDoes)
{
    trainOn(heaterLog(300, 1), "--lags 3 --horizon 2");
    const Lines expected = predict(fresh);
    runJson("export m.lehr --format c --name f -o f.h");
    runJson("export m.lehr --format python --name f -o f.py");
    const nlohmann::json whole = runJson("export m.lehr --format c-int --name n -o n.h");
    write("main.c", fmt::format(R"(#include "f.h"
#include "n.h"
#include <stdio.h>
static f_state floats;
static n_state integers;
int main(void)
{{
    float x[F_SAMPLE_COUNT], y;
    for (scanf("%*s"); scanf("%*f,%f,%f", x, x + 1) == 2;) {{
        int16_t n[] = {{(int16_t)lround((x[0] - {}) / {}), (int16_t)lround((x[1] - {}) / {})}}, m;
        if (f_step(&floats, x, &y) & n_step(&integers, n, &m))
            printf("%f %f\n", y, {} + {} * m);
    }}
}}
)",
                                whole["input_offsets"][0].dump(), whole["input_scales"][0].dump(),
                                whole["input_offsets"][3].dump(), whole["input_scales"][3].dump(),
                                whole["output_offsets"][0].dump(), whole["output_scales"][0].dump()));
    write("main.py", "import csv, f\nstate = []\nfor row in csv.DictReader(open('new.csv')):\n"
                     "    if outputs := f.f_step(state, row):\n        print(outputs[0])\n");
    ASSERT_EQ(QProcess::execute(
                  "sh", {"-c", "cd \"$0\" && gcc main.c -lm && ./a.out <new.csv >c.txt && python3 main.py >py.txt",
                         folder.path()}),
              0);
    const Lines inC = linesOf(read("c.txt"));
    const Lines inPython = linesOf(read("py.txt"));
    ASSERT_EQ(inC.size(), 58U);
    ASSERT_EQ(inPython.size(), 58U);
    for (std::size_t row = 5; row < expected.size(); ++row) {
        EXPECT_NEAR(std::stod(inC[row - 5]), std::stod(expected[row]), 1e-4);
        EXPECT_NEAR(std::stod(inC[row - 5].substr(inC[row - 5].find(' '))), std::stod(expected[row]), 0.02);
        EXPECT_NEAR(std::stod(inPython[row - 5]), std::stod(expected[row]), 1e-5);
    }
}

TEST_F(Log, ClassesCategoriesAndStudiesWorkWithLags)
{
    write("lights.csv", csvOf("switch,light", 300, 1, [light = 0](RandomSequence& random) mutable {
              const bool isPressed = random.below(2) == 0;
              const int shown = std::exchange(light, (light + (isPressed ? 1 : 0)) % 3);
              return fmt::format("{},{}", isPressed ? "pressed" : "idle", std::array{"red", "green", "amber"}[shown]);
          }));
    const nlohmann::json trained = runJson("train lights.csv --lags 1 --rounds 30 --devices host -o m.lehr");
    EXPECT_EQ(trained["free_run"]["model"]["accuracy"], 1);
    EXPECT_LT(trained["baselines"]["persistence"]["holdout"]["accuracy"], 0.7);
    EXPECT_THAT(refusal("train m.lehr --free-run -o m.lehr"), HasSubstr("a model of numbers"));
    EXPECT_EQ(runJson("compare m.lehr --activation tanh --activation relu --seeds 1 --steps 50")["ranking"].size(), 2U);
}

} // namespace
} // namespace lehr::test
