#pragma once

#include "ui/canvas/network_canvas.h"
#include "ui/window/main_window.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>

#include <gtest/gtest.h>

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

    /// By its accessible name, its object name or its text. Throws if there is none.
    template <typename Widget>
    Widget* find(const QString& name = {})
    {
        for (Widget* widget : window->findChildren<Widget*>()) {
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
    void trigger(const QString& menuItem);
    void shortcut(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier);
    void type(const QString& field, const QString& text);
    void choose(const QString& list, const QString& item);
    void click(CanvasPart::Kind kind, int layer);
    /// To whichever widget has the focus.
    static void typeKeys(const QString& text, Qt::Key last);

    /// Each prepares the answer to a dialog that the next step will open.
    void willPickFile(const QString& filePath);
    void willAnswer(QMessageBox::StandardButton answer);
    /// Closes the message that is showing, and gives its text.
    QString takeMessage();

    QString writeFile(const QString& name, const QByteArray& content);
    void importTable(const QString& filePath);
    void openExample(const QString& name);
    /// A short run, to its end.
    void train();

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
