#include "ui/dialogs/import_dialog.h"

#include "core/data/doubts.h"
#include "core/data/match_columns.h"
#include "core/insight/carried_roles.h"
#include "ui/common/advice.h"
#include "ui/common/card.h"
#include "ui/common/dialog_buttons.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/dialogs/preview_model.h"
#include "ui/dialogs/reading_form.h"
#include "ui/help/manual_window.h"
#include "ui/panels/column_list.h"

#include <QComboBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QTableView>

#include <algorithm>

namespace lehr {
namespace {

constexpr qsizetype mostImportNotes = 3;

QString numberedLines(const std::vector<std::string>& lines)
{
    QStringList numbered;
    for (const QString& line : toQStrings(lines))
        numbered << QString::number(numbered.size() + 1).rightJustified(3) + "  " + line;
    return numbered.join('\n');
}

} // namespace

ImportDialog::ImportDialog(Request request, QWidget* parent)
    : QDialog(parent)
    , m_request(std::move(request))
    , m_lines(new QPlainTextEdit)
    , m_view(new QTableView)
    , m_preview(new PreviewModel(this))
    , m_target(new QComboBox)
    , m_form(new ReadingForm(m_request.source.reading))
    , m_summary(new Label({}, Tone::Muted))
    , m_notes(new Label)
    , m_progress(new QProgressBar)
{
    setWindowTitle(m_request.title);
    setHelpTopic(this, "guide.md#data");
    resize(QSize(1120, 680).boundedTo(screen()->availableSize() - QSize(40, 60)));
    auto* reading = new Card(tr("How it is read"));
    reading->body()->addLayout(m_form, 1);
    connect(m_form, &ReadingForm::changed, this, &ImportDialog::read);
    m_notes->setWordWrap(true);
    m_notes->setObjectName("notes");

    auto* grid = new QGridLayout(this);
    grid->setSpacing(cardGap);
    grid->addWidget(createLinesCard(), 0, 0);
    grid->addWidget(createPreviewCard(), 0, 1);
    grid->addWidget(reading, 1, 0);
    grid->addWidget(createColumnsCard(), 1, 1);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_notes, 1);
    m_acceptButton = addDialogButtons(*this, *footer, m_request.acceptText);
    grid->addLayout(footer, 2, 0, 1, 2);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 5);
    grid->setRowStretch(0, 1);
    grid->setRowStretch(1, 1);
    m_target->setFocus();

    connect(&m_draft, &Document::settingsChanged, this, &ImportDialog::showDraft);
    connect(&m_task, &BackgroundTask::failed, this, &ImportDialog::showFailure);
    connect(this, &QDialog::rejected, &m_task, &BackgroundTask::cancel);
    connect(&m_progressTimer, &QTimer::timeout, this, [this] { m_progress->setValue(qRound(100 * m_fractionRead)); });
    m_progressTimer.start(100);
    read();
}

ImportDialog::~ImportDialog()
{
    delete findChild<ColumnList*>(); // It refers to the draft, which would otherwise go first.
}

QWidget* ImportDialog::createLinesCard()
{
    m_lines->setAccessibleName(tr("Lines of the file"));
    m_lines->setToolTip(tr("The first lines of the file, exactly as they are written."));
    m_lines->setReadOnly(true);
    m_lines->setFrameShape(QFrame::NoFrame);
    m_lines->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_lines->setTabChangesFocus(true);
    m_lines->setFont(codeFont(font(), 0.88));
    auto* card = new Card(tr("The file"));
    card->addToHeader(new Label(QFileInfo(m_request.source.filePath).fileName(), Tone::Muted));
    card->body()->addWidget(m_lines, 1);
    return card;
}

QWidget* ImportDialog::createPreviewCard()
{
    m_view->setAccessibleName(tr("Preview of the table"));
    m_view->setToolTip(tr("Check that these columns and numbers match the file."));
    m_view->setModel(m_preview);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setSelectionMode(QAbstractItemView::NoSelection);
    m_view->setTabKeyNavigation(false);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_view->horizontalHeader()->setMinimumSectionSize(80);
    m_view->horizontalHeader()->setMaximumSectionSize(220);
    m_view->horizontalHeader()->setResizeContentsPrecision(10);
    m_progress->setAccessibleName(tr("Progress of the reading"));
    m_progress->setTextVisible(false);
    auto* card = new Card(tr("The table that Lehr read from it"));
    card->addToHeader(m_summary);
    card->body()->addWidget(m_progress);
    card->body()->addWidget(m_view, 1);
    return card;
}

