#include "ui/window/main_window.h"

#include "core/data/examples.h"
#include "ui/canvas/network_canvas.h"
#include "ui/common/messages.h"
#include "ui/common/segmented_switch.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/compare/compare_page.h"
#include "ui/compare/shrink_dialog.h"
#include "ui/dialogs/derive_dialog.h"
#include "ui/help/first_hints.h"
#include "ui/help/manual_window.h"
#include "ui/panels/data_panel.h"
#include "ui/panels/runs_panel.h"
#include "ui/panels/settings_dialog.h"
#include "ui/panels/verdict_panel.h"
#include "ui/results/report.h"
#include "ui/results/results_page.h"
#include "ui/results/side_by_side_dialog.h"
#include "ui/rows/rows_page.h"
#include "ui/window/model_actions.h"
#include "ui/window/run_controls.h"
#include "ui/window/status_line.h"
#include "ui/window/train_page.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace lehr {

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent)
    , m_runControls(new RunControls(m_document, m_controller, m_comparison))
    , m_pageSwitch(new SegmentedSwitch)
    , m_pages(new QStackedWidget)
    , m_bar(new QHBoxLayout)
{
    auto* bar = new QWidget;
    bar->setBackgroundRole(QPalette::Base);
    bar->setAutoFillBackground(true);
    bar->setLayout(m_bar);
    m_bar->setContentsMargins(12, 4, 12, 9);
    m_bar->setSpacing(20);
    m_pageSwitch->setAccessibleName(tr("Pages"));
    m_pageSwitch->setToolTip(
        plainToolTip(tr("Training makes a model. Comparison ranks activations or network sizes. "
                        "Results shows where the model is right and wrong. Rows shows the table itself.")));
    connect(m_pageSwitch, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);

    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_pages, 1);
    auto* status = new StatusLine(m_document, m_controller, m_comparison);
    layout->addWidget(status);
    connect(&m_autosave, &Autosave::failed, status, [status](const QString& message) {
        status->setMessage(tr("Unsaved work is not being kept safe. %1").arg(message), Tone::Warm);
    });
    createFileMenuAndBar();
    createMenus();

    auto* comparePage = new ComparePage(m_document, m_comparison);
    addPage(tr("Training"), new TrainPage(m_document, m_controller));
    addPage(tr("Comparison"), comparePage);
    auto* resultsPage = new ResultsPage(m_document);
    addPage(tr("Results"), resultsPage);
    auto* rowsPage = new RowsPage(m_document);
    addPage(tr("Rows"), rowsPage);
    connect(findChild<VerdictPanel*>(), &VerdictPanel::rowsRequested, this,
            [this, rowsPage] { m_pageSwitch->setCurrentIndex(m_pages->indexOf(rowsPage)); });
    connect(findChild<RunsPanel*>(), &RunsPanel::sideBySideRequested, this, &MainWindow::showSideBySide);
    connect(resultsPage, &ResultsPage::freeRunTrainingRequested, this, [this] {
        m_pageSwitch->setCurrentIndex(0);
        m_controller.start(TrainingController::Start::FreeRun);
    });
    connect(m_pages, &QStackedWidget::currentChanged, this,
            [this, comparePage] { m_runControls->setComparing(m_pages->currentWidget() == comparePage); });
    connect(findChild<VerdictPanel*>(), &VerdictPanel::readingChosen, &m_tables, &TableImport::reloadWith);

    for (const auto signal :
         {&Document::studyChanged, &Document::settingsChanged, &Document::runsChanged, &Document::saved})
        connect(&m_document, signal, this, &MainWindow::showTitle);
    connect(&m_controller, &TrainingController::failed, this,
            [this](const QString& message) { showProblem(this, tr("The network could not be trained."), message); });
    setAcceptDrops(true);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(8, 40))); // Leaves room for the frame.
    restoreGeometry(QSettings().value("layout/window").toByteArray());
    centralWidget()->setFocus();
    m_files.openExample(findExample("cars"));
}

