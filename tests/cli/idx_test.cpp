#include "tests/cli/cli_fixture.h"

#include "tests/support/idx_bytes.h"
#include "tests/support/shared_data.h"

namespace lehr::test {
namespace {

/// 30 images of 3 by 2 pixels, whose class is the place of the one bright pixel in the first line.
class Idx : public Cli {
protected:
    Idx()
    {
        for (std::size_t row = 0; row < 30; ++row) {
            pixels[6 * row + row % 3] = '\xFF';
            labels += static_cast<char>(row % 3);
        }
        write("images", idxBytes({30, 2, 3}, pixels));
        write("classes", idxBytes({30}, labels));
    }

    std::string pixels = std::string(180, '\0');
    std::string labels;
    std::string training = "train images --trainer adam --epochs 100 --hidden 5 --devices host -o model.lehr ";
};

TEST_F(Idx, TrainsEvaluatesAndPredicts)
{
    const nlohmann::json trained = runJson(training + "--labels classes --test images --test-labels classes");
    EXPECT_EQ(trained["shape"], "6:5:3"); // The blank line of pixels stays.
    EXPECT_EQ(trained["holdout"]["rows"], 30);
    ASSERT_EQ(trained["epochs"].size(), 100U);
    EXPECT_EQ(trained["epochs"][99]["accuracy"], 1);
    EXPECT_LT(trained["epochs"][99]["loss"], trained["epochs"][0]["loss"]);

    EXPECT_EQ(runJson("evaluate model.lehr images --labels classes")["accuracy"], 1);
    EXPECT_THAT(run("predict model.lehr images").output, testing::ContainsRegex("label:2\n0,[^\n]*\n1,[^\n]*\n2,"));
    write("turned", idxBytes({30, 3, 2}, pixels));
    EXPECT_THAT(refusal("predict model.lehr turned"), HasSubstr("are 2 × 3 pixels, and the model takes 3 × 2"));
}

TEST_F(Idx, ReadsEveryTypeOfNumber)
{
    using namespace std::string_literals;
    for (const auto& [type, bytes] :
         {std::pair{'\x09', "\xFE"s}, std::pair{'\x0B', "\xFF\xFE"s}, std::pair{'\x0C', "\xFF\xFF\xFF\xFE"s},
          std::pair{'\x0D', "\xC0\0\0\0"s}, std::pair{'\x0E', "\xC0\0\0\0\0\0\0\0"s}}) {
        write("numbers", idxBytes({1, 1}, bytes, type));
        EXPECT_EQ(runJson("inspect numbers")["columns"][0]["min"], -2) << int{type};
    }
}

TEST_F(Idx, SaysWhatIsWrongWithAFile)
{
    write("few", idxBytes({29}, labels.substr(1)));
    write("cut", idxBytes({30, 2, 3}, pixels.substr(1)));
    write("huge", idxBytes({1U << 31, 1U << 31, 4}, ""));
    write("empty", idxBytes({0, 2, 3}, ""));
    EXPECT_THAT(refusal(training), HasSubstr("images without labels"));
    EXPECT_THAT(refusal(training + "--labels few"), HasSubstr("few has 29 labels, but images has 30 rows"));
    EXPECT_THAT(refusal(training + "--labels images"), HasSubstr("where a label file has one"));
    EXPECT_THAT(refusal(training + "--labels curve.csv"), HasSubstr("curve.csv is not an IDX file"));
    EXPECT_THAT(refusal("inspect curve.csv --labels classes"), HasSubstr("curve.csv is not one"));
    EXPECT_THAT(refusal("inspect classes"), HasSubstr("labels alone"));
    EXPECT_THAT(refusal("inspect cut"), HasSubstr("take 180 bytes, but 179 follow"));
    EXPECT_THAT(refusal("inspect huge"), HasSubstr("but 0 follow"));
    EXPECT_THAT(refusal("inspect empty"), HasSubstr("holds no values"));
}

TEST_F(Idx, FindsMnistsLabelsAndLearnsThem)
{
    SKIP_WITHOUT_SHARED_DATA();
    const nlohmann::json trained =
        runJson("train \"" + sharedFile("data/mnist/t10k-images-idx3-ubyte.gz").string()
                + "\" --trainer adam --epochs 3 --hidden 30 --devices host --no-data -o m.lehr");
    EXPECT_EQ(trained["shape"], "784:30:10");
    EXPECT_GT(trained["holdout"]["accuracy"], 0.9);
}

} // namespace
} // namespace lehr::test
