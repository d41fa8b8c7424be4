#include "tests/cli/cli_fixture.h"
#include "tests/cli/tables.h"
#include <set>

namespace lehr::test {
namespace {

using testing::ElementsAre;

/// The column "spare" has nothing to do with the target.
std::string sensorRows(int rows, std::uint64_t seed)
{
    return csvOf("counts,spare,celsius", rows, seed, [](RandomSequence& random) {
        const auto counts = static_cast<double>(100 + random.below(800));
        return fmt::format("{},{:.3f},{:.3f}", counts, random.uniform(),
                           20 * std::log(counts / (1023 - counts)) + 0.3 * normal(random));
    });
}

TEST_F(Cli, AnIntegerHeaderTakesCountsAsTheyAreAndReportsItsErrorAndCost)
{
    write("sensor.csv", sensorRows(300, 1));
    runJson("train sensor.csv --hidden 8 --rounds 20 --devices host -o m.lehr");
    const nlohmann::json integers = runJson("export m.lehr --format c-int --chip cortex-m0 -o m.h");
    EXPECT_EQ(integers["input_scales"][0], 1);
    EXPECT_EQ(integers["input_offsets"][0], 0);
    EXPECT_LT(integers["max_error"], 0.003 * 85);
    EXPECT_THAT(read("m.h"), HasSubstr("On 300 rows of the table"));
    const nlohmann::json floats = runJson("export m.lehr --format c --chip cortex-m0 --arduino -o m.zip");
    EXPECT_GT(floats["flash_bytes"], 4 * integers["flash_bytes"].get<int>());
    EXPECT_GT(floats["cycles"], 10 * integers["cycles"].get<int>());
    EXPECT_THAT(read("m.zip"), HasSubstr("model/examples/Predict/Predict.ino"));
    EXPECT_THAT(refusal("export m.lehr --format c-int --chip z80 -o m.h"), HasSubstr("atmega328p"));
}

TEST_F(Cli, AShrunkNetworkDropsAnIdleInputAndKeepsItsToleranceOnFreshRows)
{
    write("sensor.csv", sensorRows(600, 1));
    write("fresh.csv", sensorRows(3000, 2));
    const std::string search =
        "shrink sensor.csv --tolerance 0.6 --hidden 6 --rounds 30 --regularise off --devices host -o m.lehr";
    const nlohmann::json chosen = runJson(search)["chosen"];
    ASSERT_EQ(chosen["met"], true);
    EXPECT_GT(chosen["validation_bound"], 1.1 * chosen["validation"].get<double>());
    EXPECT_THAT(chosen["inputs"], ElementsAre("counts"));
    EXPECT_LT(runJson("evaluate m.lehr fresh.csv")["rmse"], 0.6);
    EXPECT_THAT(run("shrink m.lehr").output, HasSubstr("It does without \"spare\"."));
    EXPECT_THAT(runJson(search + " --keep spare")["chosen"]["inputs"], ElementsAre("counts", "spare"));
}

TEST_F(Cli, ShrinkKeepsToABudgetOnAChipAndTriesTheWeightFormats)
{
    write("sensor.csv", sensorRows(200, 1));
    const std::string search = "shrink sensor.csv --hidden 6 --rounds 5 --regularise off --devices host -o m.lehr ";
    const nlohmann::json found = runJson(search + "--chip atmega328p --cycles 2000");
    EXPECT_EQ(found["met"], true);
    std::set<std::string> formats;
    for (const nlohmann::json& size : found["sizes"]) {
        formats.insert(size["weight_format"]);
        EXPECT_TRUE(size["cycles"] > 2000 || size["validation"] >= found["chosen"]["validation"]);
    }
    EXPECT_THAT(formats, ElementsAre("float", "int4", "int8", "ternary"));
    EXPECT_LE(runJson("export m.lehr --format c-int --chip atmega328p -o m.h")["cycles"], 2000);
    EXPECT_EQ(runJson(search + "--chip cortex-m0 --flash 10")["met"], false);
    EXPECT_THAT(refusal(search + "--flash 900"), HasSubstr("needs a chip"));
}

} // namespace
} // namespace lehr::test
