#include "ui/dialogs/settings_dialog.h"

#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/panels/settings_form.h"

#include <QDialogButtonBox>
#include <QPushButton>

namespace lehr {

void SettingsDialog::showFor(Document& document, QWidget* window)
{
    auto* dialog = window->findChild<SettingsDialog*>();
    if (!dialog)
        dialog = new SettingsDialog(document, window);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

SettingsDialog::SettingsDialog(Document& document, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_grid(new QGridLayout(this))
{
    setWindowTitle(tr("More Settings"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(700);
    m_grid->setSpacing(cardGap);
    SettingsForm& annealing = addCard(tr("Annealing and evolution"), 0, 0);
    SettingsForm& backpropagation = addCard(tr("Backpropagation"), 0, 0);
    addAnnealing(annealing);
    addBackpropagation(backpropagation);
    addRows(addCard(tr("Rows"), 0, 1));
    addNetwork(addCard(tr("Network"), 1, 0));
    addRun(addCard(tr("Run"), 1, 1));

    auto* verdict = new Label;
    verdict->setWordWrap(true);
    const auto judge = [this, verdict, &annealing, &backpropagation] {
        const bool hasEpochs = isBackpropagation(m_document.project().options.trainer);
        annealing.parentWidget()->setVisible(!hasEpochs);
        backpropagation.parentWidget()->setVisible(hasEpochs);
        const QString problem = m_document.problem();
        verdict->setMessage(problem.isEmpty() ? tr("What is left empty, Lehr chooses.") : problem,
                            problem.isEmpty() ? Tone::Muted : Tone::Bad);
    };
    connect(&document, &Document::settingsChanged, this, judge);
    judge();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::close);
    connect(&document, &Document::replaced, this, &QDialog::close); // Its list of columns would be stale.
    auto* footer = new QHBoxLayout;
    footer->addWidget(verdict, 1);
    footer->addWidget(buttons);
    m_grid->addLayout(footer, 2, 0, 1, 2);
}

SettingsForm& SettingsDialog::addCard(const QString& title, int row, int column)
{
    auto* card = new Card(title);
    auto* form = new SettingsForm(m_document);
    card->body()->addLayout(form, 1);
    m_grid->addWidget(card, row, column);
    m_grid->setColumnStretch(column, 1);
    return *form;
}

void SettingsDialog::addAnnealing(SettingsForm& form)
{
    const QString automatic = tr("automatic");
    form.addChoice({tr("Moves"), tr("Guided moves follow the slope, with noise. Blind moves need no slope.")},
                   &TrainingOptions::moves);
    form.addNumber(
        {tr("Population"), tr("Networks annealed side by side; for classic annealing, candidates a round."), automatic},
        &TrainingOptions::population);
    form.addNumber({tr("Start temperature"), tr("How large the random moves are at first."), automatic},
                   &TrainingOptions::startTemperature);
    form.addNumber({tr("Stop temperature"), tr("Where cooling ends and the next reheat begins."), automatic},
                   &TrainingOptions::stopTemperature);
    form.addNumber({tr("Cooling"), tr("The factor, above 1, by which a round lowers the temperature."), automatic},
                   &TrainingOptions::cooling);
    form.addNumber({tr("Reheats"), tr("Passes from the start to the stop temperature."), automatic},
                   &TrainingOptions::reheats);
    form.addNumber(
        {tr("Steps a round"), tr("The steps between two selections. Setting it turns the quench off."), automatic},
        &TrainingOptions::stepsPerRound);
    form.addNumber({tr("Coefficients"),
                    tr("Evolve this many of the weights' cosine transform, in place of the weights."),
                    tr("the weights")},
                   &TrainingOptions::coefficients);
}

void SettingsDialog::addBackpropagation(SettingsForm& form)
{
    const QString automatic = tr("automatic");
    form.addNumber({tr("Epochs"), tr("Passes over the training rows. An epoch is a round."), automatic},
                   &TrainingOptions::rounds);
    form.addNumber({tr("Learning rate"), tr("The size of the first steps."), automatic},
                   &TrainingOptions::learningRate);
    form.addChoice({tr("Schedule"), tr("How the learning rate changes over the run.")}, &TrainingOptions::schedule);
    form.addNumber({tr("Batch"), tr("The rows that each step learns from.")}, &TrainingOptions::batch);
    form.addNumber({tr("Momentum"), tr("From 0 to below 1: how much of each step carries over to the next.")},
                   &TrainingOptions::momentum);
    form.addNumber({tr("L1 penalty"), tr("Drives weights to zero. The weight decay is the L2 penalty.")},
                   &TrainingOptions::l1);
    form.addList(
        {tr("Row order"), tr("The order in which an epoch takes the rows.")},
        {tr("Always the same"), tr("New each epoch")},
        [](const Project& project) { return project.options.shuffle ? 1 : 0; },
        [](Project& project, int index) { project.options.shuffle = index == 1; });
}

void SettingsDialog::addNetwork(SettingsForm& form)
{
    form.addChoice({tr("Starting weights"), tr("How the weights are drawn before the first step.")},
                   &TrainingOptions::initialisation);
    form.addNumber({tr("Weight range"), tr("How far from zero random weights are drawn."), tr("automatic")},
                   &TrainingOptions::weightRange);
    form.addNumber({tr("Weight decay"),
                    tr("Keeps weights small, against overfitting. 0 fits the training rows as closely as possible."),
                    tr("by cross-validation")},
                   &TrainingOptions::weightDecay);
    form.addNumber({tr("Networks averaged"), tr("The model is the mean of this many of the best networks.")},
                   &TrainingOptions::average);
}

void SettingsDialog::addRun(SettingsForm& form)
{
    form.addNumber({tr("Stop at round"), tr("With one device and a seed, a number of rounds repeats a run exactly."),
                    tr("no limit")},
                   &TrainingOptions::rounds);
    form.addNumber(
        {tr("Stop at error"),
         tr("The training RMSE to stop at; the worst error if that is minimised; the error rate for classes."),
         tr("no goal")},
        &TrainingOptions::stopError);
    form.addNumber({tr("Seed"), tr("Decides the starting weights and the random moves.")}, &TrainingOptions::seed);
}

void SettingsDialog::addRows(SettingsForm& form)
{
    form.addChoice({tr("Task"), tr("Automatic predicts classes for a text or two-valued target."), tr("Automatic")},
                   &DataOptions::task);
    form.addChoice({tr("Missing inputs"), tr("What becomes of a row that lacks an input.")}, &DataOptions::missing);
    form.addNumber({tr("Share held out"), tr("From 0 to below 1: rows kept out of training, and only reported on.")},
                   &DataOptions::holdout);
    form.addChoice(
        {tr("Hold out"), tr("Automatic holds out the newest rows of a log, and random rows of any other table.")},
        &DataOptions::split);

    QStringList columns;
    if (const auto& table = m_document.project().table) {
        for (const Column& column : table->columns)
            columns << toQString(column.name);
    }
    QWidget* groups = form.addList(
        {tr("Group column"), tr("Rows that share a value here are held out together.")}, columns,
        [columns](const Project& project) { return columns.indexOf(toQString(project.data.groupColumn)); },
        [columns](Project& project, int index) { project.data.groupColumn = columns[index].toStdString(); });
    const auto enable = [this, groups] { groups->setEnabled(m_document.project().data.split == SplitKind::Group); };
    connect(&m_document, &Document::settingsChanged, groups, enable);
    enable();
    form.addChoice(
        {tr("Equal rows"), tr("A held-out row whose copy was trained on makes the score look better than it is.")},
        &DataOptions::equalRows);
    form.addNumber({tr("Split seed"), tr("Decides which rows are held out.")}, &DataOptions::splitSeed);
}

} // namespace lehr
