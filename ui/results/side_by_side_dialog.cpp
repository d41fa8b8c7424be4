#include "ui/results/side_by_side_dialog.h"

#include "core/io/table_reader.h"
#include "core/project/verbs.h"
#include "ui/common/advice.h"
#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"
#include "ui/help/manual_window.h"
#include "ui/results/table_view.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QListWidget>
#include <QScreen>

namespace lehr {
namespace {

constexpr int runsTickedAtFirst = 4;

} // namespace

SideBySideDialog::SideBySideDialog(Document& document, std::function<QString()> askForTable, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_askForTable(std::move(askForTable))
    , m_runs(new QListWidget)
    , m_rows(new QComboBox)
    , m_verdict(new Label)
    , m_notes(new Label)
    , m_scores(new TableView(tr("Scores of the runs")))
    , m_pairs(new TableView(tr("Differences of the errors")))
    , m_differences(new TableView(tr("Differences of the settings")))
{
    setWindowTitle(tr("Runs Side by Side"));
    setAttribute(Qt::WA_DeleteOnClose);
    setHelpTopic(this, "after-the-fit.md#choosing-between-runs");
    resize(QSize(980, 600).boundedTo(screen()->availableSize() - QSize(40, 60)));
    m_verdict->setObjectName("sideBySideVerdict");
    m_verdict->setFont(scaledFont(font(), 1.08, QFont::DemiBold));
    m_scores->setToolTip(tr("Each run's error on the same rows, and its size."));
    m_pairs->setToolTip(plainToolTip(
        tr("The errors are compared row by row. If an interval includes 0, the difference may be chance.")));
    m_differences->setToolTip(tr("The settings that are not the same in all of these runs."));
    auto* results = new Card(tr("On the same rows"));
    for (Label* label : {m_verdict, m_notes}) {
        label->setWordWrap(true);
        results->body()->addWidget(label);
    }
    for (TableView* table : {m_scores, m_pairs, m_differences})
        results->body()->addWidget(table, 1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::close);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(cardGap);
    grid->addWidget(createChoices(), 0, 0);
    grid->addWidget(results, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    connect(&m_task, &BackgroundTask::failed, this,
            [this](const QString& message) { clearResult(inWindowTerms(message), Tone::Bad); });
    compare();
}

QWidget* SideBySideDialog::createChoices()
{
    const Project& project = m_document.project();
    m_runs->setAccessibleName(tr("Runs to compare"));
    m_runs->setToolTip(tr("Tick the runs to compare."));
    m_runs->setFrameShape(QFrame::NoFrame);
    m_runs->setSelectionMode(QAbstractItemView::NoSelection);
    m_runs->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const auto& run : project.runs) {
        auto* item = new QListWidgetItem(joinDetails({tr("Run %1").arg(run->number), runName(*run)}), m_runs);
        item->setData(Qt::UserRole, run->number);
        item->setToolTip(run->note.empty() ? QString() : plainToolTip(toQString(run->note)));
        item->setCheckState(std::ssize(project.runs) - m_runs->count() < runsTickedAtFirst ? Qt::Checked
                                                                                           : Qt::Unchecked);
    }
    m_rows->addItem(project.testTable ? toQString(project.testTable->name) : tr("Rows that none has learnt from"));
    m_rows->addItem(tr("Another table…"));
    m_rows->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_runs, &QListWidget::itemChanged, this, &SideBySideDialog::compare);
    connect(m_rows, &QComboBox::activated, this, &SideBySideDialog::chooseRows);
    auto* card = new Card(tr("Runs"));
    card->setFixedWidth(fontMetrics().horizontalAdvance(tr("Rows that none has learnt from")) + 70);
    card->body()->addWidget(m_runs, 1);
    card->body()->addWidget(fieldLabel(tr("Score them on"), tr("The rows on which the runs are compared."), m_rows));
    card->body()->addWidget(m_rows);
    return card;
}

void SideBySideDialog::chooseRows(int index)
{
    if (index == m_rows->count() - 1) {
        const QString filePath = m_askForTable();
        if (!filePath.isEmpty())
            m_rows->insertItem(index, QFileInfo(filePath).fileName(), filePath);
        m_rows->setCurrentIndex(filePath.isEmpty() ? 0 : index);
    }
    compare();
}

void SideBySideDialog::compare()
{
    m_task.cancel();
    std::vector<int> numbers;
    for (int row = 0; row < m_runs->count(); ++row) {
        if (m_runs->item(row)->checkState() == Qt::Checked)
            numbers.push_back(m_runs->item(row)->data(Qt::UserRole).toInt());
    }
    const QString filePath = m_rows->currentData().toString();
    if (numbers.size() < 2)
        return clearResult(tr("Tick at least two runs."), Tone::Muted);
    if (filePath.isEmpty() && !m_document.project().table)
        return clearResult(tr("This project was saved without its data. Choose another table to score the runs on."),
                           Tone::Muted);
    clearResult(tr("Scoring…"), Tone::Muted);
    m_task.start(
        [project = m_document.project(), numbers, path = toPath(filePath)](const std::stop_token& stop) {
            if (path.empty())
                return compareRuns(project, numbers, nullptr);
            const Encoding& encoding = project.runs[indexOfRun(project, numbers.back())]->model.encoding;
            const Table table =
                readTable(path, {}, {.model = &encoding, .targetUse = TargetUse::Require, .stop = stop}).table;
            SideBySide sides = compareRuns(project, numbers, &table);
            sides.warnings.insert(sides.warnings.end(), table.warnings.begin(), table.warnings.end());
            return sides;
        },
        [this](const SideBySide& sides) { showResult(sides); });
}

void SideBySideDialog::showResult(const SideBySide& sides)
{
    m_verdict->setMessage(toQString(sides.verdict), Tone::Text);
    m_notes->setMessage((QStringList{toQString(sides.rows)} + inWindowTerms(sides.warnings)).join(' '),
                        sides.warnings.empty() ? Tone::Muted : Tone::Warm);
    m_scores->setTable(TextTable::of(sides.scoreCells()));
    m_pairs->setTable(TextTable::of(sides.pairCells()));
    m_differences->setTable(sides.differences.empty() ? TextTable{{tr("Their settings are the same.")}}
                                                      : TextTable::of(sides.differenceCells()));
}

void SideBySideDialog::clearResult(const QString& message, Tone tone)
{
    m_verdict->clear();
    m_notes->setMessage(message, tone);
    for (TableView* table : {m_scores, m_pairs, m_differences})
        table->setTable({});
}

} // namespace lehr
