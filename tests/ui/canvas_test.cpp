#include "tests/ui/window_fixture.h"

#include <QLineEdit>

#include <QPushButton>
#include <gmock/gmock.h>

namespace lehr::test {
namespace {

using Kind = CanvasPart::Kind;

void drag(QWidget* widget, QPointF from, QPointF shift)
{
    QTest::mousePress(widget, Qt::LeftButton, {}, from.toPoint());
    for (int step = 1; step <= 4; ++step)
        QTest::mouseMove(widget, (from + shift * step / 4).toPoint());
    QTest::mouseRelease(widget, Qt::LeftButton, {}, (from + shift).toPoint());
}

TEST_F(Window, EditsLayersByMouseAndUndoesEachEdit)
{
    openExample("sinc");
    QStringList shapes{shape()};
    const auto expectShape = [&](const QString& expected) {
        EXPECT_EQ(shape(), expected);
        shapes << expected;
    };
    click(Kind::Widen, 0);
    expectShape("1:13:12:1");
    click(Kind::Insert, 2);
    expectShape("1:13:12:12:1");
    click(Kind::Width, 2);
    typeKeys("5", Qt::Key_Return);
    expectShape("1:13:12:5:1");
    drag(canvas(), canvas()->networkLayout().neurons(2).front().centre, {0, -64});
    expectShape("1:13:20:5:1");
    drag(canvas(), canvas()->networkLayout().neurons(1).front().centre, {2 * canvas()->networkLayout().pitch(), 0});
    expectShape("1:20:5:13:1");
    click(Kind::Remove, 2);
    expectShape("1:20:5:1");

    while (shapes.size() > 1) {
        shapes.removeLast();
        shortcut(Qt::Key_Z);
        EXPECT_EQ(shape(), shapes.back());
    }
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Window, EditsLayersByKeyboard)
{
    openExample("sinc");
    canvas()->setFocus(Qt::TabFocusReason);
    typeKeys({}, Qt::Key_Up);
    typeKeys({}, Qt::Key_Insert);
    typeKeys("7", Qt::Key_Return);
    EXPECT_EQ(shape(), "1:13:7:12:1");
    typeKeys("99", Qt::Key_Escape);
    shortcut(Qt::Key_Left);
    EXPECT_EQ(shape(), "1:7:13:12:1");
    for (int layer = 0; layer < 4; ++layer)
        typeKeys({}, Qt::Key_Delete);
    EXPECT_EQ(shape(), "1:1");
    EXPECT_TRUE(window->document().isReady());
    typeKeys({}, Qt::Key_Insert);
    EXPECT_EQ(shape(), "1:8:1");
}

TEST_F(Window, ALayerKeepsItsOwnActivationWhenItMoves)
{
    click(Kind::Widen, 1); // Selecting or resizing a layer does not ask for that.
    shortcut(Qt::Key_Z);
    EXPECT_EQ(find<QPushButton>("Layer whose activation is shown")->text(), "all hidden layers");
    click(Kind::Activation, 1);
    type("Activation function", "sin(x)");
    EXPECT_THAT(project().design.activations, testing::ElementsAre("tanh(x)", "sin(x)"));
    shortcut(Qt::Key_Left);
    EXPECT_THAT(project().design.activations, testing::ElementsAre("sin(x)", "tanh(x)"));

    click(Kind::Layer, 2);
    typeKeys({}, Qt::Key_A);
    type("Activation function", "softplus");
    EXPECT_EQ(project().design.outputActivation, "softplus");
    for (int edit = 0; edit < 3; ++edit)
        shortcut(Qt::Key_Z);
    EXPECT_FALSE(window->document().isModified());
}

TEST_F(Window, DrawsAWideLayerAsItsEnds)
{
    click(Kind::Width, 0);
    typeKeys("784", Qt::Key_Return);
    const NetworkLayout& layout = canvas()->networkLayout();
    const auto& neurons = layout.neurons(1);
    EXPECT_LE(neurons.size(), 24U);
    EXPECT_EQ(neurons.front().unit, 0);
    EXPECT_EQ(neurons.back().unit, 783);
    EXPECT_GT(neurons[1].centre.y() - neurons[0].centre.y(), 2 * layout.radius());
    EXPECT_TRUE(canvas()->rect().contains(neurons.back().centre.toPoint()));
}

TEST_F(Window, AHundredInputsScrollAndACategoryIsOneNode)
{
    QByteArray csv;
    for (int row = -1; row < 30; ++row) {
        csv += row < 0 ? "kind" : QByteArray(1, static_cast<char>('a' + row % 5));
        for (int column = 0; column < 100; ++column)
            csv +=
                ',' + (row < 0 ? 'x' + QByteArray::number(column) : QByteArray::number((row + 1) * (column + 2) % 103));
        csv += '\n';
    }
    importTable(writeFile("wide.csv", csv));
    EXPECT_EQ(canvas()->sketch().inputNames.front(), "kind (5)");
    for (int page = 0; page < 30; ++page)
        shortcut(Qt::Key_PageDown, {});
    EXPECT_EQ(canvas()->sketch().inputNames[canvas()->networkLayout().neurons(0).back().unit], "x98");
}

} // namespace
} // namespace lehr::test
