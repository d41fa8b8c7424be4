#include "tests/ui/window_fixture.h"
#include "ui/common/advice.h"

#include "core/io/project_file.h"
#include "core/io/zip_writer.h"
#include "ui/common/list_view.h"
#include "ui/common/text.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/dialogs/paint_area.h"
#include "ui/panels/column_model.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>

#include <QApplication>
#include <gmock/gmock.h>

namespace lehr::test {
namespace {

/// Rows of a, b and a*b, under a header.
QByteArray productTable(int rows, const QByteArray& header = "a,b,product\n", int offset = 0)
{
    QByteArray text = header;
    for (int row = 0; row < rows; ++row) {
        const int a = row * 7 % 11 + offset;
        const int b = row * 5 % 13;
        text += QString("%1,%2,%3\n").arg(a).arg(b).arg(a * b).toUtf8();
    }
    return text;
}

TEST_F(Window, ImportShowsTheLinesTheColumnsAndWhatWasDetected)
{
    window->files().open(writeFile("log.csv", "Logger 7\nGr\xF6\xDF"
                                              "e;kind;level\n1,5;red;3\n;blue;4\n2,5;red;8\n0,5;blue;1\n"));
    waitToPress("Import", false);
    EXPECT_THAT(find<QPlainTextEdit>()->toPlainText().toStdString(), testing::HasSubstr("1  Logger 7"));
    EXPECT_EQ(find<QComboBox>("Separator")->currentText(), "Semicolon (detected)");
    EXPECT_EQ(find<QComboBox>("Decimal mark")->currentText(), "Comma (detected)");
    EXPECT_EQ(find<QSpinBox>("Header line")->text(), "2 (detected)");
    EXPECT_EQ(find<QTableView>("Preview of the table")->model()->index(0, 0).data().toString(), "1.5");

    choose("Encoding", "windows-1252");
    const QAbstractItemModel* columns = find<ListView>("Columns of the table")->model();
    waitUntil([&] { return columns->index(0, ColumnModel::Missing).data() == "1 missing"; });
    EXPECT_EQ(columns->index(0, ColumnModel::Name).data().toString(), "Größe");
    EXPECT_EQ(columns->index(1, ColumnModel::Type).data().toString(), "category");
    EXPECT_EQ(columns->index(1, 0).data(ColumnModel::BarsRole).value<QList<double>>(), QList<double>({1, 1}));
    chooseFromColumnMenu("Columns of the table", 1, "Ignored");
    waitToPress("Import");
    EXPECT_EQ(canvas()->sketch().inputNames, QStringList{"Größe"});
}

TEST_F(Window, ImportAsksAboutATableThatDoesNotAccountForItsFile)
{
    QByteArray rows = "flow,lead\n";
    for (int row = 0; row < 30; ++row)
        rows += QString("%1,%2\n").arg(row * 7 % 30).arg(row % 3 == 0 ? "<0.5" : QString::number(row + 0.5)).toUtf8();
    window->files().open(writeFile("limits.csv", rows));
    const auto* notes = find<QLabel>("notes");
    waitUntil([&] { return notes->text().contains("on line 2"); });
    EXPECT_THAT(notes->text().toStdString(), testing::HasSubstr("set Missing values to '<0.5'."));
    EXPECT_FALSE(find<QPushButton>("Import")->isEnabled());

    find<QCheckBox>("Use the table as it was read")->click();
    waitToPress("Import");
    EXPECT_EQ(canvas()->sketch().outputNames, QStringList{"lead"});
}

TEST(Advice, NamesFieldsInPlaceOfOptionsAndLeavesUsersTextAlone)
{
    EXPECT_EQ(inWindowTerms(QString(R"(In "set --keep", it is so. To keep it, set --missing-value none.)")),
              R"(In "set --keep", it is so. To keep it, set Missing values to none.)");
    EXPECT_EQ(inWindowTerms(QString("For the other reading, set --date-order day-first.")),
              "For the other reading, set Dates to “Day first”.");
    EXPECT_EQ(inWindowTerms(QString("Correct them, or set --separator or --header-line.")),
              "Correct them, or set Separator or Header line.");
}

TEST_F(Window, ImportOffersAWorkbooksSheets)
{
    const auto sheet = [](const std::string& first) {
        std::string xml = R"(<worksheet><sheetData><row><c t="inlineStr"><is><t>)" + first
                          + R"(</t></is></c><c t="inlineStr"><is><t>y</t></is></c></row>)";
        for (const int value : {3, 1, 4, 9, 2, 6})
            xml += QString("<row><c><v>%1</v></c><c><v>%2</v></c></row>").arg(value).arg(value * value).toStdString();
        return xml + "</sheetData></worksheet>";
    };
    ZipWriter zip;
    zip.add("xl/workbook.xml",
            R"(<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">)"
            R"(<sheets><sheet name="May" r:id="a"/><sheet name="June" r:id="b"/></sheets></workbook>)");
    zip.add("xl/_rels/workbook.xml.rels",
            R"(<Relationships><Relationship Id="a" Type="/worksheet" Target="worksheets/sheet1.xml"/>)"
            R"(<Relationship Id="b" Type="/worksheet" Target="worksheets/sheet2.xml"/></Relationships>)");
    zip.add("xl/worksheets/sheet1.xml", sheet("may"));
    zip.add("xl/worksheets/sheet2.xml", sheet("june"));
    window->files().open(writeFile("book.xlsx", QByteArray::fromStdString(std::string(zip.finish()))));
    waitToPress("Import", false);
    choose("Sheet", "June");
    waitToPress("Import");
    EXPECT_EQ(canvas()->sketch().inputNames, QStringList{"june"});
}

TEST_F(Window, CancellingAReadingChangesNothing)
{
    window->files().open(writeFile("long.csv", productTable(20'000)));
    EXPECT_TRUE(find<QProgressBar>("Progress of the reading")->isVisible());
    press("Cancel");
    waitUntil([&] { return window->findChild<ImportDialog*>() == nullptr; });
    EXPECT_EQ(project().table->name, "cars");
}

TEST_F(Window, ReloadKeepsTheRolesAndTheRuns)
{
    importTable(writeFile("grows.csv", productTable(40)));
    chooseFromColumnMenu("Columns", 1, "The Target");
    train();
    writeFile("grows.csv", productTable(60, "a,b,product\n", 20));
    shortcut(Qt::Key_F5, {});
    waitToPress("Reload");
    EXPECT_EQ(project().table->rowCount(), 60U);
    EXPECT_EQ(canvas()->sketch().outputNames, QStringList{"b"});
    ASSERT_EQ(project().runs.size(), 1U);

    // The old run reads the new rows with its own scaling, and says that they are new.
    EXPECT_EQ(window->document().datasetFor(*project().runs[0])()->encoding, project().runs[0]->model.encoding);
    trigger("Results");
    waitUntil([&] { return find<QLabel>("resultWarnings")->text().contains("measured on an earlier table"); });
}

TEST_F(Window, ATableIsPastedOrDropped)
{
    QGuiApplication::clipboard()->setText(productTable(12).replace(',', '\t'));
    shortcut(Qt::Key_V);
    waitToPress("Import");
    EXPECT_EQ(project().table->rowCount(), 12U);

    QMimeData file;
    file.setUrls({QUrl::fromLocalFile(writeFile("dropped.csv", productTable(15)))});
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &file, Qt::LeftButton, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &file, Qt::LeftButton, {});
    const auto dropAndChoose = [&](const QString& answer) {
        QCoreApplication::sendEvent(window.get(), &enter);
        QCoreApplication::sendEvent(window.get(), &drop);
        waitUntil([&] { return QApplication::activeModalWidget() != nullptr; });
        press(answer);
        QCoreApplication::processEvents();
    };
    dropAndChoose("Add Its Columns");
    waitUntil([&] { return QApplication::activeModalWidget() != nullptr; });
    EXPECT_TRUE(takeMessage().contains("It has 15 rows"));
    dropAndChoose("Add Its Rows");
    waitUntil([&] { return project().table->rowCount() == 27; });
    dropAndChoose("Start a New Project");
    willAnswer(QMessageBox::Discard);
    waitToPress("Import");
    EXPECT_EQ(project().table->name, "dropped.csv");
}

TEST_F(Window, ATestTableSuppliesTheHeldOutRows)
{
    importTable(writeFile("train.csv", productTable(40)));
    willPickFile(writeFile("other.csv", productTable(9, "a,c,product\n")));
    trigger("Test on Another");
    waitUntil([&] { return find<QLabel>("notes")->text().contains("\"b\""); });
    EXPECT_FALSE(find<QPushButton>("Test on It")->isEnabled());
    press("Cancel");

    willPickFile(writeFile("test.csv", productTable(9)));
    trigger("Test on Another");
    waitToPress("Test on It");
    train();
    EXPECT_EQ(project().runs.at(0)->summary.scores.training.rows, 40U);
    EXPECT_EQ(project().runs.at(0)->summary.scores.heldOut->rows, 9U);
    trigger("Drop the Test Table");
    waitForData();
    EXPECT_EQ(window->document().dataset()->training.rowCount(), 32U);
}

TEST_F(Window, ACopyWithoutTheDataTakesItBackByReload)
{
    const QString table = writeFile("secret.csv", productTable(40));
    importTable(table);
    train();
    willPickFile(directory.filePath("bare"));
    trigger("Save a Copy without");
    EXPECT_TRUE(window->isWindowModified());
    willAnswer(QMessageBox::Discard);
    window->files().open(directory.filePath("bare.lehr"));
    EXPECT_EQ(project().table, nullptr);

    willPickFile(table);
    trigger("Reload the Table");
    waitToPress("Reload");
    EXPECT_TRUE(window->document().isReady());
    EXPECT_EQ(project().runs.size(), 1U);
}

TEST_F(Window, DataIsMadeFromAFormula)
{
    trigger("Data from a Formula");
    typeOnly("Formula", "x*sinn(y)");
    waitUntil([&] { return find<QLabel>("formulaVerdict")->text().contains("Did you mean"); });
    EXPECT_FALSE(find<QPushButton>("Create")->isEnabled());
    typeOnly("Formula", "x*y");
    typeOnly("y from", "2");
    typeOnly("Rows", "50");
    typeOnly("Noise", "0");
    waitToPress("Create");
    const std::vector<Column>& columns = project().table->columns;
    ASSERT_EQ(project().table->rowCount(), 50U);
    EXPECT_THAT(columns[1].values, testing::Each(testing::Ge(2)));
    EXPECT_DOUBLE_EQ(columns[2].values[7], columns[0].values[7] * columns[1].values[7]);
    EXPECT_TRUE(window->isWindowModified());
}

TEST_F(Window, DataIsPaintedInTwoClasses)
{
    trigger("Paint Two Classes");
    auto* area = find<PaintArea>();
    const auto stroke = [&](Qt::MouseButton button, int y) {
        QTest::mousePress(area, button, {}, {40, y});
        QTest::mouseMove(area, {200, y});
        QTest::mouseRelease(area, button, {}, {200, y});
    };
    stroke(Qt::LeftButton, 50);
    const std::size_t firstStroke = area->points().size();
    EXPECT_FALSE(find<QPushButton>("Create")->isEnabled());
    QTest::keyClick(area, Qt::Key_Space);
    EXPECT_EQ(area->points().size(), firstStroke + 1);
    press("Undo");
    stroke(Qt::RightButton, area->height() - 50);
    waitToPress("Create");
    EXPECT_EQ(project().table->rowCount(), 2 * firstStroke);
    EXPECT_EQ(canvas()->sketch().outputNames, QStringList({"A", "B"}));
    train();
    EXPECT_EQ(project().runs.at(0)->summary.scores.training.accuracy, 1);
}

} // namespace
} // namespace lehr::test