MainWindow::~MainWindow()
{
    // The widgets refer to the members, which would otherwise go first.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::addPage(const QString& title, QWidget* page)
{
    const int index = m_pages->addWidget(page);
    m_pageSwitch->addTab(title);
    auto* action = new QAction(title, m_pageSwitch);
    action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(index + 1)));
    connect(action, &QAction::triggered, this, [this, index] { m_pageSwitch->setCurrentIndex(index); });
    m_viewMenu->addAction(action);
}

void MainWindow::showHints()
{
    m_pageSwitch->setCurrentIndex(0);
    delete findChild<FirstHints*>();
    auto* hints =
        new FirstHints({{findChild<DataPanel*>(), Qt::RightEdge,
                         tr("These are the columns of an example table. The network learns to predict the last one, "
                            "the target, from the others. To use a table of your own, press Import Data.")},
                        {findChild<NetworkCanvas*>(), Qt::RightEdge,
                         tr("This is the network. Drag a layer to resize it, or click + to add one. For your "
                            "own table you can leave it alone: Lehr then chooses the network.")},
                        {m_runControls->mainButton(), Qt::BottomEdge,
                         tr("Press Train. Within ten seconds, the line at the top of the page says how good "
                            "the model is. F1 opens the manual.")}},
                       this);
    connect(&m_controller, &TrainingController::stateChanged, hints, &QWidget::close);
    connect(&m_document, &Document::replaced, hints, &QWidget::close);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.mayDiscard());
    if (!event->isAccepted())
        return;
    m_controller.stop();
    m_comparison.stop();
    QSettings().setValue("layout/window", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!event->source() && TableImport::canTake(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_tables.take(*event->mimeData());
}

void MainWindow::createFileMenuAndBar()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    QAction* importData =
        file->addAction(tr("&Import Data…"), Qt::CTRL | Qt::Key_I, &m_files, &ProjectFiles::chooseTable);
    importData->setToolTip(tr("Start a project from a CSV file or another table"));
    file->addAction(tr("&Open…"), QKeySequence::Open, &m_files, &ProjectFiles::chooseProject);
    addDataActions(file);
    file->addSeparator();
    QAction* save = file->addAction(tr("&Save"), QKeySequence::Save, &m_files, &ProjectFiles::save);
    save->setToolTip(tr("Save the model, with its data, settings and runs"));
    file->addAction(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &m_files, &ProjectFiles::saveAs);
    file->addAction(tr("Save a &Copy without the Data…"), &m_files, &ProjectFiles::saveCopyWithoutData);
    QAction* report = file->addAction(tr("Save a Re&port…"), this, [this] { saveReport(m_document, this); });
    connect(&m_document, &Document::runsChanged, report,
            [this, report] { report->setEnabled(m_document.currentRun() != nullptr); });
    file->addSeparator();
    const auto* model = new ModelActions(m_document, m_files, this);
    file->addActions({model->exportAction(), model->applyAction()});
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close)->setMenuRole(QAction::QuitRole);

    m_bar->addWidget(buttonFor(importData));
    m_bar->addWidget(m_runControls, 1);
    m_bar->addWidget(m_pageSwitch);
    m_bar->addWidget(buttonFor(save));
    m_bar->addWidget(buttonFor(model->exportAction()));
}

void MainWindow::addDataActions(QMenu* file)
{
    QMenu* recent = file->addMenu(tr("Open &Recent"));
    connect(file, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& filePath : ProjectFiles::recentFiles())
            recent->addAction(plainMenuText(filePath), this, [this, filePath] { m_files.open(filePath); });
        recent->setEnabled(!recent->isEmpty());
    });
    file->addSeparator();
    file->addAction(tr("Data from a &Formula…"), &m_tables, &TableImport::makeFromFormula);
    file->addAction(tr("Pai&nt Two Classes…"), &m_tables, &TableImport::paint);
    file->addSeparator();
    file->addAction(tr("Re&load the Table…"), QKeySequence::Refresh, &m_tables, &TableImport::reload);
    file->addAction(tr("Add Ro&ws or Columns…"), &m_tables, &TableImport::chooseMore);
    file->addAction(tr("&Test on Another Table…"), &m_tables, &TableImport::chooseTestTable);
    QAction* drop = file->addAction(tr("&Drop the Test Table"), &m_tables, &TableImport::dropTestTable);
    connect(&m_document, &Document::settingsChanged, drop,
            [this, drop] { drop->setVisible(m_document.project().testTable != nullptr); });
}

