#include "core/io/project_file.h"
#include "core/project/verbs.h"
#include "tests/cli/tables.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/series_plot.h"
#include "ui/common/figure.h"
#include "ui/common/text.h"
#include "ui/results/contour_plot.h"
#include "ui/results/table_view.h"
#include "ui/rows/row_view.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTest>

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace lehr::test {
namespace {

class NextWeek : public Window {
protected:
    /// In the second week the dies were changed, and the strength rose by 8.
    static QByteArray weeks(int count)
    {
        int row = 0;
        return QByteArray::fromStdString(
            csvOf("heat,speed,dies,strength", count == 1 ? 200 : 320, 1, [&](RandomSequence& random) {
                const double heat = 10 * random.uniform();
                const double speed = 5 * random.uniform();
                const bool isNew = ++row > 200;
                return fmt::format("{:.2f},{:.2f},{},{:.2f}", heat, speed, isNew ? "new" : "old",
                                   30 + 2 * heat - speed + normal(random) + (isNew ? 8 : 0) + (row == 250 ? 9 : 0));
            }));
    }

    void fitFirstWeek()
    {
        importTable(writeFile("line.csv", weeks(1)));
        click(CanvasPart::Kind::Layer, 0);
        while (shape().count(':') > 1)
            typeKeys({}, Qt::Key_Delete);
        train(30);
    }

    void waitForText(const QString& label, const QString& part)
    {
        waitUntil([&] { return find<QLabel>(label)->text().contains(part); });
    }

    void useScenarioMenu(const QString& item)
    {
        emit find<QPushButton>("Scenarios")->menu()->aboutToShow();
        trigger(item);
    }

    QString cell(int line, int column) { return find<RowView>()->model()->index(line, column).data().toString(); }
};

/// The worked example of docs/after-the-fit.md.
TEST_F(NextWeek, FromLastWeeksModelToThisWeeks)
{
    fitFirstWeek();
    writeFile("line.csv", weeks(2));
    trigger("Reload the Table");
    waitToPress("Reload");
    waitUntil([&] { return window->document().drift().has_value(); });
    waitForText("note", "On 120 new rows, run 1");
    EXPECT_THAT(find<QLabel>("note")->text().toStdString(), testing::HasSubstr("grown beyond chance"));

    press("Show the rows");
    waitUntil([&] { return find<RowView>()->model()->rowCount() == 320; });
    EXPECT_EQ(find<SeriesPlot>("Plot of the rows")->content().xTitle, "row");
    type("Filter", "role == \"new\" and residual > 14");
    waitUntil([&] { return find<RowView>()->model()->rowCount() == 1; });
    EXPECT_EQ(cell(0, 0), "250");
    press("Select All Shown");
    press("Exclude");
    waitForData();

    trigger("Training");
    willType("MPa");
    chooseFromColumnMenu("Columns", 3, "Unit");
    waitForData();
    train(30);
    waitForText("headline", "1 row was excluded.");
    willType("New dies");
    trigger("Note");

    press("Side by side…");
    waitForText("sideBySideVerdict", "Run 2 is better than run 1, beyond chance.");
    EXPECT_THAT(find<TableView>("Differences of the settings")->table().rows,
                testing::Contains(QStringList{"Excluded rows", "none", "250"}));
    press("Close");

    press("Export…");
    choose("Export format", "Web page");
    willPickFile(directory.filePath("model.html"));
    waitToPress("Save File…");
    for (const char* part : {"It is run 2", "New dies", "MPa", "line.csv", "1 row was excluded."})
        EXPECT_TRUE(readFile("model.html").contains(part)) << part;
}

TEST_F(NextWeek, RowsSortAndShareTheirSelectionWithTheChartsAndTheWorstRows)
{
    fitFirstWeek();
    auto* view = find<RowView>();
    const QAbstractItemModelTester tester(view->model());
    trigger("Rows");
    waitUntil([&] { return view->model()->rowCount() == 200; });
    view->horizontalHeader()->setSortIndicator(3, Qt::DescendingOrder);
    waitUntil([&] { return cell(0, 3).toDouble() > 2 && cell(199, 3).toDouble() < -2; });
    for (const auto& [line, keys] : {std::pair(1, Qt::NoModifier), {4, Qt::ShiftModifier}, {2, Qt::ControlModifier}})
        QTest::mouseClick(view->viewport(), Qt::LeftButton, keys,
                          view->visualRect(view->model()->index(line, 0)).center());
    const SelectedRows& selection = window->document().selection();
    EXPECT_EQ(selection.rows().size(), 3U);

    auto* plot = find<SeriesPlot>("Plot of the rows");
    plot->repaint();
    QTest::mousePress(plot, Qt::LeftButton, {}, plot->axes()->area().topLeft().toPoint());
    QTest::mouseMove(plot, plot->rect().center());
    const QPoint corner(plot->width() - 1, qRound(plot->axes()->map(0, 1.5).y()));
    QTest::mouseMove(plot, corner);
    QTest::mouseRelease(plot, Qt::LeftButton, {}, corner);
    ASSERT_GT(selection.rows().size(), 5U);
    const auto last = static_cast<int>(selection.rows().size()) - 1;
    EXPECT_TRUE(selection.contains(cell(last, 0).toInt() - 1));
    EXPECT_NEAR(cell(last, 3).toDouble(), 1.55, 0.2);

    const QString role = cell(0, 1);
    emit window->document().selection().exclusionRequested();
    waitUntil([&] { return cell(0, 1) == "excluded"; });
    window->document().undoStack().undo();
    waitUntil([&] { return cell(0, 1) != "excluded"; });
    EXPECT_EQ(cell(0, 1), role);

    trigger("Results");
    auto* worst = find<TableView>("Table of the worst rows");
    waitUntil([&] { return !worst->table().rows.isEmpty(); });
    QTest::mouseClick(worst->viewport(), Qt::LeftButton, {}, worst->visualRect(worst->model()->index(0, 0)).center());
    emit window->document().selection().exclusionRequested();
    EXPECT_EQ(toQString(project().data.excludedRows), worst->table().rows[0][0]);
    shortcut(Qt::Key_Z);
    EXPECT_EQ(project().data.excludedRows, "");
}

TEST_F(NextWeek, ScenariosAndTheContourWorkWithoutTheTable)
{
    fitFirstWeek();
    trigger("Results");
    waitForText("whatIfGround", "row");
    type("Value of heat", "8");
    type("Value of speed", "1");
    willType("Hot & slow");
    useScenarioMenu("Save These Inputs");
    saveProject(project(), toPath(directory.filePath("bare.lehr")), SavedData::None);
    window->document().replace(loadProject(toPath(directory.filePath("bare.lehr"))));

    press("Enlarge");
    auto* contour = find<ContourPlot>();
    waitUntil([&] { return contour->contour().explorer != nullptr; });
    EXPECT_NEAR(find<TableView>("Table of scenarios")->table().rows.at(0)[1].toDouble(), 45, 1);
    useScenarioMenu("Hot");
    waitUntil([&] { return contour->contour().present == QPointF(8, 1); });
    contour->repaint();
    QTest::mouseClick(contour, Qt::LeftButton, {}, contour->axes()->map(2, 4).toPoint());
    waitUntil([&] { return std::abs(find<Figure>("What-if prediction")->value().toDouble() - 30) < 1; });
    willPickFile(directory.filePath("figure.svg"));
    press("Figure…");
    EXPECT_THAT(readFile("figure.svg").toStdString(),
                testing::AllOf(testing::HasSubstr(">heat<"), testing::HasSubstr(">heat, now 2")));
}

TEST_F(NextWeek, ApplyAsksForARenamedColumn)
{
    fitFirstWeek();
    willPickFile(writeFile("new.csv", "id,speed,Oven T,dies\n7,1,8,old\n"));
    trigger("Apply Model");
    waitForText("prediction notes", "lacks a column");
    choose("Column for heat", "Oven T");
    waitToPress("Save Predictions…", false);
    EXPECT_NEAR(find<QTableView>("First predictions")->model()->index(0, 0).data().toDouble(), 45, 1);
}

TEST_F(NextWeek, TheReportHasTheStudy)
{
    fitFirstWeek();
    Project studied = project();
    studied.study = {.activations = {"tanh", "relu"}, .seeds = 2, .rounds = 2};
    studied.design.hidden = {{3}};
    window->document().setStudy(&Project::comparison, std::make_shared<const Study>(compare(studied)));
    willPickFile(directory.filePath("report.html"));
    trigger("Save a Report");
    EXPECT_THAT(readFile("report.html").toStdString(),
                testing::AllOf(testing::HasSubstr("Comparison"), testing::HasSubstr("relu")));
}

} // namespace
} // namespace lehr::test
