#pragma once

#include "ui/canvas/network_canvas.h"
#include "ui/window/main_window.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

QT_BEGIN_NAMESPACE
inline std::ostream& operator<<(std::ostream& stream, const QString& text)
{
    return stream << text.toStdString();
}

inline void PrintTo(const QString& text, std::ostream* stream) // NOLINT(readability-identifier-naming): GoogleTest's.
{
    *stream << text;
}
QT_END_NAMESPACE

namespace lehr::test {

/// The real window on the offscreen platform, worked as a user works it.
class Window : public testing::Test {
protected:
    void SetUp() override;
    /// Another window in place of this one, with the same remembered settings.
    void restart();

    /// By its accessible name, its object name or its text, and one in sight if there are several. Throws if there is
    /// none.
    template <typename Widget>
    Widget* find(const QString& name = {})
    {
        QList<Widget*> widgets = window->findChildren<Widget*>();
        std::ranges::stable_partition(widgets, &QWidget::isVisible);
        for (Widget* widget : widgets) {
            if (name.isEmpty() || widget->accessibleName() == name || widget->objectName() == name
                || widget->property("text") == name) {
                return widget;
            }
        }
        throw std::runtime_error("The window has no " + std::string(Widget::staticMetaObject.className()) + ' '
                                 + name.toStdString());
    }

    /// Throws if it never comes true.
    static void waitUntil(const std::function<bool()>& condition);
    void waitForData();
    void waitForRun();

    void press(const QString& button);
    /// For a dialog's button that is enabled in a while. Then waits for the document's data.
    void waitToPress(const QString& button, bool thenPress = true);
    void trigger(const QString& menuItem);
    void shortcut(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier);
    void type(const QString& field, const QString& text);
    /// Without the Return that would close a dialog.
    void typeOnly(const QString& field, const QString& text);
    void chooseFromColumnMenu(const QString& list, int column, const QString& item);
    void choose(const QString& list, const QString& item);
    void click(CanvasPart::Kind kind, int layer);
    /// To whichever widget has the focus.
    static void typeKeys(const QString& text, Qt::Key last);

    /// Each prepares the answer to a dialog that the next step will open.
    void willPickFile(const QString& filePath);
    void willAnswer(QMessageBox::StandardButton answer);
    void willType(const QString& text);
    /// Closes the message that is showing, and gives its text.
    QString takeMessage();

    QString writeFile(const QString& name, const QByteArray& content);
    QByteArray readFile(const QString& name);
    void importTable(const QString& filePath);
    void openExample(const QString& name);
    void useHost();
    /// A short run on the host, to its end.
    /// Without a decay, Lehr chooses one, and so has validation rows.
    void train(int rounds = 8, std::optional<double> decay = 0.001);

    const Project& project() { return window->document().project(); }
    NetworkCanvas* canvas() { return find<NetworkCanvas>(); }
    QString shape() { return canvas()->sketch().shape(":"); }

    QTemporaryDir directory;
    std::unique_ptr<MainWindow> window;

private:
    void whenModal(const std::function<bool(QWidget*)>& act);
    void reactivate();
};

} // namespace lehr::test
