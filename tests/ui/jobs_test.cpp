// The guide's three jobs, with the mouse and the keys alone.
#include "core/data/random_sequence.h"
#include "tests/ui/window_fixture.h"
#include "ui/common/label.h"
#include "ui/common/segmented_switch.h"
#include "ui/compare/compare_page.h"
#include "ui/results/table_view.h"

#include <QListWidget>
#include <QPushButton>
#include <QTest>
#include <gmock/gmock.h>

namespace lehr::test {
namespace {

class Job : public Window {
protected:
    void openPage(int page)
    {
        auto* pages = find<SegmentedSwitch>("Pages");
        QTest::mouseClick(pages, Qt::LeftButton, {}, pages->tabRect(page).center());
    }

    /// A number of rounds makes the outcome the same on a fast machine and a slow one.
    void trainOnHostFor(const QString& rounds)
    {
        press("More settings…");
        typeOnly("Devices", "host");
        typeOnly("Stop at round", rounds);
        press("Close");
        press("Train");
        waitForRun();
    }

    std::string text(const QString& label) { return find<Label>(label)->text().toStdString(); }
};

TEST_F(Job, CalibrateASensorAndExportC)
{
    RandomSequence random(1);
    QByteArray csv = "counts;temperature (°C)\n";
    for (int row = 0; row < 200; ++row) {
        const int counts = 300 + static_cast<int>(random.below(3000));
        csv += QString("%1;%2\n")
                   .arg(counts)
                   .arg(30 * std::log(counts / 900.0) + 0.2 * random.uniform())
                   .replace('.', ',')
                   .toUtf8();
    }
    importTable(writeFile("sensor.csv", csv));
    click(CanvasPart::Kind::Width, 0);
    typeKeys("8", Qt::Key_Return);
    click(CanvasPart::Kind::Layer, 1);
    typeKeys({}, Qt::Key_Delete);
    EXPECT_EQ(shape(), "1:8:1");
    trainOnHostFor("60");
    EXPECT_THAT(text("headline"),
                testing::ContainsRegex("^On 40 rows that it never saw, the model is typically off by 0\\.[01]"));
    EXPECT_THAT(text("comparison"), testing::HasSubstr("A linear model is off by"));

    press("Export…");
    waitToPress("Save File…", false);
    willPickFile(directory.filePath("sensor.h"));
    press("Save File…");
    EXPECT_THAT(readFile("sensor.h").toStdString(), testing::HasSubstr("1:8:1 neural network"));
}

TEST_F(Job, ClassifyATableWithCategoriesAndGaps)
{
    RandomSequence random(2);
    QByteArray csv = "load,alloy,shift,state\n";
    for (int row = 0; row < 200; ++row) {
        const double load = random.uniform();
        const bool isSteel = random.below(2) == 0;
        csv += QString("%1,%2,%3,%4\n")
                   .arg(row % 25 == 0 ? QString() : QString::number(load), isSteel ? "steel" : "brass",
                        QStringList{"day", "night", ""}[row % 3], (load > 0.5) == isSteel ? "cracked" : "sound")
                   .toUtf8();
    }
    importTable(writeFile("parts.csv", csv));
    EXPECT_THAT(text("note"), testing::HasSubstr("missing"));
    trainOnHostFor("40");
    EXPECT_THAT(text("headline"), testing::ContainsRegex("gets (9.|100)\\..% right"));

    openPage(2);
    const QAbstractItemModel* inputs = find<TableView>("Table of inputs")->model();
    waitUntil([&] { return inputs->rowCount() == 3; });
    EXPECT_EQ(inputs->index(2, 0).data().toString(), "shift");
    EXPECT_EQ(find<TableView>("Table of classes")->model()->rowCount(), 2);
}

TEST_F(Job, CompareFiveActivationsAndSaveAFigure)
{
    openExample("sinc");
    press("More settings…");
    typeOnly("Devices", "host");
    typeOnly("Population", "2");
    press("Close");
    openPage(1);
    typeOnly("Repeats", "2");
    typeOnly("Run length", "100 steps");
    press("Compare");
    const StudySession& session = find<ComparePage>()->session();
    EXPECT_TRUE(find<QPushButton>("Stop")->isEnabled());
    EXPECT_TRUE(find<Label>("status")->text().startsWith("Comparing"));
    waitUntil([&] { return !session.isRunning() && session.view().fits.size() == 5; });

    trigger("Figure…");
    typeOnly("Title", "Five activations");
    willPickFile(directory.filePath("figure.svg"));
    press("Save File…");
    const std::string figure = readFile("figure.svg").toStdString();
    for (const char* words : {"Five activations", "Median RMSE", "Tied with", "gaussian", "training loss"})
        EXPECT_THAT(figure, testing::HasSubstr(words));
}

} // namespace
} // namespace lehr::test