QWidget* ImportDialog::createColumnsCard()
{
    auto* columns = new ColumnList(m_draft, ColumnList::Detail::Full, {});
    columns->setAccessibleName(tr("Columns of the table"));
    m_target->setAccessibleName(tr("Column to predict"));
    m_target->setToolTip(tr("The column that the network learns. For several, use the columns' own menus."));
    m_target->setFixedWidth(260);
    m_target->setPlaceholderText(tr("Choose a column"));
    connect(m_target, &QComboBox::activated, this, [this](int column) { ColumnEdits(m_draft).setOnlyTarget(column); });
    auto* card = new Card(m_request.encoding ? tr("Columns") : tr("What should the network predict?"));
    card->addToHeader(m_target);
    card->body()->addWidget(columns, 1);
    card->setEnabled(!m_request.encoding);
    return card;
}

void ImportDialog::read()
{
    if (project().table && project().data != DataOptions())
        m_request.data = project().data;
    m_request.source.reading = m_form->options();
    m_draft.replace({});
    m_preview->setTable(nullptr);
    m_target->clear();
    m_summary->setText(tr("Reading…"));
    showNotes({}, Tone::Warm);
    m_progress->show();
    m_task.start(
        [source = m_request.source, model = m_request.encoding, name = tr("pasted").toStdString(),
         fraction = &m_fractionRead](const std::stop_token& stop) {
            const ReadingContext context{model ? &*model : nullptr, TargetUse::Require,
                                         [fraction](double done) { *fraction = done; }, stop};
            return source.filePath.isEmpty()
                       ? readTableBytes(source.pastedText.toStdString(), name, source.reading, context)
                       : readTable(toPath(source.filePath), source.reading, context);
        },
        [this](Reading reading) { showReading(std::move(reading)); });
}

void ImportDialog::showReading(Reading reading)
{
    m_progress->hide();
    m_form->showDetected(reading);
    m_lines->setPlaceholderText(tr("An IDX file is binary, and has no lines to show."));
    m_lines->setPlainText(numberedLines(reading.firstLines));
    m_lines->verticalScrollBar()->setValue(reading.used.headerLine.value_or(0) - 3); // A long preamble hides the table.
    Project draft{.table = std::make_shared<const Table>(std::move(reading.table)), .data = m_request.data};
    const Table& table = *draft.table;
    m_summary->setText(joinDetails({tr("%1 rows").arg(formatCount(table.rowCount())),
                                    tr("%1 columns").arg(formatCount(table.columns.size())),
                                    table.hasHeader ? QString() : tr("no header")}));
    for (const Column& column : table.columns)
        m_target->addItem(toQString(column.name));
    m_target->setCurrentIndex(-1);
    m_preview->setTable(draft.table);
    m_view->resizeColumnsToContents();
    m_lostColumns = toQStrings(forgetMissingColumns(draft.data, table));
    m_draft.replace(std::move(draft));
}

void ImportDialog::showFailure(const QString& message)
{
    m_progress->hide();
    m_summary->setText(tr("Not read"));
    showNotes({inWindowTerms(message)}, Tone::Bad);
}

QString ImportDialog::problem() const
{
    if (!m_request.encoding)
        return m_draft.problem();
    try {
        refuseDoubts(*project().table);
        std::ignore = matchColumns(*project().table, *m_request.encoding, TargetUse::Require);
        return {};
    } catch (const InputError& error) {
        return inWindowTerms(toQString(error.what()));
    }
}

void ImportDialog::showDraft()
{
    m_acceptButton->setEnabled(false);
    if (!project().table || m_draft.isPreparing())
        return;
    if (const QString fault = problem(); !fault.isEmpty()) {
        m_preview->setUses({});
        showNotes({fault}, Tone::Bad);
        return;
    }
    QStringList notes = inWindowTerms(project().table->warnings);
    if (const auto& dataset = m_draft.dataset(); dataset && !m_request.encoding) {
        const auto target = std::ranges::find(dataset->columns, Role::Target, &ColumnUse::role);
        m_target->setCurrentIndex(static_cast<int>(target - dataset->columns.begin()));
        m_preview->setUses(dataset->columns);
        Warnings warnings = dataset->warnings;
        std::erase_if(warnings, [](const Warning& warning) { return warning.code == "left-out"; }); // The list says so.
        notes << inWindowTerms(warnings);
        if (!m_lostColumns.isEmpty())
            notes.prepend(tr("The table no longer has these columns: %1.").arg(m_lostColumns.join(", ")));
    }
    showNotes(notes, Tone::Warm);
    m_acceptButton->setEnabled(true);
}

void ImportDialog::showNotes(const QStringList& notes, Tone tone)
{
    QStringList shown = notes;
    if (const qsizetype excess = notes.size() - mostImportNotes; excess > 1)
        shown = notes.first(mostImportNotes) << tr("Point here for %1 more notes.").arg(excess);
    m_notes->setMessage(shown.join('\n'), tone);
    m_notes->setToolTip(plainToolTip(notes.join('\n')));
}

} // namespace lehr
