#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_navigator.h"
#include "ui/charts/fit_plot.h"
#include "ui/common/label.h"
#include "ui/help/first_hints.h"
#include "ui/help/manual_window.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QTest>
#include <QTextBrowser>
#include <gmock/gmock.h>

namespace lehr::test {
namespace {

class Help : public Window {
protected:
    /// The controls in sight that lack a name for screen readers, or a tooltip.
    QStringList unexplainedControls()
    {
        QStringList names;
        for (const QWidget* widget : window->findChildren<QWidget*>()) {
            const QWidget* const parent = widget->parentWidget();
            const bool isPart = qobject_cast<const QAbstractSpinBox*>(parent) || qobject_cast<const QComboBox*>(parent)
                                || qobject_cast<const QDialogButtonBox*>(parent)
                                || qobject_cast<const QScrollArea*>(widget)
                                || qobject_cast<const QAbstractScrollArea*>(parent) || widget->isWindow()
                                || widget == window->centralWidget();
            const QString name =
                widget->accessibleName()
                + widget->property("text").toString().left(widget->inherits("QAbstractButton") ? 99 : 0);
            if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) && !isPart
                && (name.isEmpty() || widget->toolTip().isEmpty()))
                names << QString("%1 %2").arg(widget->metaObject()->className(), name);
        }
        return names;
    }
};

TEST_F(Help, EveryControlHasANameAndATooltip)
{
    train();
    QStringList missing = unexplainedControls();
    for (const Qt::Key page : {Qt::Key_2, Qt::Key_3}) {
        shortcut(page);
        waitUntil([&] { return page == Qt::Key_2 || !window->findChildren<QSlider*>().mid(1).isEmpty(); });
        QCoreApplication::processEvents();
        missing += unexplainedControls();
    }
    const QString table = writeFile("t.csv", "a,b\n1,2\n2,4\n3,7\n");
    for (const QString item : {"More Settings", "Held-out Rows", "Export…", "Find the Smallest", "Data from a Formula",
                               "Paint Two", "Import Data", "Apply Model"}) {
        if (item == "Import Data" || item == "Apply Model")
            willPickFile(table);
        trigger(item);
        waitUntil([&] { return find<QDialog>()->isVisible(); });
        missing += unexplainedControls();
        find<QDialog>()->reject();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    missing.removeDuplicates();
    EXPECT_EQ(missing.join('\n'), "");
}

TEST_F(Help, F1OpensTheManualAtTheFocusedPanel)
{
    shortcut(Qt::Key_F1, {});
    auto* manual = find<ManualWindow>();
    EXPECT_EQ(manual->topic(), "guide.md#network");
    type("Search the manual", "CoSyNE");
    EXPECT_EQ(find<QTextBrowser>()->textCursor().selectedText(), "CoSyNE");
    press("Back");
    EXPECT_EQ(manual->topic(), "guide.md#network");
}

TEST_F(Help, EveryTopicAndEveryLinkInTheManualLeadsSomewhere)
{
    QStringList topics;
    for (const QWidget* widget : window->findChildren<QWidget*>())
        topics << widget->property("helpTopic").toString();
    for (const QFileInfo& page : QDir(":/manual").entryInfoList({"*.md"})) {
        QFile file(page.filePath());
        ASSERT_TRUE(file.open(QIODevice::ReadOnly));
        topics << page.fileName();
        for (const auto& link : QRegularExpression(R"(\]\(([\w-]+\.md)?(#[^)]+)?\))").globalMatch(file.readAll()))
            topics << (link.hasCaptured(1) ? link.captured(1) : page.fileName()) + link.captured(2);
    }
    topics.removeAll(QString());
    topics.removeDuplicates();
    trigger("Manual");
    for (const QString& topic : std::as_const(topics))
        EXPECT_TRUE(find<ManualWindow>()->turnTo(QUrl(topic))) << topic;
    EXPECT_FALSE(find<ManualWindow>()->turnTo(QUrl("guide.md#no-such-heading")));
}

TEST_F(Help, ThreeHintsShowOnceAndCanBeSkipped)
{
    EXPECT_FALSE(FirstHints::wereSeen());
    window->showHints();
    for (const char* subject : {"columns", "network", "Press Train"}) {
        EXPECT_TRUE(find<Label>("hintText")->text().contains(subject));
        EXPECT_TRUE(window->rect().contains(find<FirstHints>()->geometry()));
        typeKeys({}, Qt::Key_Return);
    }
    EXPECT_FALSE(find<FirstHints>()->isVisible());
    EXPECT_TRUE(FirstHints::wereSeen());
    trigger("Show the Hints");
    press("Skip the hints");
    EXPECT_FALSE(find<FirstHints>()->isVisible());
}

TEST_F(Help, OneClickOverrulesADecisionAndAnotherTakesThatBack)
{
    QByteArray csv = "x,y\n";
    for (int row = 0; row < 60; ++row)
        csv += QString("%1,%2\n").arg(row * 37 % 60).arg(std::exp(row * 37 % 60 / 5.0)).toUtf8();
    importTable(writeFile("growth.csv", csv));
    const auto isLog = [&] { return window->document().dataset()->encoding.targets[0].isLog; };
    EXPECT_TRUE(isLog());
    waitToPress("Use plain scales");
    EXPECT_FALSE(isLog());
    waitToPress("Undo");
    EXPECT_TRUE(isLog());
}

TEST_F(Help, AChartsExportHasEveryRow)
{
    QByteArray csv = "a,b,c,y\n";
    for (int row = 0; row < 5000; ++row)
        csv += QString("%1,%2,%3,%4\n")
                   .arg(row * 7 % 101)
                   .arg(row * 13 % 103)
                   .arg(row % 17)
                   .arg(row * 7 % 101 + row % 5)
                   .toUtf8();
    importTable(writeFile("long.csv", csv));
    auto* plot = find<FitPlot>();
    waitUntil([&] { return plot->sample() && plot->sample()->rowCount == 5000; });
    willPickFile(directory.filePath("fit.csv"));
    plot->actions().at(4)->trigger();
    EXPECT_EQ(readFile("fit.csv").count('\n'), 5001);
}

} // namespace
} // namespace lehr::test
