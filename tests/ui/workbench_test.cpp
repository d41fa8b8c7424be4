#include "tests/ui/window_fixture.h"

#include "core/io/project_file.h"
#include "ui/charts/fit_plot.h"
#include "ui/charts/history_chart.h"
#include "ui/common/list_view.h"
#include "ui/common/text.h"
#include "ui/window/status_line.h"

#include <QChartView>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QSlider>
#include <QSpinBox>
#include <QSplitter>
#include <QToolTip>
#include <QValueAxis>
#include <QXYSeries>

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

std::string textUnder(QWidget* widget, const QPointF& position)
{
    QMouseEvent move(QEvent::MouseMove, position, widget->mapToGlobal(position), Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(widget, &move);
    return QToolTip::text().toStdString();
}

void triggerOn(QWidget* widget, const QString& text)
{
    for (QAction* action : widget->actions()) {
        if (action->text().remove('&').startsWith(text))
            action->trigger();
    }
}

TEST_F(Window, NeuronsShowTheirResponseAndEdgesTheirWeight)
{
    openExample("sinc");
    train();
    waitUntil([&] { return canvas()->faces() != nullptr; });
    EXPECT_EQ(std::ssize(canvas()->faces()->survey()[0][0].response), responseSide);

    const NetworkLayout& layout = canvas()->networkLayout();
    const QPointF neuron = layout.neurons(1).front().centre;
    const Model& model = project().runs.at(0)->model;
    const auto weightAt = [&](std::size_t index) {
        return formatNumber(model.lead().members[0].values[index]).toStdString();
    };
    EXPECT_THAT(textUnder(canvas(), neuron),
                testing::HasSubstr("bias " + weightAt(model.lead().topology.biases(0).offset)));
    EXPECT_THAT(textUnder(canvas(), 0.3 * layout.neurons(0).front().centre + 0.7 * neuron),
                testing::HasSubstr("Weight " + weightAt(0)));
}

TEST_F(Window, TheChartZoomsPansReadsOutAndExports)
{
    train();
    auto* chart = find<HistoryChart>();
    QChart* drawn = chart->findChild<QChartView*>()->chart();
    const auto* time = qobject_cast<QValueAxis*>(drawn->axes(Qt::Horizontal).front());
    const QPointF middle = drawn->plotArea().center();
    const double whole = time->max();
    QWheelEvent wheel(middle, chart->mapToGlobal(middle), {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(chart, &wheel);
    EXPECT_LT(time->max() - time->min(), whole / 3);
    const double before = time->min();
    QTest::mousePress(chart, Qt::LeftButton, {}, middle.toPoint());
    QTest::mouseMove(chart, middle.toPoint() - QPoint(80, 0));
    QTest::mouseRelease(chart, Qt::LeftButton, {}, middle.toPoint() - QPoint(80, 0));
    EXPECT_GT(time->min(), before);
    QTest::mouseDClick(chart, Qt::LeftButton);
    EXPECT_EQ(time->max(), whole);
    EXPECT_THAT(textUnder(chart, middle), testing::HasSubstr("round"));

    for (const char* name : {"chart.png", "chart.svg"}) {
        willPickFile(directory.filePath(name));
        triggerOn(chart, "Export as Picture");
    }
    EXPECT_EQ(QImage(directory.filePath("chart.png")).size(), (chart->width() < 700 ? 4 : 2) * chart->size());
    EXPECT_TRUE(readFile("chart.svg").contains("<path"));
    willPickFile(directory.filePath("chart"));
    triggerOn(chart, "Export as CSV");
    EXPECT_EQ(readFile("chart.csv").count('\n'), std::ssize(project().runs.at(0)->history) + 1);
}

TEST_F(Window, AClickedPointBecomesTheProbeAndItsPredictionIsLive)
{
    openExample("sinc");
    useHost();
    type("Stop after", "600");
    auto* plot = find<FitPlot>("Plot of the fit");
    waitUntil([&] { return plot->sample() && plot->axes(); });
    QTest::mouseClick(plot, Qt::LeftButton, {}, plot->axes()->map(0, 1).toPoint());
    EXPECT_NEAR(find<QSpinBox>("Probe row")->value(), 151, 2);
    find<QSpinBox>("Probe row")->setValue(151);
    press("Train");
    waitUntil([&] {
        return find<QLabel>("probeAnswer")->text().contains(QRegularExpression("predicted (0\\.9|1).*measured 1$"));
    });
    EXPECT_NE(window->controller().live(), nullptr);
}

TEST_F(Window, ARunShowsItsMovesPhaseAndValidationAndTakesATemperature)
{
    useHost();
    type("Stop after", "600");
    press("Train");
    waitUntil([&] { return find<StatusLine>()->text().contains("Finding the best smoothness"); });
    EXPECT_THAT(find<StatusLine>()->text().toStdString(), testing::HasSubstr("weight decays"));
    waitUntil([&] { return find<QChartView>()->chart()->findChild<QXYSeries*>("validation")->count() > 1; });

    const double first = window->controller().live()->progress.point.temperature;
    waitUntil([&] {
        QTest::keyClick(find<QSlider>("Temperature"), Qt::Key_End);
        return window->controller().live()->progress.point.temperature > 3 * first;
    });
    press("Stop");
    waitForRun();
    EXPECT_TRUE(project().runs.at(0)->wasSteered);
}

TEST_F(Window, TrainsOnAfterALayerIsWidened)
{
    openExample("sinc");
    train(60);
    click(CanvasPart::Kind::Widen, 0);
    window->document().edit("Rounds", [](Project& settings) { settings.options.rounds = 1; });
    trigger("Continue Training");
    waitForRun();
    press("Train");
    waitForRun();
    const auto errorOf = [&](int run) { return project().runs.at(run)->summary.scores.training.overall.rmse; };
    EXPECT_EQ(project().runs.at(1)->model.lead().topology.shape(), "1:13:12:1");
    EXPECT_TRUE(project().runs.at(1)->wasTrainedOn);
    EXPECT_LT(errorOf(1), errorOf(2) / 2);
}

TEST_F(Window, ATickedRunIsOverlaidAndStaysSoWhenRenamed)
{
    train();
    train();
    auto* list = find<ListView>("List of runs");
    const auto overlays = [&] { return find<QChartView>()->chart()->findChildren<QXYSeries*>("overlay"); };
    const QModelIndex first = list->model()->index(1, 0);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(first).topLeft() + QPoint(9, 10));
    ASSERT_EQ(overlays().size(), 1);
    EXPECT_GT(overlays().front()->count(), 1);
    EXPECT_EQ(project().currentRun, 1);

    triggerOn(list, "Rename");
    QTest::keyClicks(list->findChild<QLineEdit*>(), "baseline");
    QTest::keyClick(list->findChild<QLineEdit*>(), Qt::Key_Return);
    waitUntil([&] { return project().runs[0]->name == "baseline"; });
    EXPECT_EQ(overlays().size(), 1);
    triggerOn(list, "Delete");
    EXPECT_EQ(overlays().size(), 0);
}

#ifndef _WIN32
TEST_F(Window, TheCopiedCommandRepeatsARunExactly)
{
    const auto expectRepeat = [&] {
        trigger("Copy as Command");
        EXPECT_THAT(takeMessage().toStdString(), testing::HasSubstr("the very same model"));
        QProcess shell;
        shell.setWorkingDirectory(directory.path());
        shell.start("/bin/sh", {"-c", "\"$0\"" + QGuiApplication::clipboard()->text().mid(8), LEHR_CLI_PATH});
        ASSERT_TRUE(shell.waitForFinished(120'000));
        ASSERT_EQ(shell.exitCode(), 0) << shell.readAllStandardError().toStdString();
        EXPECT_EQ(loadProject(toPath(directory.filePath("repeat.lehr"))).runs.back()->model.lead().members,
                  window->document().currentRun()->model.lead().members);
    };
    type("Activation function", "-x / (1 + exp(-x))");
    window->document().edit("Seed", [](Project& settings) { settings.options.seed = 7; });
    train();
    expectRepeat();

    QByteArray text = "it's;a, b;y\n";
    for (int row = 0; row < 40; ++row)
        text += QString("%1,5;%2;%3\n").arg(row * 3 % 7).arg(row % 9 + 1).arg(row * row % 17).toUtf8();
    willAnswer(QMessageBox::Discard);
    importTable(writeFile("my table.csv", text));
    chooseFromColumnMenu("Columns", 1, "Log Scale");
    chooseFromColumnMenu("Columns", 0, "The Target");
    train();
    expectRepeat();

    choose("Minimise", "Huber loss"); // The project's own settings must not leak into the repeat.
    willPickFile(directory.filePath("project.lehr"));
    trigger("Save As");
    window->files().open(directory.filePath("project.lehr"));
    expectRepeat();
}
#endif

TEST_F(Window, RemembersItsLayoutAndRecentFiles)
{
    willPickFile(directory.filePath("kept.lehr"));
    trigger("Save As");
    QSplitterHandle* handle = find<QSplitter>("trainMiddle")->handle(1);
    const auto networkShare = [&] {
        const QList<int> sizes = find<QSplitter>("trainMiddle")->sizes();
        return 1.0 * sizes[0] / (sizes[0] + sizes[1]);
    };
    const double before = networkShare();
    QTest::mousePress(handle, Qt::LeftButton);
    QTest::mouseMove(handle, handle->rect().center() - QPoint(0, 70));
    QTest::mouseRelease(handle, Qt::LeftButton);
    const double dragged = networkShare();
    EXPECT_LT(dragged, before - 0.05);
    window->close();

    restart();
    EXPECT_NEAR(networkShare(), dragged, 0.02);
    for (QMenu* menu : window->findChildren<QMenu*>()) {
        if (menu->title() == "&File")
            emit menu->aboutToShow();
    }
    trigger(directory.filePath("kept.lehr"));
    EXPECT_EQ(window->document().displayName(), "kept.lehr");
}

TEST_F(Window, WhateverTakesTheFocusHasAName)
{
    train();
    trigger("Results");
    waitUntil([&] { return window->findChildren<QSlider*>().size() > 1; });
    for (const char* dialog : {"More Settings", "Data from a Formula", "Paint Two Classes"})
        trigger(dialog);
    window->files().open(writeFile("t.csv", "a,b\n1,2\n3,5\n"));
    for (const QWidget* widget : window->findChildren<QWidget*>()) {
        const bool isPartOfAnother = widget->focusProxy() || widget->window()->windowType() == Qt::Popup;
        if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->isVisible() && !isPartOfAnother) {
            EXPECT_NE(widget->accessibleName() + widget->property("text").toString(), "")
                << widget->metaObject()->className() << " in " << widget->parent()->metaObject()->className();
        }
    }
}

} // namespace
} // namespace lehr::test
