#include "tests/ui/window_fixture.h"

#include "core/data/examples.h"
#include "ui/document/column_edits.h"
#include "ui/window/status_line.h"

#include <QDir>
#include <QTabBar>

#include <cmath>
#include <random>

namespace lehr::test {
namespace {

QFileInfoList autosaves()
{
    return QDir(Autosave::folder()).entryInfoList({"*.lehr"}, QDir::Files);
}

TEST_F(Window, WorkAndARunInProgressAreRecoveredAfterACrash)
{
    click(CanvasPart::Kind::Widen, 0);
    useHost();
    type("Stop after", "600");
    press("Train");
    waitUntil([&] { return window->controller().live() && window->controller().live()->progress.point.round > 0; });
    window->autosave().update();
    waitUntil([] { return autosaves().size() == 1; });
    EXPECT_FALSE(autosaves().front().permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    {
        MainWindow second; // It must leave a living window's copy alone; a question here would never be answered.
        second.autosave().offerRecovery(&second);
    }
    // A crash leaves the copy, and no living owner of its lock.
    ASSERT_TRUE(QFile::copy(autosaves().front().filePath(), Autosave::folder() + "/crashed.lehr"));
    restart();
    ASSERT_EQ(autosaves().size(), 1);

    willAnswer(QMessageBox::Cancel);
    window->autosave().offerRecovery(window.get());
    EXPECT_EQ(shape(), "9:12:8:1");
    willAnswer(QMessageBox::Open);
    window->autosave().offerRecovery(window.get());
    waitForData();
    EXPECT_EQ(shape(), "9:13:8:1");
    ASSERT_EQ(project().runs.size(), 1U);
    EXPECT_GT(project().runs[0]->summary.scores.training.overall.rmse, 0);
    EXPECT_TRUE(window->isWindowModified());
    EXPECT_EQ(autosaves().size(), 1);

    willPickFile(directory.filePath("saved.lehr"));
    shortcut(Qt::Key_S);
    EXPECT_EQ(autosaves().size(), 0);
}

TEST_F(Window, AnAutosaveThatCannotBeWrittenOrReadIsReported)
{
    ASSERT_TRUE(QDir().mkpath(Autosave::folder()));
    writeFile(Autosave::folder() + "/cut.lehr", "PK");
    window->autosave().offerRecovery(window.get());
    EXPECT_TRUE(takeMessage().contains("cannot be read"));
    EXPECT_EQ(autosaves().size(), 0);

    ASSERT_TRUE(QDir(Autosave::folder()).removeRecursively());
    writeFile(Autosave::folder(), "A file where the folder should be.");
    click(CanvasPart::Kind::Widen, 0);
    window->autosave().update();
    EXPECT_TRUE(find<StatusLine>()->text().contains("not being kept safe"));
}

TEST_F(Window, SurvivesAThousandRandomStartsStopsAndEdits)
{
    Document& document = window->document();
    TrainingController& controller = window->controller();
    QObject::disconnect(&controller, &TrainingController::failed, nullptr, nullptr); // Some starts are refused.
    const LayerEdits layers(document);
    const ColumnEdits columns(document);
    std::mt19937 random(1);
    const auto below = [&](std::size_t bound) { return static_cast<int>(random() % bound); };
    const auto openAnother = [&] {
        const Example& example = findExample(std::array{"sinc", "penguins", "spirals"}[below(3)]);
        document.replace({.table = std::make_shared<const Table>(example.makeTable()),
                          .data = example.data,
                          .design = {std::vector{3}},
                          .options = {.population = 4, .seconds = 600, .devices = "host"}});
    };
    const std::vector<std::function<void()>> actions{
        [&] { controller.start(); },
        [&] { controller.start(); },
        [&] { controller.start(TrainingController::Start::TrainOn); },
        [&] { controller.stop(); },
        [&] { controller.stopAndWait(); },
        [&] { controller.setPaused(below(2) == 0); },
        [&] { controller.reheat(); },
        [&] { controller.setTemperature(std::pow(10, -below(6))); },
        [&] { layers.hiddenCount() > below(3) ? layers.remove(0) : layers.insert(0); },
        [&] { layers.hiddenCount() > 0 ? layers.setWidth(0, 1 + below(6)) : layers.makeAutomatic(); },
        [&] { layers.setActivation(-1, std::array{"relu", "step(x)", "x*(", "exp(x)", "tanh"}[below(5)]); },
        [&] { columns.setRole(below(project().table->columns.size()), static_cast<Role>(below(3))); },
        [&] { document.undoStack().setIndex(below(document.undoStack().count() + 1)); },
        [&] { project().runs.empty() ? void() : document.removeRun(below(project().runs.size())); },
        [&] { project().runs.empty() ? void() : document.setCurrentRun(below(project().runs.size())); },
        [&] { find<QTabBar>("Pages")->setCurrentIndex(below(find<QTabBar>("Pages")->count())); },
        [&] { below(3) == 0 ? openAnother() : window->autosave().update(); },
    };

    std::vector<std::weak_ptr<const void>> made;
    int runsStarted = 0;
    const QObject watcher;
    QObject::connect(&controller, &TrainingController::stateChanged, &watcher, [&] {
        if (const LiveRun* live = controller.live()) {
            runsStarted += controller.state() == TrainingController::State::Running ? 1 : 0;
            made.insert(made.end(), {live->dataset, live->progress.best, document.currentRun()});
        }
    });
    openAnother();
    for (int step = 0; step < 1000; ++step) {
        actions[below(actions.size())]();
        if (below(3) == 0) // Otherwise the next comes before the window has heard of this one.
            QTest::qWait(below(5));
    }
    controller.stopAndWait();
    EXPECT_EQ(controller.state(), TrainingController::State::Idle);
    EXPECT_GT(runsStarted, 30);

    openAnother();
    train();
    EXPECT_EQ(project().runs.size(), 1U);
    window.reset();
    EXPECT_TRUE(std::ranges::all_of(made, [](const auto& value) { return value.expired(); }));
}

} // namespace
} // namespace lehr::test
