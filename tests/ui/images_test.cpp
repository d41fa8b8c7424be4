#include "tests/ui/window_fixture.h"

#include "tests/support/idx_bytes.h"
#include "ui/charts/fit_plot.h"

#include <QLineEdit>
#include <QPushButton>

namespace lehr::test {
namespace {

class Images : public Window {
protected:
    /// 60 images of 24 by 20 pixels: a bar on the first line for class 0, and on the last for class 1.
    void writeBars(const QString& labelName)
    {
        std::string pixels(std::size_t{60} * 480, '\0');
        std::string labels;
        for (std::size_t row = 0; row < 60; ++row) {
            pixels.replace(row * 480 + row % 2 * 456, 24, 24, '\xC8');
            labels += static_cast<char>(row % 2 == 1 || row % 10 == 0); // Six are mislabelled.
        }
        writeFile(labelName, QByteArray::fromStdString(idxBytes({60}, labels)));
        imagePath = writeFile("bar-images-idx3", QByteArray::fromStdString(idxBytes({60, 20, 24}, pixels)));
    }

    QString imagePath;
};

TEST_F(Images, AreOfferedAdamAndShownAsPictures)
{
    auto* offer = find<QPushButton>("Use Adam");
    EXPECT_FALSE(offer->isVisible());
    writeBars("bar-labels-idx1");
    importTable(imagePath);
    ASSERT_EQ(shape(), "480:16:16:2");
    window->document().edit("Widen", [](Project& project) {
        project.design.hidden = std::vector{30};
        project.data.holdout = 0;
        project.options.devices = "host";
    });
    waitForData();
    ASSERT_TRUE(offer->isVisible());
    press("Use Adam");
    EXPECT_EQ(project().options.trainer, Trainer::Adam);
    EXPECT_FALSE(offer->isVisible());

    trigger("More Settings");
    EXPECT_FALSE(find<QLineEdit>("Cooling")->isVisible());
    type("Epochs", "40");
    press("Close");
    press("Train");
    waitForRun();
    EXPECT_EQ(project().runs.at(0)->summary.rounds, 40);

    const FitPlot* plot = find<FitPlot>();
    waitUntil([&] { return plot->sample() && plot->sample()->weights.pictures.size() == 30; });
    const FitSample& sample = *plot->sample();
    EXPECT_EQ(FitPlot::viewsOf(sample).front(), FitPlot::View::Images);
    EXPECT_EQ(sample.images.pictures.size(), 60);
    ASSERT_EQ(sample.mistakes.pictures.size(), 6);
    const PictureSheet::Picture& mistake = sample.mistakes.pictures.front();
    EXPECT_EQ(mistake.caption, "1→0");
    EXPECT_EQ(mistake.levels.size(), QSize(24, 20));
    EXPECT_EQ(mistake.levels.pixelIndex(23, 0), 255);
    EXPECT_EQ(mistake.levels.pixelIndex(0, 19), 0);
}

TEST_F(Images, AskForTheirLabels)
{
    writeBars("answers");
    willPickFile(imagePath);
    press("Import Data…");
    waitUntil([&] { return find<QWidget>("notes")->property("text").toString().contains("without labels"); });
    EXPECT_FALSE(find<QPushButton>("Import")->isEnabled());
    willPickFile(directory.filePath("answers"));
    press("Choose…");
    waitUntil([&] { return find<QPushButton>("Import")->isEnabled(); });
    press("Import");
    waitForData();
    EXPECT_EQ(window->document().dataset()->encoding.targets.at(0).levels, (std::vector<std::string>{"0", "1"}));
}

} // namespace
} // namespace lehr::test
