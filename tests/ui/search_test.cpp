#include "tests/cli/tables.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/series_plot.h"
#include "ui/common/label.h"
#include "ui/results/table_view.h"
#include "ui/results/what_if_panel.h"

#include <QDoubleSpinBox>
#include <QPlainTextEdit>
#include <QTest>

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

TEST_F(Window, ADerivedInputThenATradeOffWhoseDotLoadsWhatIf)
{
    importTable(writeFile("beams.csv",
                          QByteArray::fromStdString(csvOf("width,height,mass,sag", 200, 1, [](RandomSequence& random) {
                              const double width = 1 + random.uniform();
                              const double height = 1 + random.uniform();
                              return fmt::format("{:.3f},{:.3f},{:.3f},{:.4f}", width, height, width * height,
                                                 1 / (width * height * height));
                          }))));
    chooseFromColumnMenu("Columns", 2, "One of Several Targets");
    waitForData();
    trigger("Derived Inputs…");
    find<QPlainTextEdit>("Formulas")->setPlainText("area = width*hieght");
    waitUntil([&] { return find<Label>("deriveVerdict")->text().contains("Did you mean height?"); });
    find<QPlainTextEdit>("Formulas")->setPlainText("area = width*height");
    waitToPress("Use These");
    EXPECT_EQ(canvas()->sketch().inputNames.last(), "area");
    train(30, std::nullopt);

    trigger("Results");
    waitUntil([&] { return find<Label>("whatIfGround")->text().contains("90% likely between"); });
    EXPECT_THAT(find<Label>("coverage")->text().toStdString(), testing::HasSubstr("intervals hold the true value"));
    press("Find the Best Inputs…");
    choose("Wish for mass", "lowest");
    choose("Wish for sag", "lowest");
    press("Find");
    auto* plot = find<SeriesPlot>("Plot of the trade-off");
    waitUntil([&] { return plot->isVisible() && plot->axes(); });
    const QPointF lightest = plot->content().series.front().points.front();
    QTest::mouseClick(plot, Qt::LeftButton, {}, plot->axes()->map(lightest.x(), lightest.y()).toPoint());
    EXPECT_THAT(find<WhatIfPanel>()->row(), testing::Each(testing::Lt(1.2)));

    choose("Wish for sag", "anything");
    willPickFile(directory.filePath("next.csv"));
    press("Suggest Experiments…");
    waitUntil([&] { return find<Label>("searchNotes")->text().startsWith("Saved."); });
    EXPECT_EQ(readFile("next.csv").count('\n'), 5);
}

TEST_F(Window, ALogOffersLagsInOneClickAndResultsPlotsItOverTime)
{
    importTable(writeFile("log.csv",
                          QByteArray::fromStdString(
                              csvOf("time,valve,level", 300, 1, [row = 0, level = 0.0](RandomSequence& random) mutable {
                                  const double valve = random.uniform();
                                  return fmt::format("{},{:.3f},{:.3f}", 2 * row++, valve,
                                                     std::exchange(level, 0.8 * level + valve * valve));
                              }))));
    press("Learn from earlier rows");
    waitUntil([&] { return canvas()->sketch().inputNames.contains("valve[t-1]"); });
    train();
    trigger("Results");
    auto* plot = find<SeriesPlot>("Plot over time");
    waitUntil([&] { return plot->content().series.size() == 3; });
    EXPECT_EQ(plot->content().xTitle, "time");
    press("Train on the free run");
    waitUntil([&] { return project().runs.size() == 2; });
    EXPECT_TRUE(project().current()->minimisedFreeRun);
}

TEST_F(Window, AThresholdChangesTheScoresAndCanBeUndone)
{
    importTable(writeFile("parts.csv", QByteArray::fromStdString(csvOf("x,state", 400, 1, [](RandomSequence& random) {
                              const double x = normal(random);
                              return fmt::format("{:.3f},{}", x, x + normal(random) > 0 ? "worn" : "good");
                          }))));
    train(20, std::nullopt);
    const auto found = [&] { return project().current()->summary.scores.heldOut->classes[1].recall(); };
    const double before = found();
    trigger("Results");
    waitUntil([&] { return find<Label>("thresholdOutcome")->text().contains("Validation"); });
    find<QDoubleSpinBox>("Threshold")->setValue(0.1);
    waitUntil([&] { return project().current()->model.threshold == 0.1; });
    EXPECT_GT(found(), before + 0.1);
    window->document().undoStack().undo();
    EXPECT_EQ(found(), before);
}

} // namespace

} // namespace lehr::test
