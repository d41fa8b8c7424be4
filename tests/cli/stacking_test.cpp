#include "tests/cli/cli_fixture.h"

namespace lehr::test {
namespace {

class Stacking : public Cli {
protected:
    Stacking()
    {
        write("whole.csv", "id,part,x,y\n1,7,0.5,1.5\n2,12,1.5,4\n3,7,2,4.5\n4,B2,2.5,9\n5,7,,7\n6,B2,4.25,12\n");
        write("upper.csv", "id,part,x,y\n1,7,0.5,1.5\n2,12,1.5,4\n3,7,2,4.5\n");
        write("lower.csv", "Y;x;id;part\n9;2,5;4;B2\n7;;5;7\n12;4,25;6;B2\n");
        write("left.csv", "id,part\n1,7\n2,12\n3,7\n");
        write("right.csv", "id,x,y\n1,0.5,1.5\n2,1.5,4\n3,2,4.5\n");
    }

    std::string predictionsAfter(const std::string& tables)
    {
        runJson("train " + tables + " --hidden 2 --holdout 0 --rounds 3 --devices host -o m.lehr");
        return run("predict m.lehr whole.csv").output;
    }
};

TEST_F(Stacking, PartsGiveTheModelThatTheWholeDoes)
{
    const std::string expected = predictionsAfter("whole.csv");
    EXPECT_EQ(std::ranges::count(expected, '\n'), 7);
    EXPECT_EQ(predictionsAfter("upper.csv --append lower.csv"), expected);
    EXPECT_EQ(predictionsAfter("left.csv --beside right.csv --append lower.csv"), expected);
    EXPECT_EQ(run("predict m.lehr left.csv --beside right.csv --append lower.csv").output, expected);
    EXPECT_EQ(predictionsAfter("m.lehr"), expected);
    predictionsAfter("left.csv --beside right.csv");
    EXPECT_EQ(predictionsAfter("m.lehr --append lower.csv"), expected);
    EXPECT_EQ(predictionsAfter("m.lehr"), expected);

    write("lower.csv", read("lower.csv") + "1;1;7;7\n");
    EXPECT_THAT(refusal("train m.lehr -o n.lehr"), HasSubstr("stacked with it, has changed"));
}

TEST_F(Stacking, NamesWhatDoesNotMatch)
{
    EXPECT_THAT(refusal("inspect left.csv --append right.csv"),
                HasSubstr(R"(right.csv lacks "part". left.csv lacks "x", "y".)"));
    EXPECT_THAT(refusal("inspect whole.csv --beside right.csv"), HasSubstr("It has 3 rows, and whole.csv has 6"));
    EXPECT_THAT(refusal("inspect upper.csv --beside lower.csv"), HasSubstr("differ in row 1"));
    write("words.csv", "id,x,y\n4,low,1\n5,high,2\n6,low,3\n");
    EXPECT_THAT(refusal("inspect right.csv --append words.csv"), HasSubstr(R"("x" holds text such as "low")"));
    predictionsAfter("whole.csv");
    EXPECT_THAT(refusal("predict m.lehr upper.csv --append lower.csv -o lower.csv"), HasSubstr("lower.csv"));
}

} // namespace
} // namespace lehr::test
