#include "tests/ui/window_fixture.h"

#include "core/data/examples.h"
#include "ui/charts/fit_plot.h"
#include "ui/charts/history_chart.h"
#include "ui/common/card.h"
#include "ui/common/list_view.h"

#include <QAbstractItemModelTester>
#include <QChartView>
#include <QLabel>
#include <QLineEdit>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QTabBar>

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

TEST_F(Window, EveryExampleOpensReadyToTrainAndFitsASmallScreen)
{
    for (const Example& example : examples()) {
        SCOPED_TRACE(example.name);
        openExample(QString::fromStdString(example.name));
        waitUntil([&] { return find<FitPlot>()->sample().has_value(); });
        EXPECT_EQ(window->document().problem(), "");
        EXPECT_FALSE(window->isWindowModified());
        EXPECT_EQ(window->grab().size(), QSize(1280, 720));
        EXPECT_LE(window->minimumSizeHint().height(), 660); // Leaves room for a title bar and a task bar.
    }
}

TEST_F(Window, ABadExpressionIsExplainedAndNotTrained)
{
    type("Activation function", "x*sigmod(x)");
    EXPECT_THAT(find<QLabel>("verdict")->text().toStdString(), testing::HasSubstr("sigmoid"));
    press("Train");
    EXPECT_THAT(takeMessage().toStdString(), testing::HasSubstr("sigmod"));
    EXPECT_EQ(window->controller().state(), TrainingController::State::Idle);
    EXPECT_EQ(find<QLineEdit>("Activation function")->text(), "x*sigmod(x)");

    shortcut(Qt::Key_Z);
    EXPECT_EQ(find<QLineEdit>("Activation function")->text(), "tanh(x)");
    EXPECT_TRUE(window->document().isReady());
}

TEST_F(Window, ColumnsChangeRoleFromTheirMenu)
{
    auto* list = find<ListView>("Columns");
    const QAbstractItemModelTester tester(list->model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    const auto setRole = [&](int column, const QString& item) { chooseFromColumnMenu("Columns", column, item); };
    setRole(0, "Ignored");
    EXPECT_EQ(shape(), "8:12:8:1");
    setRole(2, "One of Several");
    EXPECT_EQ(canvas()->sketch().outputNames, QStringList({"horsepower", "miles_per_gallon"}));
    setRole(1, "The Target");
    EXPECT_EQ(canvas()->sketch().outputNames, QStringList{"displacement_in3"});
    for (int edit = 0; edit < 3; ++edit)
        shortcut(Qt::Key_Z);
    waitForData();
    EXPECT_EQ(shape(), "9:12:8:1");
}

TEST_F(Window, SettingsReachTheProjectAndUndo)
{
    choose("Method", "Classic annealing");
    type("Stop after", "2.5 s");
    press("More settings…");
    type("Seed", "18446744073709551615");
    type("Population", "many");
    EXPECT_EQ(project().options, (TrainingOptions{.trainer = Trainer::Classic, .seconds = 2.5, .seed = UINT64_MAX}));

    window->document().undoStack().setIndex(0);
    EXPECT_EQ(project().options, TrainingOptions{});
    EXPECT_EQ(find<QLineEdit>("Stop after")->text(), "");
}

TEST_F(Window, ASettingOutOfRangeIsNamed)
{
    type("Stop after", "0");
    press("Train");
    EXPECT_THAT(takeMessage().toStdString(), testing::HasSubstr("The time is 0"));
}

TEST_F(Window, AnEnergyOfZeroStaysOnTheChart)
{
    find<HistoryChart>()->setHistory(
        {{.seconds = 0, .energy = 1}, {.seconds = 1, .energy = 0.01}, {.seconds = 2, .energy = 0}});
    auto* series = find<QChartView>()->chart()->findChild<QLineSeries*>("energy");
    ASSERT_NE(series, nullptr);
    ASSERT_EQ(series->count(), 3);
    EXPECT_GE(series->at(2).y(), qobject_cast<QLogValueAxis*>(series->attachedAxes().back())->min());
    EXPECT_LT(series->at(2).y(), series->at(1).y());
}

TEST_F(Window, FollowsADarkPalette)
{
    const auto chartLightness = [&] {
        QCoreApplication::processEvents();
        return find<HistoryChart>()->grab().toImage().pixelColor(1, 1).lightness();
    };
    trigger("Dark");
    EXPECT_LT(chartLightness(), 80);
    trigger("System Colours");
    EXPECT_GT(chartLightness(), 200);
}

} // namespace
} // namespace lehr::test
