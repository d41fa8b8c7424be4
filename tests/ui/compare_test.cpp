#include "tests/ui/window_fixture.h"
#include "ui/compare/compare_page.h"
#include "ui/compare/shrink_dialog.h"
#include "ui/compare/study_chart.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTreeView>

namespace lehr::test {
namespace {

class Compare : public Window {
protected:
    void SetUp() override
    {
        Window::SetUp();
        openExample("sinc");
        window->document().edit("Keep it quick", [](Project& settings) {
            settings.options = {.weightDecay = 0, .population = 4, .devices = "host"};
        });
        shortcut(Qt::Key_2);
    }

    void addEntry(const QString& text)
    {
        typeOnly("New entry", text);
        QTest::keyClick(find<QLineEdit>("New entry"), Qt::Key_Return);
    }

    static void clickCell(QAbstractItemView* view, int row, int column)
    {
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(view->model()->index(row, column)).center());
    }
};

TEST_F(Compare, ALinearActivationLosesOnSinc)
{
    press("Clear");
    addEntry("x");
    addEntry("sin(k*x) for k in 1, 2");
    addEntry("sigmod(x)");
    EXPECT_TRUE(find<QLabel>("entryProblem")->text().contains("sigmoid"));
    auto* chips = find<QListWidget>("Entries and presets");
    clickCell(chips, chips->row(chips->findItems("gaussian", Qt::MatchExactly).first()), 0);
    type("Repeats", "3");
    type("Run length", "500 steps");
    press("Compare");
    StudySession& session = find<ComparePage>()->session();
    waitUntil([&] { return !session.isRunning() && session.view().fits.size() == 4; });

    auto* table = find<QTreeView>("Ranking of the entries");
    const auto nameAt = [&](int row) { return table->model()->index(row, 1).data().toString(); };
    EXPECT_EQ(nameAt(3), "x");
    EXPECT_GT(session.view().ranking[3].validation.low, 2 * session.view().ranking[0].validation.high);

    auto* fits = find<StudyChart>("Fits");
    fits->repaint();
    QTest::mouseMove(window->windowHandle(), fits->mapTo(window.get(), fits->spots().at(2).box.center().toPoint()));
    EXPECT_EQ(session.view().highlighted, 2);

    QTest::mouseClick(table->header()->viewport(), Qt::LeftButton, {}, QPoint(table->header()->sectionSize(0) / 2, 8));
    EXPECT_EQ(nameAt(0), "x");
    clickCell(table, 0, table->model()->columnCount() - 1);
    ASSERT_TRUE(window->document().currentRun());
    EXPECT_EQ(window->document().currentRun()->name, "x");
    EXPECT_EQ(project().design.activations, std::vector<std::string>{"x"});

    trigger("Figure…");
    find<QCheckBox>("Greyscale")->setChecked(true);
    willPickFile(directory.filePath("charts.png"));
    press("Save File…");
    const QImage figure(directory.filePath("charts.png"));
    ASSERT_FALSE(figure.isNull());
    EXPECT_TRUE(figure.allGray());
    find<QDialog>()->reject();

    willPickFile(directory.filePath("race.lehr"));
    trigger("Save As");
    openExample("cars");
    EXPECT_EQ(session.view().study.endedTrials(), 0);
    window->files().open(directory.filePath("race.lehr"));
    waitForData();
    EXPECT_EQ(session.view().study.endedTrials(), 12);
}

TEST_F(Compare, StopKeepsWhatHasFinished)
{
    type("Repeats", "100");
    type("Run length", "0.05 s");
    press("Compare");
    StudySession& session = find<ComparePage>()->session();
    waitUntil([&] { return session.view().study.endedTrials() >= 2; });
    press("Stop");
    waitUntil([&] { return !session.isRunning(); });
    EXPECT_GE(project().comparison->endedTrials(), 2);
    EXPECT_LT(project().comparison->endedTrials(), 500);

    const double seconds = project().comparison->entries[0].trials.at(0).seconds;
    type("Repeats", "1");
    press("Compare");
    waitUntil([&] { return !session.isRunning() && project().comparison->endedTrials() == 5; });
    EXPECT_EQ(project().comparison->entries[0].trials.at(0).seconds, seconds) << "A finished run was repeated.";
}

TEST_F(Compare, ASearchShowsItsFrontAndAClickAddsAnEntry)
{
    type("Repeats", "2");
    type("Run length", "100 steps");
    press("Discover an Activation…");
    find<QInputDialog>()->setIntValue(3);
    find<QInputDialog>()->accept();
    StudySession& session = find<ComparePage>()->session();
    waitUntil([&] { return !session.isRunning() && project().comparison; });
    EXPECT_EQ(project().comparison->endedTrials(), 2 * project().study.activations.size());

    auto* front = find<StudyChart>("Discoveries");
    front->repaint();
    QTest::mouseClick(front, Qt::LeftButton, {}, front->spots().at(0).box.center().toPoint());
    EXPECT_EQ(std::ranges::count(project().study.activations, project().comparison->discovery->front[0].activation), 1);
}

TEST_F(Compare, AnyPointOfASizeSearchCanBePicked)
{
    trigger("Find the Smallest Network");
    typeOnly("Tolerance", "10");
    typeOnly("Rounds for each size", "2");
    press("Start or stop the search");
    waitUntil([&] { return !find<ShrinkDialog>()->session().isRunning(); });
    EXPECT_TRUE(find<QLabel>("shrinkVerdict")->text().contains("is 1:1,"));
    auto* chart = find<StudyChart>("Error against size");
    chart->grab();
    QTest::mouseClick(chart, Qt::LeftButton, {}, chart->spots().at(2).line.first().toPoint());
    ASSERT_TRUE(window->document().currentRun());
    EXPECT_EQ(window->document().currentRun()->model.lead().topology.shape(), "1:2:1");
}

} // namespace
} // namespace lehr::test