void MainWindow::createMenus()
{
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions({m_document.undoStack().createUndoAction(edit), m_document.undoStack().createRedoAction(edit)});
    edit->actions().constFirst()->setShortcuts(QKeySequence::Undo);
    edit->actions().constLast()->setShortcuts(QKeySequence::Redo);
    edit->addSeparator();
    edit->addAction(tr("&Paste a Table…"), QKeySequence::Paste, &m_tables, &TableImport::paste);
    QAction* derive =
        edit->addAction(tr("&Derived Inputs…"), this, [this] { (new DeriveDialog(m_document, this))->open(); });
    connect(&m_document, &Document::replaced, derive,
            [this, derive] { derive->setEnabled(m_document.project().table != nullptr); });
    edit->addAction(tr("&Held-out Rows and Data Settings…"), this,
                    [this] { SettingsDialog::showFor(m_document, this, SettingsDialog::Topic::Rows); });
    edit->addAction(tr("More &Settings…"), Qt::CTRL | Qt::Key_Comma, this,
                    [this] { SettingsDialog::showFor(m_document, this, SettingsDialog::Topic::Training); });

    QMenu* exampleMenu = menuBar()->addMenu(tr("E&xamples"));
    for (const Example& example : examples()) {
        exampleMenu->addAction(plainMenuText(toQString(example.name + ": " + example.description)), this,
                               [this, &example] { m_files.openExample(example); });
    }
    QMenu* train = menuBar()->addMenu(tr("&Train"));
    train->addActions(m_runControls->actions());
    train->addSeparator();
    train->addAction(tr("&Find the Smallest Network…"), this, [this] { ShrinkDialog::showFor(m_document, this); });
    QAction* sides = train->addAction(tr("Put the Runs Side &by Side…"), this, &MainWindow::showSideBySide);
    connect(&m_document, &Document::runsChanged, sides,
            [this, sides] { sides->setEnabled(m_document.project().runs.size() > 1); });
    createViewMenu();
    createHelpMenu();
}

void MainWindow::createViewMenu()
{
    m_viewMenu = menuBar()->addMenu(tr("&View"));
    auto* group = new QActionGroup(this);
    const auto add = [&](const QString& text, Appearance appearance) {
        QAction* action = group->addAction(m_viewMenu->addAction(text, this, [appearance] {
            saveAppearance(appearance);
            applyStyle(appearance);
        }));
        action->setCheckable(true);
        action->setChecked(appearance == savedAppearance());
    };
    add(tr("&System Colours"), Appearance::System);
    add(tr("&Light"), Appearance::Light);
    add(tr("&Dark"), Appearance::Dark);
    m_viewMenu->addSeparator();
}

void MainWindow::createHelpMenu()
{
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("Help on This &Panel"), QKeySequence::HelpContents, this,
                    [this] { ManualWindow::showForFocus(this, m_pages->currentWidget()); });
    help->addAction(tr("&Manual"), this, [this] { ManualWindow::showTopic(this, "guide.md"); });
    help->addAction(tr("&Glossary"), this, [this] { ManualWindow::showTopic(this, "glossary.md"); });
    help->addAction(tr("Show the &Hints Again"), this, &MainWindow::showHints);
    help->addSeparator();
    help->addAction(tr("&About Lehr"), this, &MainWindow::showAbout);
}

void MainWindow::showSideBySide()
{
    (new SideBySideDialog(m_document, [this] { return m_files.askForTable(tr("Score the Runs On")); }, this))->open();
}

void MainWindow::showTitle()
{
    setWindowTitle(m_document.displayName().replace("[*]", "[*][*]") + "[*]");
    setWindowModified(m_document.isModified());
}

void MainWindow::showAbout()
{
    QMessageBox::about(this, tr("About Lehr"),
                       tr("Lehr %1 turns a table into a small neural network.\n\n"
                          "This program uses Qt Charts, and so is under the GNU General Public License, version 3. "
                          "The models you make with it carry no such terms.")
                           .arg(QApplication::applicationVersion()));
}

} // namespace lehr
