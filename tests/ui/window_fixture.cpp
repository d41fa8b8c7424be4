#include "tests/ui/window_fixture.h"

#include "ui/common/list_view.h"
#include "ui/common/style.h"
#include "ui/panels/column_model.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>

namespace lehr::test {
namespace {

class Application : public testing::Environment {
public:
    void SetUp() override
    {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QStandardPaths::setTestModeEnabled(true);
        m_application = std::make_unique<QApplication>(m_argumentCount, m_arguments.data());
        QApplication::setOrganizationName("lehr");
        QSettings::setDefaultFormat(QSettings::IniFormat);
        applyStyle();
    }

    void TearDown() override { m_application.reset(); }

private:
    QByteArray m_name = "ui_tests";
    int m_argumentCount = 1;
    std::array<char*, 2> m_arguments{m_name.data()};
    std::unique_ptr<QApplication> m_application;
};

[[maybe_unused]] const auto* const application = testing::AddGlobalTestEnvironment(new Application);

} // namespace

void Window::SetUp()
{
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, directory.filePath("settings"));
    restart();
}

void Window::restart()
{
    window.reset();
    window = std::make_unique<MainWindow>();
    window->resize(1280, 720);
    window->show();
    waitForData();
    reactivate();
}

void Window::waitUntil(const std::function<bool()>& condition)
{
    if (!QTest::qWaitFor(condition, 120'000))
        throw std::runtime_error("The window never came to the expected state.");
}

void Window::waitForData()
{
    waitUntil([&] { return !window->document().isPreparing(); });
}

void Window::waitForRun()
{
    waitUntil([&] { return window->controller().state() == TrainingController::State::Idle; });
}

void Window::press(const QString& button)
{
    QTest::mouseClick(find<QPushButton>(button), Qt::LeftButton);
}

void Window::waitToPress(const QString& button, bool thenPress)
{
    waitUntil([&] {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return std::ranges::any_of(window->findChildren<QPushButton*>(), [&](const QPushButton* candidate) {
            return candidate->text() == button && candidate->isEnabled() && candidate->isVisible();
        });
    });
    if (!thenPress)
        return;
    press(button);
    waitForData();
}

void Window::trigger(const QString& menuItem)
{
    for (QAction* action : window->findChildren<QAction*>()) {
        if (action->text().remove('&').startsWith(menuItem)) {
            action->trigger();
            return;
        }
    }
    throw std::runtime_error("There is no menu item " + menuItem.toStdString());
}

void Window::shortcut(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    reactivate();
    canvas()->setFocus();
    QTest::keyClick(canvas(), key, modifiers);
}

void Window::type(const QString& field, const QString& text)
{
    typeOnly(field, text);
    QTest::keyClick(find<QLineEdit>(field), Qt::Key_Return);
}

void Window::typeOnly(const QString& field, const QString& text)
{
    auto* edit = find<QLineEdit>(field);
    edit->setFocus();
    edit->selectAll();
    QTest::keyClicks(edit, text);
}

void Window::chooseFromColumnMenu(const QString& list, int column, const QString& item)
{
    auto* view = find<ListView>(list);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                      view->visualRect(view->model()->index(column, ColumnModel::Use)).center());
    trigger(item);
    delete QApplication::activePopupWidget();
    waitForData();
}

void Window::choose(const QString& list, const QString& item)
{
    auto* box = find<QComboBox>(list);
    const int steps = box->findText(item) - box->currentIndex();
    for (int step = 0; step < std::abs(steps); ++step)
        QTest::keyClick(box, steps > 0 ? Qt::Key_Down : Qt::Key_Up);
    ASSERT_EQ(box->currentText(), item);
}

void Window::click(CanvasPart::Kind kind, int layer)
{
    reactivate();
    QTest::mouseClick(canvas(), Qt::LeftButton, {}, canvas()->networkLayout().rect({kind, layer}).center().toPoint());
}

void Window::typeKeys(const QString& text, Qt::Key last)
{
    for (const QChar character : text)
        QTest::keyClicks(QApplication::focusWidget(), character);
    QTest::keyClick(QApplication::focusWidget(), last);
}

void Window::willPickFile(const QString& filePath)
{
    whenModal([filePath](QWidget* modal) {
        if (!qobject_cast<QFileDialog*>(modal))
            return false;
        modal->findChild<QLineEdit*>("fileNameEdit")->setText(filePath);
        static_cast<QDialog*>(modal)->accept();
        return true;
    });
}

void Window::willAnswer(QMessageBox::StandardButton answer)
{
    whenModal([answer](QWidget* modal) {
        const auto* box = qobject_cast<QMessageBox*>(modal);
        if (box)
            box->button(answer)->click();
        return box != nullptr;
    });
}

void Window::willType(const QString& text)
{
    whenModal([text](QWidget* modal) {
        auto* dialog = qobject_cast<QInputDialog*>(modal);
        if (dialog) {
            dialog->setTextValue(text);
            dialog->accept();
        }
        return dialog != nullptr;
    });
}

QString Window::takeMessage()
{
    auto* box = find<QMessageBox>();
    QString text = box->text();
    EXPECT_EQ(box->textFormat(), Qt::PlainText);
    delete box;
    return text;
}

QString Window::writeFile(const QString& name, const QByteArray& content)
{
    QFile file(QDir(directory.path()).filePath(name));
    EXPECT_TRUE(file.open(QIODevice::WriteOnly));
    file.write(content);
    return file.fileName();
}

QByteArray Window::readFile(const QString& name)
{
    QFile file(directory.filePath(name));
    EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << name;
    return file.readAll();
}

void Window::importTable(const QString& filePath)
{
    willPickFile(filePath);
    press("Import Data…");
    waitToPress("Import");
}

void Window::openExample(const QString& name)
{
    trigger(name + ':');
    waitForData();
}

void Window::useHost()
{
    window->document().edit("Use the Host", [](Project& settings) { settings.options.devices = "host"; });
}

void Window::train(int rounds, std::optional<double> decay)
{
    useHost();
    window->document().edit("Set Rounds", [&](Project& settings) {
        settings.options.rounds = rounds;
        settings.options.population = 4;
        settings.options.weightDecay = decay;
    });
    press("Train");
    waitForRun();
}

void Window::whenModal(const std::function<bool(QWidget*)>& act)
{
    auto* timer = new QTimer(window.get());
    QObject::connect(timer, &QTimer::timeout, timer, [timer, act] {
        if (act(QApplication::activeModalWidget()))
            timer->stop();
    });
    timer->start(10);
}

void Window::reactivate()
{
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
}

} // namespace lehr::test
