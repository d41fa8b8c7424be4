// Faults between training and use, from the files in cases/predicting.
#include "tests/cli/cli_fixture.h"

#include <QStringList>

namespace lehr::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

class NewTables : public Cli {
protected:
    nlohmann::json trainOn(const std::string& name, const std::string& options = {}) const
    {
        return runJson("train " + caseFile("predicting/" + name + ".train.csv")
                       + "--devices host --rounds 5 --seed 1 -o m.lehr " + options);
    }

    [[nodiscard]] static std::string newTable(const std::string& name)
    {
        return caseFile("predicting/" + name + ".new.csv");
    }

    [[nodiscard]] std::vector<double> predict(const std::string& table) const
    {
        const CliResult result = run("predict m.lehr " + table);
        EXPECT_EQ(result.status, 0) << result.diagnostics;
        std::vector<double> values;
        for (const QString& line : QString::fromStdString(result.output).trimmed().split('\n').mid(1))
            values.push_back(line.section(',', 0, 0).toDouble());
        return values;
    }

    [[nodiscard]] std::vector<double> predictText(const std::string& text) const
    {
        write("plain.csv", text);
        return predict("plain.csv");
    }
};

TEST_F(NewTables, AreReadAsTheTrainingTableWas)
{
    for (const auto& [name, plainly] : {std::pair{"date-order", "day\n2024-10-03\n"},
                                        {"thousands", "load,x\n1500,4\n"},
                                        {"true-false", "heated,x\nFALSE,0.5\nTRUE,0.5\n"},
                                        {"zone", "time\n2024-06-01T10:00:00Z\n"}}) {
        trainOn(name);
        EXPECT_EQ(predict(newTable(name)), predictText(plainly)) << name;
    }
}

TEST_F(NewTables, KeepTheirLabelsAndTheirRows)
{
    struct Case {
        const char* training;
        const char* table;
        std::vector<double> expected;
        const char* options = "";
    };
    for (const Case& each : std::vector<Case>{{"code-and-word", "code-and-word", {10.5, 20.5, 30.5, 40.5}},
                                              {"label-like-unit", "label-like-unit", {10.5, 30.5}},
                                              {"labels-like-totals", "labels-like-totals", {10.5, 20.5, 30.5}},
                                              {"label-like-unit", "last-row-gap", {20.5, 40.5}},
                                              {"label-like-unit", "first-row-gap", {20.5, 40.5}},
                                              {"equal-as-numbers", "equal-as-numbers", {10.5, 20.5}},
                                              {"long-codes", "long-codes", {10.5, 20.5}, "--categorical tag"}}) {
        trainOn(each.training, each.options);
        EXPECT_THAT(predict(newTable(each.table)), testing::Pointwise(DoubleNear(1), each.expected)) << each.table;
    }
}

TEST_F(NewTables, AreRefusedWhereTheModelCannotKnow)
{
    for (const auto& [training, table, message] :
         {std::tuple{"date-order", "date-serial", "needs a date"},
          {"other-unit", "other-unit", "\"lb\", and the model learnt from numbers in \"kg\""},
          {"two-layouts", "two-layouts", "Two layouts"}}) {
        trainOn(training);
        EXPECT_THAT(refusal("predict m.lehr " + newTable(table)), HasSubstr(message));
    }
}

TEST_F(NewTables, AreReadSoForScoringToo)
{
    write("test.csv", "day,y\n03/10/2024,276\n");
    EXPECT_LT(trainOn("date-order", "--test test.csv")["holdout"]["rmse"], 30);
    EXPECT_LT(runJson("evaluate m.lehr test.csv")["rmse"], 30);
    EXPECT_LT(runJson("train m.lehr -o m.lehr")["holdout"]["rmse"], 30);

    trainOn("class-dot");
    EXPECT_EQ(runJson("evaluate m.lehr " + newTable("class-dot"))["accuracy"], 1);
    write("other.csv", "x,y\n0.1,cold\n0.9,hot\n");
    EXPECT_THAT(refusal("evaluate m.lehr other.csv"), HasSubstr("No row has a class that the model knows"));
}

TEST_F(NewTables, NumberedLevelsAndClassesComeInNumericOrder)
{
    const auto exported = [&] { return nlohmann::json::parse(run("export m.lehr --format json -o -").output); };
    trainOn("code-order", "--categorical gear");
    EXPECT_EQ(exported()["inputs"][0]["levels"][2], "2");
    trainOn("class-order", "--task classification");
    EXPECT_EQ(exported()["targets"][0]["levels"][2], "2");
    EXPECT_FALSE(exists("-"));
}

TEST_F(NewTables, ASavedIndexOrARelabelledTargetIsLeftOut)
{
    for (const char* name : {"index-gaps", "target-relabelled"})
        EXPECT_THAT(trainOn(name)["inputs"], ElementsAre("x")) << name;
    EXPECT_THAT(trainOn("target-relabelled", "--keep intact")["inputs"], ElementsAre("x", "intact"));
}

} // namespace
} // namespace lehr::test
