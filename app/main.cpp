#include "app/driver_trial.h"
#include "core/compute/background.h"
#include "ui/common/style.h"
#include "ui/help/first_hints.h"
#include "ui/window/main_window.h"

#include <lehr/lehr.h>

#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>
#include <QTranslator>

namespace {

int runWindow(const QStringList& files)
{
    lehr::applyStyle(lehr::savedAppearance());
    lehr::MainWindow window;
    window.show();
    window.autosave().offerRecovery(&window);
    if (!files.isEmpty())
        window.files().open(files.front());
    else if (!lehr::FirstHints::wereSeen())
        window.showHints();
    return QApplication::exec();
}

} // namespace

int main(int argc, char* argv[])
{
    lehr::tuneBlas();
    lehr::tryDriversBeforeUse(argc, argv);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("lehr");
    QApplication::setApplicationName("lehr");
    QApplication::setApplicationDisplayName("Lehr");
    QApplication::setApplicationVersion(LEHR_VERSION);
    QApplication::setDesktopFileName("lehr");
    QApplication::setWindowIcon(QIcon(":/lehr.svg"));

    QTranslator translator;
    if (translator.load(QLocale(), "lehr", "_", QApplication::applicationDirPath() + "/../share/lehr/translations"))
        QApplication::installTranslator(&translator);

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "Turns a table into a small neural network."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", QApplication::translate("main", "A table or a .lehr project."), "[FILE]");
    parser.process(application);

    return lehr::leaveWithoutWaiting(runWindow(parser.positionalArguments()));
}
