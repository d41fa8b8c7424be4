#include "tests/ui/window_fixture.h"

#include "core/compute/device_list.h"
#include "core/io/project_file.h"
#include "tests/support/shared_data.h"
#include "ui/charts/fit_plot.h"
#include "ui/common/figure.h"
#include "ui/common/list_view.h"
#include "ui/common/text.h"
#include "ui/panels/devices_panel.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QJsonDocument>
#include <QProcess>
#include <QProgressBar>

#include <cmath>
#include <random>

namespace lehr::test {
namespace {

using State = TrainingController::State;

QByteArray runCli(const QStringList& arguments)
{
    QProcess process;
    process.start(LEHR_CLI_PATH, arguments);
    EXPECT_TRUE(process.waitForFinished(120'000));
    EXPECT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
    return process.readAllStandardOutput();
}

class WalkThrough : public Window {
protected:
    /// For a table of five inputs and a target, without a header.
    void walk(const QString& tablePath)
    {
        importTable(tablePath);
        click(CanvasPart::Kind::Insert, 0);
        for (int layer = 0; const char* width : {"10", "20", "10"}) {
            click(CanvasPart::Kind::Width, layer++);
            typeKeys(width, Qt::Key_Return);
        }
        ASSERT_EQ(shape(), "5:10:20:10:1");
        typeKeys({}, Qt::Key_Escape);
        type("Activation function", "x/(1.0f + exp(-x))");
        trigger("More Settings");
        type("Stop at round", "40");
        press("Close");
        press("Train");
        waitForRun();
        ASSERT_EQ(project().runs.size(), 1U);
        EXPECT_LT(find<Figure>("Held-out score")->value().toDouble(), find<Figure>("Linear score")->value().toDouble());

        const QString modelPath = directory.filePath("model.lehr");
        willPickFile(modelPath);
        press("Save");
        const Dataset& dataset = *window->document().dataset();
        expectCliScore(modelPath, tablePath, dataset.training, "Training score");
        expectCliScore(modelPath, tablePath, dataset.heldOut, "Held-out score");

        const QByteArrayList predicted = runCli({"predict", modelPath, tablePath}).split('\n');
        const auto plotsTheRun = [&] {
            const auto& sample = find<FitPlot>()->sample();
            for (std::size_t index = 0; sample && index < dataset.heldOut.rowCount(); ++index) {
                const double expected = predicted.at(dataset.heldOut.tableRows[index] + 1).toDouble();
                if (std::abs(sample->heldOut.at(index).predicted - expected) > 1e-6 * (1 + std::abs(expected)))
                    return false;
            }
            return sample.has_value();
        };
        waitUntil(plotsTheRun);
    }

private:
    void expectCliScore(const QString& modelPath, const QString& tablePath, const Samples& samples, const char* figure)
    {
        QFile table(tablePath);
        ASSERT_TRUE(table.open(QIODevice::ReadOnly | QIODevice::Text));
        const QByteArrayList lines = table.readAll().split('\n');
        QByteArray rows;
        for (const std::uint32_t row : samples.tableRows)
            rows += lines.at(row) + '\n';
        const auto report =
            QJsonDocument::fromJson(runCli({"evaluate", modelPath, writeFile("rows.dat", rows), "--json"}));
        EXPECT_EQ(find<Figure>(figure)->value(), formatNumber(report["rmse"].toDouble()));
    }
};

TEST_F(WalkThrough, Airfoil)
{
    SKIP_WITHOUT_SHARED_DATA();
    walk(QString::fromStdU16String(sharedFile("data/tables/airfoil_self_noise.dat").u16string()));
}

TEST_F(WalkThrough, GeneratedTable)
{
    std::mt19937 random(1);
    QByteArray text;
    for (int row = 0; row < 300; ++row) {
        std::array<double, 5> x{};
        for (double& value : x) {
            value = static_cast<double>(random() % 2000) / 1000 - 1;
            text += QByteArray::number(value) + '\t';
        }
        text += QByteArray::number(100 + 9 * x[0] * x[1] + 5 * x[2] * x[2] + x[3] - x[4]) + '\n';
    }
    walk(writeFile("generated.dat", text));
}

TEST_F(Window, ShowsARunLiveAndPausesResumesAndStopsIt)
{
    TrainingController& controller = window->controller();
    type("Stop after", "600");
    useHost();
    trigger("More Settings");
    type("Weight decay", "0.1"); // Reheats are counted once the decay has been chosen.
    press("Close");
    const QImage untrained = canvas()->grab().toImage();
    press("Train");
    waitUntil([&] { return find<Figure>("Training score")->value().toDouble() > 0; });
    waitUntil([&] {
        return std::ranges::any_of(window->findChildren<QProgressBar*>(), [](const QProgressBar* bar) {
            return bar->accessibleName().startsWith("Share of") && bar->value() > 0;
        });
    });
    waitUntil([&] { return canvas()->grab().toImage() != untrained; });

    press("Pause");
    waitUntil([&] {
        const std::int64_t before = controller.live()->progress.point.round;
        QTest::qWait(300);
        return controller.live()->progress.point.round == before;
    });
    const HistoryPoint paused = controller.live()->progress.point;
    press("Resume");
    press("Reheat");
    waitUntil([&] { return controller.live()->progress.point.reheats > paused.reheats; });

    press("Pause");
    press("Stop");
    waitForRun();
    ASSERT_EQ(project().runs.size(), 1U);
    EXPECT_EQ(project().runs[0]->summary.outcome, Outcome::Stopped);
}

TEST_F(Window, AProcessorIsListedOnceAndTheLastTickStays)
{
    const bool hasProcessorDriver = std::ranges::count(listDevices(), DeviceKind::Cpu, &DeviceInfo::kind) > 0;
    waitUntil([&] {
        return find<DevicesPanel>()->findChildren<QCheckBox*>().size()
               == std::ssize(listDevices()) - hasProcessorDriver;
    });
    for (QCheckBox* tick : find<DevicesPanel>()->findChildren<QCheckBox*>())
        tick->click();
    EXPECT_TRUE(find<DevicesPanel>()->findChildren<QCheckBox*>().back()->isChecked());
}

TEST_F(Window, ADeviceIsSwitchedOffMidRunAndBackByUndo)
{
    if (listDevices().size() < 2)
        GTEST_SKIP() << "There is no OpenCL device.";
    waitUntil([&] { return !find<DevicesPanel>()->findChildren<QCheckBox*>().isEmpty(); });
    const auto isOff = [&] {
        return std::ranges::count(window->controller().live()->progress.devices, "Switched off", &DeviceShare::note)
               > 0;
    };
    type("Stop after", "600");
    press("Train");
    useHost();
    waitUntil(isOff);
    waitUntil([&] { return find<QLabel>("deviceNote")->text().contains("Switched off"); });
    shortcut(Qt::Key_Z);
    waitUntil([&] { return !isOff(); });
    EXPECT_TRUE(find<QCheckBox>()->isChecked());
}

TEST_F(Window, ClosingMidRunCanSaveTheRun)
{
    type("Stop after", "600");
    press("Train");
    waitUntil([&] { return window->controller().shownModel() != nullptr; });
    willAnswer(QMessageBox::Save);
    willPickFile(directory.filePath("kept.lehr"));
    EXPECT_TRUE(window->close());
    EXPECT_EQ(loadProject(toPath(directory.filePath("kept.lehr"))).runs.size(), 1U);
}

TEST_F(Window, ARunThatIsDiscardedNeverReachesTheNextProject)
{
    type("Stop after", "600");
    press("Train");
    willAnswer(QMessageBox::Discard);
    openExample("sinc");
    EXPECT_EQ(window->controller().state(), State::Idle);
    EXPECT_TRUE(project().runs.empty());
}

TEST_F(Window, RunsAreShownRestoredAndDeleted)
{
    auto* list = find<ListView>("List of runs");
    const QAbstractItemModelTester tester(list->model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    train();
    const QString firstScore = find<Figure>("Held-out score")->value();
    click(CanvasPart::Kind::Widen, 0);
    train();

    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(1, 1)).center());
    EXPECT_EQ(project().currentRun, 0);
    EXPECT_EQ(find<Figure>("Held-out score")->value(), firstScore);
    trigger("Restore Its Settings");
    EXPECT_EQ(shape(), "9:12:8:1");

    list->actions().back()->trigger();
    ASSERT_EQ(project().runs.size(), 1U);
    EXPECT_EQ(window->document().currentRun()->model.lead().topology.shape(), "9:13:8:1");
    window->document().undoStack().setIndex(0);
    EXPECT_EQ(project().runs.size(), 2U);
}

} // namespace
} // namespace lehr::test
