#include "tests/ui/window_fixture.h"

#include "core/io/project_file.h"
#include "ui/common/figure.h"
#include "ui/common/text.h"

#include <QComboBox>
#include <QPushButton>

#include <gmock/gmock.h>

namespace lehr::test {
namespace {

TEST_F(Window, ImportGuessesTheTargetAndTakesAnother)
{
    window->files().open(writeFile("t.csv", "a;<b>b</b>;c\n1,5;2;9\n2,5;4;7\n0,5;7;3\n4;1;1\n7;3;4\n"));
    waitUntil([&] { return find<QPushButton>("Import")->isEnabled(); });
    EXPECT_EQ(find<QComboBox>("Column to predict")->currentText(), "c");
    choose("Column to predict", "<b>b</b>");
    waitUntil([&] { return find<QPushButton>("Import")->isEnabled(); });
    press("Import");
    waitForData();
    EXPECT_EQ(canvas()->sketch().inputNames, QStringList({"a", "c"}));
    EXPECT_EQ(canvas()->sketch().outputNames, QStringList{"<b>b</b>"});
}

TEST_F(Window, AnEmptyFileIsExplainedAndNothingIsLost)
{
    click(CanvasPart::Kind::Widen, 0);
    willPickFile(writeFile("nothing.csv", ""));
    press("Import Data…");
    waitUntil([&] { return !find<QLabel>("notes")->text().isEmpty(); });
    EXPECT_THAT(find<QLabel>("notes")->text().toStdString(), testing::HasSubstr("empty"));
    EXPECT_FALSE(find<QPushButton>("Import")->isEnabled());
    press("Cancel");
    EXPECT_EQ(shape(), "9:13:8:1");
}

TEST_F(Window, AProjectWithoutRowsFindsItsTableOrSaysWhatBecameOfIt)
{
    const QByteArray rows = "a,b\n1,9\n2,7\n0,3\n4,1\n7,4\n3,2\n";
    importTable(writeFile("linked.csv", rows));
    train();
    const QString filePath = directory.filePath("linked.lehr");
    saveProject(project(), toPath(filePath), SavedData::Own);
    restart();
    window->files().open(filePath);
    waitForData();
    ASSERT_TRUE(project().table);
    EXPECT_EQ(project().table->rowCount(), 6U);

    writeFile("linked.csv", rows + "5,5\n");
    restart();
    window->files().open(filePath);
    EXPECT_THAT(takeMessage().toStdString(), testing::HasSubstr("linked.csv has changed"));
    EXPECT_FALSE(project().table);
    EXPECT_EQ(project().runs.size(), 1U);
}

TEST_F(Window, ADamagedProjectIsExplainedAndNothingIsLost)
{
    window->files().open(writeFile("damaged.lehr", "not a zip"));
    EXPECT_THAT(takeMessage().toStdString(), testing::HasSubstr("damaged.lehr"));
    EXPECT_EQ(project().table->name, "cars");
}

TEST_F(Window, AFailedSaveKeepsTheWindowOpenWithItsWork)
{
    ASSERT_TRUE(QDir(directory.path()).mkdir("removed"));
    willPickFile(directory.filePath("removed/model"));
    press("Save");
    ASSERT_TRUE(QDir(directory.filePath("removed")).removeRecursively());
    train();

    willAnswer(QMessageBox::Save);
    EXPECT_FALSE(window->close());
    EXPECT_THAT(takeMessage().toStdString(), testing::HasSubstr("model.lehr"));
    EXPECT_TRUE(window->isWindowModified());

    willPickFile(directory.filePath("model.lehr"));
    trigger("Save As");
    EXPECT_FALSE(window->isWindowModified());
    EXPECT_EQ(loadProject(toPath(directory.filePath("model.lehr"))).runs.size(), 1U);
}

TEST_F(Window, AsksBeforeUnsavedWorkIsLost)
{
    click(CanvasPart::Kind::Widen, 0);
    willAnswer(QMessageBox::Cancel);
    openExample("sinc");
    EXPECT_EQ(shape(), "9:13:8:1");
    willAnswer(QMessageBox::Discard);
    openExample("sinc");
    EXPECT_EQ(shape(), "1:12:12:1");
}

TEST_F(Window, ReopensWhatItSavedEvenWithAHalfTypedExpression)
{
    train();
    type("Activation function", "x*(");
    const QString heldOut = find<Figure>("Held-out score")->value();
    const NetworkDesign design = project().design;
    willPickFile(directory.filePath("é & co.lehr"));
    shortcut(Qt::Key_S);
    openExample("sinc");
    EXPECT_NE(find<Figure>("Held-out score")->value(), heldOut);

    willPickFile(directory.filePath("é & co.lehr"));
    shortcut(Qt::Key_O);
    waitForData();
    EXPECT_EQ(project().design, design);
    EXPECT_EQ(find<Figure>("Held-out score")->value(), heldOut);
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Window, ShowsAModelSavedWithoutItsData)
{
    train();
    const QString heldOut = find<Figure>("Held-out score")->value();
    saveProject(project(), toPath(directory.filePath("bare.lehr")), SavedData::None);
    willAnswer(QMessageBox::Discard);
    window->files().open(directory.filePath("bare.lehr"));
    EXPECT_EQ(project().table, nullptr);
    EXPECT_EQ(shape(), "9:12:8:1");
    EXPECT_EQ(find<Figure>("Held-out score")->value(), heldOut);
    press("Train");
    EXPECT_THAT(takeMessage().toStdString(), testing::HasSubstr("without its data"));
}

} // namespace
} // namespace lehr::test
