#include "ui/results/search_dialog.h"

#include "core/project/verbs.h"
#include "ui/charts/series_plot.h"
#include "ui/common/advice.h"
#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/save_file.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/wording.h"
#include "ui/help/manual_window.h"
#include "ui/results/search_form.h"
#include "ui/results/table_view.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QPushButton>
#include <QScreen>
#include <QSpinBox>

namespace lehr {

SearchDialog* SearchDialog::showFor(Document& document, QWidget* window)
{
    auto* dialog = window->findChild<SearchDialog*>();
    dialog = dialog && dialog->isVisible() ? dialog : new SearchDialog(document, window);
    dialog->show();
    dialog->activateWindow();
    return dialog;
}

SearchDialog::SearchDialog(Document& document, QWidget* window)
    : QDialog(window)
    , m_document(document)
    , m_run(document.currentRun())
    , m_form(new SearchForm(m_run->model))
    , m_staysNear(new QCheckBox(tr("Stay near the training rows")))
    , m_count(new QSpinBox)
    , m_tradeOff(new SeriesPlot(tr("Plot of the trade-off")))
    , m_answer(new TableView(tr("Table of the answer")))
    , m_notes(new Label)
{
    setWindowTitle(tr("Find the Best Inputs"));
    setAttribute(Qt::WA_DeleteOnClose);
    setHelpTopic(this, "optimising.md");
    resize(QSize(900, 560).boundedTo(screen()->availableSize() - QSize(40, 60)));
    m_staysNear->setChecked(true);
    m_staysNear->setToolTip(
        plainToolTip(tr("Far from the rows that it learnt from, a model only guesses, and often promises too much.")));
    m_answer->setToolTip(tr("The answer is also shown under What if."));
    m_notes->setWordWrap(true);
    m_notes->setObjectName("searchNotes");
    auto* question = new Card(tr("Question"));
    question->body()->addWidget(m_form, 1);
    question->body()->addWidget(m_staysNear);
    auto* answer = new Card(tr("Answer"));
    answer->body()->addWidget(m_notes);
    answer->body()->addWidget(m_tradeOff, 1);
    answer->body()->addWidget(m_answer, 1);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(cardGap);
    grid->addWidget(question, 0, 0);
    grid->addWidget(answer, 0, 1);
    grid->addLayout(createButtons(), 1, 0, 1, 2);
    for (const int column : {0, 1})
        grid->setColumnStretch(column, 1);

    connect(m_tradeOff, &SeriesPlot::dotClicked, this, &SearchDialog::showAnswer);
    connect(&m_task, &BackgroundTask::failed, this,
            [this](const QString& message) { showMessage(inWindowTerms(message), Tone::Bad); });
    connect(&document, &Document::runsChanged, this, [this] {
        if (!m_document.currentRun() || !isSameRun(*m_document.currentRun(), *m_run))
            close();
    });
    showMessage(tr("Say what you want of a prediction, and press Find. Or let Lehr suggest what to measure next: for "
                   "that goal, or with none, where the model knows least."),
                Tone::Muted);
}

QLayout* SearchDialog::createButtons()
{
    auto* find = new QPushButton(tr("Find"));
    find->setToolTip(tr("Search for the inputs with the best prediction."));
    find->setDefault(true);
    setPrimary(find);
    auto* propose = new QPushButton(tr("Suggest Experiments…"));
    propose->setEnabled(m_document.project().table != nullptr);
    propose->setToolTip(plainToolTip(tr("Saves a table of the rows to measure next. Fill in the results, and drop the "
                                        "file on the window to add them. This needs the project's table.")));
    m_count->setAccessibleName(tr("Number of experiments"));
    m_count->setToolTip(tr("How many experiments to suggest."));
    m_count->setRange(1, mostSuggestions);
    m_count->setValue(4);
    auto* done = new QPushButton(tr("Close"));
    done->setToolTip(tr("The last answer stays under What if."));
    connect(find, &QPushButton::clicked, this, &SearchDialog::optimise);
    connect(propose, &QPushButton::clicked, this, &SearchDialog::suggest);
    connect(done, &QPushButton::clicked, this, &QDialog::close);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(propose);
    buttons->addWidget(m_count);
    buttons->addStretch(1);
    buttons->addWidget(find);
    buttons->addWidget(done);
    return buttons;
}

void SearchDialog::showMessage(const QString& text, Tone tone)
{
    m_notes->setMessage(text, tone);
    m_notes->show();
    m_tradeOff->hide();
    m_answer->setTable({});
}

void SearchDialog::optimise()
{
    SearchRequest request = m_form->request();
    request.mayLeaveData = !m_staysNear->isChecked();
    showMessage(tr("Searching…"), Tone::Muted);
    m_task.start([request, project = m_document.project()](
                     const std::stop_token& stop) { return lehr::optimise(project, request, stop); },
                 [this](Optimum optimum) { showOptimum(std::move(optimum)); });
}

void SearchDialog::suggest()
{
    const QString filePath =
        askSavePath(this, tr("Suggest Experiments"), {tr("CSV table (*.csv)")}, tr("next-experiments.csv"));
    if (filePath.isEmpty())
        return;
    showMessage(tr("Searching…"), Tone::Muted);
    m_task.start(
        [request = m_form->request(), project = m_document.project(), count = m_count->value()](
            const std::stop_token& stop) { return lehr::suggest(project, request, count, stop); },
        [this, filePath](const Suggestions& suggestions) {
            const std::vector<Feature>& inputs = m_run->model.encoding.inputs;
            TextTable table{toQStrings(featureNames(inputs))};
            for (const InputValues& row : suggestions.rows)
                std::ranges::transform(inputs, row, std::back_inserter(table.rows.emplace_back()), formatValue);
            QStringList notes{
                saveBytes(this, filePath, suggestions.csv)
                    ? tr("Saved. Measure these rows, fill in the results, and drop the file on the window to add them.")
                    : QString()};
            for (const Warning& warning : suggestions.warnings)
                notes << (warning.remedy ? QString() : toQString(warning.text));
            showMessage(notes.join(' '), Tone::Text);
            m_answer->setTable(table);
        });
}

void SearchDialog::showOptimum(Optimum optimum)
{
    m_optimum = std::move(optimum);
    std::erase_if(m_optimum.warnings,
                  [](const Warning& warning) { return warning.code == "whole-numbers"; }); // The form shows that.
    const bool isTradeOff = m_optimum.rows.size() > 1;
    const QStringList notes = inWindowTerms(m_optimum.warnings);
    showMessage(!notes.isEmpty() ? notes.join(' ')
                : isTradeOff     ? tr("No dot is better than another in both goals. Click one to see its inputs.")
                                 : tr("This is a prediction. Measure it to be sure."),
                !m_optimum.isFeasible ? Tone::Bad
                : notes.isEmpty()     ? Tone::Muted
                                      : Tone::Warm);
    m_tradeOff->setVisible(isTradeOff);
    showAnswer(static_cast<int>(m_optimum.rows.size() / 2));
}

void SearchDialog::showAnswer(int row)
{
    const Encoding& encoding = m_run->model.encoding;
    const Predictions& predictions = m_optimum.predictions;
    TextTable table{{{}, tr("Value"), predictions.ends ? tr("90% interval") : QString()}};
    for (std::size_t output = 0; const std::string& name : outputLabels(encoding)) {
        const auto [low, high] =
            predictions.ends ? predictions.endsOf(row, output) : std::pair(notMeasured, notMeasured);
        table.rows << QStringList{toQString(name), formatNumber(predictions.row(row)[output++]),
                                  predictions.ends ? tr("%1 to %2").arg(formatNumber(low), formatNumber(high))
                                                   : QString()};
    }
    table.rows << QStringList{tr("With these inputs")};
    for (std::size_t input = 0; input < encoding.inputs.size(); ++input)
        table.rows << QStringList{toQString(encoding.inputs[input].name),
                                  formatValue(encoding.inputs[input], m_optimum.rows[row][input])};
    m_answer->setTable(table);
    if (const std::vector<Wish>& goals = m_optimum.goals; goals.size() > 1) {
        SeriesPlot::Series dots{tr("answer")};
        for (std::size_t each = 0; each < m_optimum.rows.size(); ++each)
            dots.points.emplace_back(predictions.row(each)[goals[0].output], predictions.row(each)[goals[1].output]);
        m_tradeOff->setContent({toQString(goals[0].name),
                                toQString(goals[1].name),
                                {dots, {tr("chosen"), Tone::Warm, {dots.points[row]}}}});
    }
    emit rowChosen(m_optimum.rows[row]);
}

} // namespace lehr
