#include "ui/export/apply_dialog.h"

#include "core/data/column_renames.h"
#include "core/model/predictions_csv.h"
#include "core/project/verbs.h"
#include "ui/common/advice.h"
#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/save_file.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/dialogs/reading_form.h"
#include "ui/export/column_mapping.h"
#include "ui/export/interval_list.h"
#include "ui/help/manual_window.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QScreen>
#include <QStandardItemModel>
#include <QTableView>

namespace lehr {
namespace {

constexpr std::size_t mostPreviewedPredictions = 200;

/// The cells of the file that will be saved, as text: the headings, then the first rows.
QList<QStringList> previewCells(const Encoding& encoding, const Predictions& predictions)
{
    QList<QStringList> cells{toQStrings(predictionHeadings(encoding, predictions))};
    for (std::size_t row = 0; row < std::min(predictions.rowCount(), mostPreviewedPredictions); ++row) {
        cells << toQStrings(predictionCells(encoding, predictions, row, encoding.task == Task::Classification ? 3 : 6));
    }
    return cells;
}

} // namespace

struct ApplyDialog::Result {
    Reading reading; // Without its values.
    QString problem; // Why there are no predictions.
    std::size_t rowCount = 0;
    QList<QStringList> cells;
    QStringList warnings;
    std::string csv;
};

ApplyDialog::ApplyDialog(const Document& document, QString filePath, QWidget* parent)
    : QDialog(parent)
    , m_run(document.currentRun())
    , m_project(document.project())
    , m_filePath(std::move(filePath))
    , m_form(new ReadingForm({}))
    , m_mapping(new ColumnMapping)
    , m_distance(new QCheckBox(tr("Distance to the nearest training row")))
    , m_outside(new QCheckBox(tr("Flag rows unlike the training rows")))
    , m_freeRun(new QCheckBox(tr("Run freely on its own predictions"), this))
    , m_interval(createIntervalList(m_run->model))
    , m_carried(new QComboBox)
    , m_view(new QTableView)
    , m_preview(new QStandardItemModel(this))
    , m_summary(new Label({}, Tone::Muted))
    , m_notes(new Label)
{
    setWindowTitle(tr("Apply Model to a Table"));
    setHelpTopic(this, "exports.md#predicting-a-table");
    resize(QSize(980, 580).boundedTo(screen()->availableSize() - QSize(40, 60)));

    m_distance->setEnabled(m_project.table != nullptr);
    m_distance->setToolTip(m_project.table ? tr("In standard deviations. A row can lie within every input's range and "
                                                "still be far from all that the network has seen.")
                                           : tr("This project was saved without its training rows."));
    auto* reading = new Card(QFileInfo(m_filePath).fileName());
    reading->body()->addLayout(m_form);
    reading->body()->addLayout(m_mapping);
    connect(m_mapping, &ColumnMapping::changed, this, &ApplyDialog::predict);
    reading->body()->addSpacing(cardGap);
    m_outside->setEnabled(m_project.table || m_run->model.domain);
    m_outside->setToolTip(tr("Adds a column that is 1 where the model is only guessing."));
    m_carried->addItem(tr("None"));
    m_carried->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* extras = new QFormLayout;
    extras->addRow(
        fieldLabel(tr("Copy a column"),
                   tr("Puts one of the table's columns, such as an identifier, in front of the predictions."),
                   m_carried),
        m_carried);
    extras->addRow(tr("Interval"), m_interval);
    extras->addRow(m_outside);
    extras->addRow(m_distance);
    extras->addRow(m_freeRun);
    m_freeRun->setToolTip(tr("Starts from the first true targets, and goes on for as long as the table has inputs."));
    extras->setRowVisible(m_freeRun, static_cast<bool>(m_run->model.encoding.lookback));
    connect(m_freeRun, &QCheckBox::toggled, this, &ApplyDialog::predict);
    reading->body()->addLayout(extras);
    for (const QComboBox* list : {m_carried, m_interval})
        connect(list, &QComboBox::activated, this, &ApplyDialog::predict);
    connect(m_outside, &QCheckBox::toggled, this, &ApplyDialog::predict);
    reading->body()->addStretch(1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_saveButton = buttons->addButton(tr("Save Predictions…"), QDialogButtonBox::AcceptRole);
    m_saveButton->setDefault(true);
    setPrimary(m_saveButton);

    auto* grid = new QGridLayout(this);
    grid->setSpacing(cardGap);
    grid->addWidget(reading, 0, 0);
    grid->addWidget(createPreviewCard(), 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);

    connect(buttons, &QDialogButtonBox::accepted, this, &ApplyDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_form, &ReadingForm::changed, this, &ApplyDialog::predict);
    connect(m_distance, &QCheckBox::toggled, this, &ApplyDialog::predict);
    connect(&m_task, &BackgroundTask::failed, this, &ApplyDialog::showFailure);
    predict();
}

QWidget* ApplyDialog::createPreviewCard()
{
    m_view->setAccessibleName(tr("First predictions"));
    m_view->setToolTip(tr("The first rows of the file that will be saved."));
    m_view->setModel(m_preview);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setShowGrid(false);
    m_view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_view->setTabKeyNavigation(false);
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_view->horizontalHeader()->setMinimumSectionSize(110);
    m_view->horizontalHeader()->setStretchLastSection(true);
    m_view->verticalHeader()->viewport()->setBackgroundRole(QPalette::Base);
    m_notes->setWordWrap(true);
    m_notes->setObjectName("prediction notes");
    auto* card = new Card(tr("Predictions"));
    card->addToHeader(m_summary);
    card->body()->addWidget(m_view, 1);
    card->body()->addWidget(m_notes);
    return card;
}

PredictionRequest ApplyDialog::request() const
{
    PredictionRequest chosen{chosenInterval(*m_interval), m_outside->isChecked(), m_distance->isChecked()};
    chosen.runsFreely = m_freeRun->isChecked();
    if (m_carried->currentIndex() > 0)
        chosen.carried = {m_carried->currentText().toStdString()};
    return chosen;
}

void ApplyDialog::predict()
{
    m_saveButton->setEnabled(false);
    m_summary->setText(tr("Predicting…"));
    ReadingOptions options = m_form->options();
    options.renamed = m_mapping->renames();
    m_task.start(
        [run = m_run, path = toPath(m_filePath), options, project = m_project,
         wanted = request()](const std::stop_token& stop) {
            Result result{
                readTable(path, options, {.model = &run->model.encoding, .stop = stop, .carried = wanted.carried})};
            Table& table = result.reading.table;
            try {

                const Predictions predictions = lehr::predict(project, table, wanted, stop);
                result.rowCount = predictions.rowCount();
                result.cells = previewCells(run->model.encoding, predictions);
                result.warnings = inWindowTerms(table.warnings) + inWindowTerms(predictions.warnings);
                result.csv = predictionsCsv(run->model.encoding, predictions);
            } catch (const InputError& error) {
                result.problem = toQString(error.what());
            }
            for (Column& column : table.columns)
                column = {.name = column.name, .notation = column.notation};
            return result;
        },
        [this](Result result) { showResult(std::move(result)); });
}

void ApplyDialog::showResult(Result result)
{
    m_csv = std::move(result.csv);
    m_form->showDetected(result.reading);
    const QString carried = m_carried->currentText();
    m_carried->setMaxCount(1);
    m_carried->setMaxCount(INT_MAX);
    for (const Column& column : result.reading.table.columns)
        m_carried->addItem(toQString(column.name));
    m_carried->setCurrentText(carried);
    if (!result.problem.isEmpty()) {
        const Encoding encoding = m_run->model.encoding.inTableColumns();
        std::vector<std::string> spare;
        for (const Column& column : result.reading.table.columns) {
            if (std::ranges::count(encoding.features(TargetUse::Require), column.name, &Feature::name) == 0)
                spare.push_back(column.name);
        }
        m_mapping->askFor(lackedInputs(result.reading.table, encoding), spare);
        return showFailure(result.problem);
    }
    m_preview->clear();
    m_preview->setHorizontalHeaderLabels(result.cells.takeFirst());
    m_preview->setRowCount(static_cast<int>(result.cells.size()));
    for (int row = 0; row < result.cells.size(); ++row) {
        for (int column = 0; column < result.cells[row].size(); ++column)
            m_preview->setData(m_preview->index(row, column), result.cells[row][column]);
    }
    m_view->resizeColumnsToContents();
    m_summary->setText(
        joinDetails({toQString(m_run->name),
                     result.rowCount > mostPreviewedPredictions
                         ? tr("the first %1 of %2 rows").arg(mostPreviewedPredictions).arg(formatCount(result.rowCount))
                         : QString()}));
    m_notes->setMessage(result.warnings.join('\n'), Tone::Warm);
    m_saveButton->setEnabled(true);
}

void ApplyDialog::showFailure(const QString& message)
{
    m_preview->clear();
    m_summary->clear();
    m_notes->setMessage(inWindowTerms(message), Tone::Bad);
}

void ApplyDialog::save()
{
    const QFileInfo table(m_filePath);
    const QString suggestion = table.dir().filePath(table.baseName() + "-predictions.csv");
    const QString filePath = askSavePath(this, tr("Save Predictions"), {tr("CSV (*.csv)")}, suggestion);
    if (!filePath.isEmpty() && saveBytes(this, filePath, m_csv))
        accept();
}

} // namespace lehr
