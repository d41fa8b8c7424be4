#include "tests/ui/window_fixture.h"

#include "ui/charts/fit_plot.h"
#include "ui/charts/series_plot.h"
#include "ui/common/figure.h"
#include "ui/common/text.h"
#include "ui/results/response_plot.h"
#include "ui/results/table_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSlider>

#include <gmock/gmock.h>

#include <cmath>

namespace lehr::test {
namespace {

class Results : public Window {
protected:
    void trainAndLook()
    {
        train();
        trigger("Results");
        waitUntil([&] { return !find<QLabel>("whatIfGround")->text().isEmpty(); });
    }

    const QList<QStringList>& rowsOf(const QString& table) { return find<TableView>(table)->table().rows; }

    /// y = 10 strong + weak, but for row 18.
    void importLine()
    {
        QByteArray text = "weak,<i>strong</i>,y\n";
        for (int row = 0; row < 143; ++row)
            text += QString("%1,%2,%3\n")
                        .arg(row % 11)
                        .arg(row % 13)
                        .arg(row % 11 + 10 * (row % 13) + (row == 17 ? 30 : 0))
                        .toUtf8();
        importTable(writeFile("line.csv", text));
        click(CanvasPart::Kind::Layer, 0);
        while (shape() != "2:1")
            typeKeys({}, Qt::Key_Delete);
    }
};

TEST_F(Results, ShowScoresTheWorstRowAndWhatMatters)
{
    importLine();
    trainAndLook();
    const TrainingSummary& summary = project().runs.at(0)->summary;
    ASSERT_EQ(rowsOf("Table of scores").size(), 6);
    EXPECT_EQ(rowsOf("Table of scores")[0][1], formatNumber(summary.scores.heldOut->overall.rmse));
    EXPECT_EQ(rowsOf("Table of scores")[4][2], formatNumber(summary.baselines.linear.training.overall.mae));
    EXPECT_EQ(rowsOf("Table of scores")[2][1], find<Figure>("Constant score")->value());
    EXPECT_EQ(rowsOf("Table of the worst rows")[0].first(), "18");
    EXPECT_EQ(rowsOf("Table of the worst rows")[0].mid(5), QStringList({"6", "4"}));
    EXPECT_EQ(rowsOf("Table of inputs")[0].first(), "<i>strong</i>");
    EXPECT_EQ(find<SeriesPlot>("Plot of the residuals")->content().series[1].points.size(),
              summary.scores.heldOut->rows);
    EXPECT_TRUE(find<SeriesPlot>("Histogram of the residuals")->isVisible());
}

TEST_F(Results, WhatIfFollowsItsSlidersAndWarnsBeyondTheRange)
{
    importLine();
    trainAndLook();
    type("Value of weak", "2");
    type("Value of <i>strong</i>", "9");
    waitUntil([&] { return std::abs(find<Figure>("What-if prediction")->value().toDouble() - 92) < 1.5; });
    EXPECT_THAT(find<QLabel>("whatIfGround")->text().toStdString(), testing::HasSubstr("like this one"));

    QTest::keyClick(find<QSlider>("<i>strong</i>"), Qt::Key_End);
    waitUntil([&] { return find<QLabel>("whatIfGround")->text().contains("beyond"); });
    EXPECT_GT(find<Figure>("What-if prediction")->value().toDouble(), 130);
    EXPECT_THAT(find<ResponsePlot>("Response to weak")->response().sweep.grounds,
                testing::Each(WhatIf::Ground::OutsideRange));
}

TEST_F(Results, WhatIfShowsAndTakesATimeAsADate)
{
    QByteArray text = "day,level\n";
    for (int day = 10; day < 30; ++day)
        text += QString("2024-03-%1,%2\n").arg(day).arg(2 * day).toUtf8();
    importTable(writeFile("days.csv", text));
    trainAndLook();
    EXPECT_TRUE(find<QLineEdit>("Value of day")->text().startsWith("2024-03-"));
    type("Value of day", "2024-03-25 12:00");
    waitUntil([&] { return std::abs(find<Figure>("What-if prediction")->value().toDouble() - 51) < 1; });
    EXPECT_EQ(find<QLineEdit>("Value of day")->text(), "2024-03-25 12:00:00");
}

TEST_F(Results, ClassesGetPrecisionAndRecall)
{
    openExample("penguins");
    trainAndLook();
    EXPECT_TRUE(find<FitPlot>("Confusion matrix")->isVisible());
    double right = 0;
    for (const QStringList& row : rowsOf("Table of classes"))
        right += row[1].toDouble() * row[3].chopped(1).toDouble() / 100;
    const Metrics heldOut = *project().runs.at(0)->summary.scores.heldOut;
    EXPECT_NEAR(right, heldOut.accuracy * static_cast<double>(heldOut.rows), 0.1);
}

TEST_F(Results, EachTargetHasItsOwn)
{
    openExample("sort");
    trainAndLook();
    EXPECT_EQ(rowsOf("Table of scores").size(), 12);
    const QString lowest = find<Figure>("What-if prediction")->value();
    choose("Target to examine", "high");
    waitUntil([&] { return !find<QLabel>("whatIfGround")->text().isEmpty(); });
    EXPECT_NE(find<Figure>("What-if prediction")->value(), lowest);
}

TEST_F(Results, ANetworkThatIsNoBetterThanABaselineSaysSo)
{
    type("Activation function", "0*x");
    trainAndLook();
    EXPECT_THAT(find<QLabel>("note")->text().toStdString(), testing::HasSubstr("no better than"));
    EXPECT_THAT(find<QLabel>("resultWarnings")->text().toStdString(), testing::HasSubstr("no better than"));
    waitUntil([&] { return find<QLabel>("idleNeurons")->text() == "20 unused"; });
}

TEST_F(Results, AReportIsOneFileInWhichNamesStayText)
{
    importLine();
    trainAndLook();
    trigger("Dark");
    willPickFile(directory.filePath("report"));
    press("Save a report…");
    const std::string html = readFile("report.html").toStdString();
    EXPECT_THAT(html, testing::HasSubstr(rowsOf("Table of scores")[0][1].toStdString()));
    EXPECT_THAT(html, testing::HasSubstr("&lt;i&gt;strong"));
    EXPECT_THAT(html, testing::Not(testing::HasSubstr("<i>")));
    EXPECT_THAT(html, testing::Not(testing::HasSubstr(directory.path().toStdString())));
    EXPECT_EQ(readFile("report.html").count("src=\"data:image/png"), 4);
    const QByteArray picture = QString::fromStdString(html).section("base64,", 1).section('"', 0, 0).toLatin1();
    EXPECT_EQ(QImage::fromData(QByteArray::fromBase64(picture)).pixelColor(0, 0), Qt::white);
    trigger("Light");

    willPickFile(directory.filePath("report.pdf"));
    trigger("Save a Report");
    EXPECT_TRUE(readFile("report.pdf").startsWith("%PDF"));
    EXPECT_GE(readFile("report.pdf").count("/Subtype /Image"), 4);
}

} // namespace
} // namespace lehr::test
