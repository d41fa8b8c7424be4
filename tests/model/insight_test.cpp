#include "core/data/random_sequence.h"
#include "core/data/run_rows.h"
#include "core/insight/carried_roles.h"
#include "core/insight/confusion.h"
#include "core/insight/importance.h"
#include "core/insight/made_tables.h"
#include "core/insight/neuron_survey.h"
#include "core/insight/row_selection.h"
#include "core/insight/what_if.h"
#include "core/model/linear_fit.h"
#include "core/settings/repeat_command.h"
#include "tests/model/small_models.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lehr::test {
namespace {

Dataset formulaDataset(const FormulaData& data)
{
    return makeDataset(std::make_shared<const Table>(makeFormulaTable(data)), {.holdout = 0});
}

TEST(Answers, TheWorstRowIsTheOneOffTheLine)
{
    const Dataset dataset = datasetOf({numbers("x", {0, 1, 2, 3}), numbers("y", {8, 10.5, 9, 14})});
    const Model model = lineModel();
    const std::vector<Answer> answers =
        answerRows(model, restoreDataset({}, model.encoding, dataset.table, nullptr).training, 0);
    const std::vector<Answer> worst = worstAnswers(answers, 2);
    ASSERT_EQ(worst.size(), 2U);
    EXPECT_EQ(worst[0].tableRow, 2U);
    EXPECT_NEAR(worst[0].residual, -3, 1e-5);
    EXPECT_EQ(worst[1].tableRow, 1U);
    EXPECT_THAT(binResiduals(answers, largestResidual(answers), 3).shares, testing::ElementsAre(0.25, 0.75, 0));
}

TEST(Answers, PrecisionAndRecallLookDownColumnsAndAlongRows)
{
    const Model model = signModel({"no", "yes"});
    const Dataset dataset =
        datasetOf({numbers("x", {-2, -1, 1, 2, 3}), categories("kind", {0, 0, 0, 1, 1}, {"no", "yes"})});
    Confusion confusion(2);
    for (const Answer& answer :
         answerRows(model, restoreDataset({}, model.encoding, dataset.table, nullptr).training, 0))
        confusion.add(answer);
    EXPECT_EQ(confusion.count(0, 1), 1U);
    EXPECT_EQ(confusion.count(1, 0), 0U);
    EXPECT_DOUBLE_EQ(confusion.precision(0), 1);
    EXPECT_DOUBLE_EQ(confusion.recall(0), 2.0 / 3);
    EXPECT_DOUBLE_EQ(confusion.precision(1), 2.0 / 3);
    EXPECT_DOUBLE_EQ(confusion.recall(1), 1);
}

TEST(Importance, AnIndependentInputOfALineCostsItsSpread)
{
    // A draw from -3 to 3 has a standard deviation of sqrt(3).
    const Dataset dataset = formulaDataset({.formula = "3*x + z + y/1e6", .rows = 4000});
    const std::vector<Importance> ranking = importanceOfInputs(fitLinearModel(dataset), dataset, 0);
    EXPECT_THAT(rankedInputs(ranking), testing::ElementsAre(0, 2, 1));
    EXPECT_NEAR(ranking.at(0).rise, 3 * std::sqrt(3), 0.4);
    EXPECT_NEAR(ranking.at(1).rise, std::sqrt(3), 0.15);
    EXPECT_NEAR(ranking.at(2).rise, 0, 0.01);
}

TEST(Importance, SensorsThatStandInForOneAnotherCostLittleAloneAndMuchTogether)
{
    RandomSequence random(5);
    std::array<std::vector<double>, 4> columns;
    for (int row = 0; row < 2000; ++row) {
        const double heat = 100 * random.uniform();
        columns[0].push_back(heat + random.uniform());
        columns[1].push_back(10 * random.uniform());
        columns[2].push_back(2 * heat + random.uniform());
        columns[3].push_back(heat + columns[1].back() + 3 * random.uniform());
    }
    const Dataset dataset = datasetOf({numbers("left", columns[0]), numbers("flow", columns[1]),
                                       numbers("right", columns[2]), numbers("y", columns[3])},
                                      {});
    const std::vector<Importance> ranking = importanceOfInputs(fitLinearModel(dataset), dataset, 0);
    ASSERT_EQ(ranking.size(), 2U);
    EXPECT_THAT(ranking[0].inputs, testing::ElementsAre(0, 2));
    EXPECT_NEAR(ranking[0].rise, 28, 3);
    for (const Importance& sensor : ranking[0].members)
        EXPECT_NEAR(sensor.rise, 0, 0.15);
    EXPECT_NEAR(ranking[1].rise, 2.1, 0.3);
}

TEST(WhatIf, DoesNotVouchForTwoExclusiveFlagsOrAValueBetweenLevels)
{
    RandomSequence random(5);
    std::array<std::vector<double>, 16> values;
    for (int row = 0; row < 600; ++row) {
        for (int column = 0; column < 16; ++column)
            values[column].push_back(column < 3    ? (row % 3 == column ? 1 : 0)
                                     : column == 3 ? 10.0 * (row / 3 % 4)
                                                   : random.uniform());
    }
    std::vector<Column> columns;
    columns.reserve(values.size());
    for (const std::vector<double>& own : values)
        columns.push_back(numbers(generatedColumnName(columns.size()), own));
    const Dataset dataset = datasetOf(columns, {.holdout = 0});
    Model model = fitLinearModel(dataset);
    model.domain = describeDomain(dataset);
    const WhatIfExplorer explorer(model);
    InputValues row = explorer.typicalRow();
    EXPECT_THAT(std::span(row).first(3), testing::Each(testing::AnyOf(0.0, 1.0)));
    std::vector<InputValues> rows(3, row);
    std::fill_n(rows[1].begin(), 2, 1);
    rows[1][2] = 0;
    rows[2][3] = 15;
    using enum WhatIf::Ground;
    EXPECT_THAT(explorer.ask(rows).grounds, testing::ElementsAre(Trained, FarFromRows, BetweenLevels));
    EXPECT_EQ(explorer.valueAlong(3, explorer.shareAlong(3, 10.2)), 10);
}

TEST(WhatIf, MarksWhatIsBeyondTheRangeAndWhatIsBetweenTheRows)
{
    std::vector<double> along;
    std::vector<double> sums;
    for (int row = 0; row <= 100; ++row) {
        along.push_back(row);
        sums.push_back(2.0 * row);
    }
    const Dataset dataset =
        datasetOf({numbers("a", along), numbers("b", along), numbers("y", sums)}, {.kept = {"a", "b"}, .holdout = 0});
    Model model = fitLinearModel(dataset);
    model.domain = describeDomain(dataset);
    const WhatIfExplorer explorer(model);
    EXPECT_NEAR(explorer.typicalRow()[0], 50, 1e-3);
    const WhatIf answer = explorer.ask({{20, 20}, {10, 90}, {101, 100}});
    using enum WhatIf::Ground;
    EXPECT_THAT(answer.grounds, testing::ElementsAre(Trained, FarFromRows, OutsideRange));
    EXPECT_NEAR(answer.predictions.row(0)[0], 40, 0.1);

    const WhatIf sweep = explorer.sweep({50, 50}, 1, 5);
    EXPECT_THAT(sweep.grounds, testing::ElementsAre(OutsideRange, FarFromRows, Trained, FarFromRows, OutsideRange));
    EXPECT_NEAR(explorer.shareAlong(1, sweep.rows[1][1]), 0.25, 1e-3);
}

TEST(NeuronSurvey, TellsWorkingDeadAndSaturatedApart)
{
    const Dataset dataset = formulaDataset({.formula = "x^2"});
    const Model model{.encoding = dataset.encoding,
                      .groups = {{{1, {{3, Expression::parse("tanh")}, {1, Expression()}}},
                                  {{{1, 0, 1, /* biases */ 0, 0.5, 6, /* output */ 1, 1, 1, 0}}}}}};
    const std::vector<NeuronActivity> layer = surveyNeurons(model, dataset.training).front();
    EXPECT_EQ(layer[0].state, NeuronActivity::State::Working);
    EXPECT_EQ(layer[1].state, NeuronActivity::State::Dead);
    EXPECT_EQ(layer[2].state, NeuronActivity::State::Saturated);
    ASSERT_EQ(std::ssize(layer[0].response), responseSide);
    EXPECT_NEAR(layer[0].response.back(), std::tanh(std::sqrt(3)), 0.01);
}

TEST(FormulaTable, HasTheVariablesThatAreUsedAndTheNoiseThatIsAsked)
{
    const Table table =
        makeFormulaTable({.formula = "z - 2*y", .intervals = {{{}, {0, 1}, {10, 20}}}, .rows = 4000, .noise = 0.5});
    ASSERT_EQ(table.columns.size(), 3U);
    EXPECT_EQ(table.columns[0].name, "y");
    EXPECT_THAT(table.columns[1].values, testing::Each(testing::AllOf(testing::Ge(10), testing::Le(20))));
    double squares = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        squares +=
            std::pow(table.columns[2].values[row] - table.columns[1].values[row] + 2 * table.columns[0].values[row], 2);
    EXPECT_NEAR(std::sqrt(squares / 4000), 0.5, 0.03);
}

TEST(FormulaTable, ExplainsWhatItCannotMake)
{
    const std::vector<std::pair<FormulaData, const char*>> cases{
        {{.formula = "2 + pi"}, "does not depend"},
        {{.formula = "x + w"}, "'w' is unknown"},
        {{.formula = "log(x - 9)"}, "undefined everywhere"},
        {{.formula = "y", .intervals = {{{}, {1, 1}}}}, "y must run"},
        {{.formula = "x", .rows = 1}, "rows is 1"},
        {{.formula = "x", .noise = -1}, "noise"},
    };
    for (const auto& bad : cases) {
        EXPECT_THAT([&] { return makeFormulaTable(bad.first); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(bad.second)));
    }
}

TEST(CarriedRoles, OnlyColumnsThatAreGoneAreForgotten)
{
    DataOptions options{.targets = {"y"}, .ignored = {"gone", "x"}, .split = SplitKind::Group, .groupColumn = "batch"};
    EXPECT_THAT(forgetMissingColumns(options, {"table", {numbers("x", {1}), numbers("y", {1})}}),
                testing::ElementsAre("batch", "gone"));
    EXPECT_EQ(options, (DataOptions{.targets = {"y"}, .ignored = {"x"}}));
}

TEST(RepeatCommand, OnlyAnUndisturbedRunOfRoundsOnOneDeviceIsExact)
{
    const lehr::Run exact{.options = {.rounds = 5},
                          .summary = {.rounds = 5, .devices = {{"0", "", 1}, {"host", "", 0}}}};
    EXPECT_THAT(repeatCaveats(exact), testing::IsEmpty());
    const auto expectCaveat = [&](const char* text, const std::function<void(lehr::Run&)>& change) {
        lehr::Run run = exact;
        change(run);
        EXPECT_THAT(repeatCaveats(run), testing::ElementsAre(testing::HasSubstr(text)));
    };
    expectCaveat("steered", [](lehr::Run& run) { run.wasSteered = true; });
    expectCaveat("trained on", [](lehr::Run& run) { run.wasTrainedOn = true; });
    expectCaveat("Several devices", [](lehr::Run& run) { run.summary.devices[1].share = 0.1; });
    expectCaveat("clock", [](lehr::Run& run) { run.options.rounds.reset(); });
    expectCaveat("stopped", [](lehr::Run& run) { run.summary.outcome = Outcome::Stopped; });
}

} // namespace
} // namespace lehr::test
