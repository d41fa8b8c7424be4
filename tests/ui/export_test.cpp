#include "core/io/project_file.h"
#include "tests/ui/window_fixture.h"

#include "core/compute/apply_model.h"
#include "core/export/export.h"
#include "core/io/file_bytes.h"
#include "core/io/table_reader.h"
#include "core/model/prediction.h"
#include "core/project/verbs.h"
#include "ui/common/figure.h"
#include "ui/common/text.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

TEST_F(Window, TheExportDialogPreviewsCopiesAndSaves)
{
    EXPECT_FALSE(find<QPushButton>("Export…")->isEnabled());
    train();
    const lehr::Run& run = *window->document().currentRun();
    press("Export…");
    const auto waitForExport = [&] { waitUntil([&] { return find<QPushButton>("Save File…")->isEnabled(); }); };
    find<QLineEdit>("Function name")->setText("exp");
    waitUntil([&] { return find<QLabel>("export notes")->text().contains("is taken"); });
    EXPECT_FALSE(find<QPushButton>("Save File…")->isEnabled());

    find<QLineEdit>("Function name")->setText("mpg");
    find<QCheckBox>("Hold inputs to their trained ranges")->click();
    waitForExport();
    const Export header = exportModel(run.model, {ExportFormat::C, "mpg", true}, contextOf(run));
    EXPECT_EQ(find<QPlainTextEdit>("Preview of the export")->toPlainText().toStdString(), header.content);
    EXPECT_EQ(find<Figure>("export bytes")->value(), formatCount(4 * run.model.lead().topology.weightCount()));
    press("Copy");
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), header.content);

    choose("Export format", "ONNX model");
    waitForExport();
    EXPECT_FALSE(find<QPushButton>("Copy")->isEnabled());
    willPickFile(directory.filePath("saved"));
    press("Save File…");
    EXPECT_EQ(readFileBytes(toPath(directory.filePath("saved.onnx"))),
              exportModel(run.model, {ExportFormat::Onnx, "mpg", true}, contextOf(run)).content);
}

TEST_F(Window, AnIntegerHeaderShowsItsCostOnAChipAndIsSavedForArduino)
{
    train();
    press("Export…");
    choose("Export format", "Integer C header");
    choose("Chip", "ATmega328P");
    waitUntil([&] { return find<QPushButton>("Save File…")->isEnabled(); });
    const Export header = exportModel(project(), {.format = ExportFormat::CInt, .chip = Chip::Atmega328p});
    EXPECT_EQ(find<QPlainTextEdit>("Preview of the export")->toPlainText().toStdString(), header.content);
    EXPECT_EQ(find<Figure>("export flash")->value(), formatCount(header.cost->flashBytes));
    willPickFile(directory.filePath("library"));
    press("Save Arduino Library…");
    EXPECT_THAT(readFileBytes(toPath(directory.filePath("library.zip"))), testing::HasSubstr("model/src/model.h"));
}

TEST_F(Window, TheModelIsExportedWithoutItsRows)
{
    train();
    press("Export…");
    choose("Export format", "Lehr model");
    waitUntil([&] { return find<QPushButton>("Save File…")->isEnabled(); });
    willPickFile(directory.filePath("alone"));
    press("Save File…");
    const Project exported = loadProject(toPath(directory.filePath("alone.lehr")));
    EXPECT_FALSE(exported.table);
    ASSERT_EQ(exported.runs.size(), 1U);
    EXPECT_EQ(exported.runs[0]->model.lead().members, window->document().currentRun()->model.lead().members);
}

TEST_F(Window, AModelIsAppliedToAnotherTableWithItsWarnings)
{
    QByteArray rows = "size,kind,price\n";
    for (int row = 0; row < 40; ++row)
        rows += QString("%1,%2,%3\n").arg(row * 7 % 40 + 0.5).arg("ab"[row % 2]).arg(row * 7 % 40 * 1.5).toUtf8();
    importTable(writeFile("known.csv", rows));
    train();
    const QString newTable = writeFile("new.csv", "kind,size\na,20.5\nc,3\nb,500\n");
    willPickFile(newTable);
    trigger("Apply Model");
    const auto waitForRows = [&] { waitUntil([&] { return find<QPushButton>("Save Predictions…")->isEnabled(); }); };
    waitForRows();
    EXPECT_THAT(find<QLabel>("prediction notes")->text().toStdString(),
                testing::AllOf(testing::HasSubstr("never saw"), testing::HasSubstr("outside the range")));
    const QAbstractItemModel& shown = *find<QTableView>("First predictions")->model();
    const Predictions expected = applyModel(window->document().currentRun()->model, readTable(toPath(newTable)).table);
    EXPECT_EQ(shown.index(2, 0).data().toString(), QString::number(expected.values[2]));

    find<QCheckBox>("Distance to the nearest training row")->click();
    waitForRows();
    EXPECT_GT(shown.index(2, 1).data().toDouble(), 30);
    willPickFile(directory.filePath("out.csv"));
    press("Save Predictions…");
    const Table saved = readTable(toPath(directory.filePath("out.csv"))).table;
    EXPECT_EQ(saved.columns.back().name, "distance_to_training");
    EXPECT_THAT(saved.columns.front().values, testing::Pointwise(testing::DoubleNear(1e-5), expected.values));
}

} // namespace
} // namespace lehr::test
