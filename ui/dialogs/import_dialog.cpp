#include "ui/dialogs/import_dialog.h"

#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/dialogs/preview_model.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTableView>

#include <algorithm>

namespace lehr {
namespace {

constexpr qsizetype mostImportNotes = 4;

std::optional<char> chosenCharacter(const QComboBox* list)
{
    return list->currentIndex() == 0 ? std::nullopt : std::optional(list->currentData().toChar().toLatin1());
}

} // namespace

ImportDialog::ImportDialog(const QString& filePath, QWidget* parent)
    : QDialog(parent)
    , m_filePath(filePath)
    , m_target(new QComboBox)
    , m_separator(new QComboBox)
    , m_decimal(new QComboBox)
    , m_encoding(new QComboBox)
    , m_headerLine(new QSpinBox)
    , m_view(new QTableView)
    , m_preview(new PreviewModel(this))
    , m_summary(new Label({}, Tone::Muted))
    , m_notes(new Label)
    , m_progress(new QProgressBar)
{
    setWindowTitle(tr("Import Data"));
    resize(860, 560);

    auto* question = new Card(tr("What should the network predict?"));
    m_target->setAccessibleName(tr("Column to predict"));
    m_target->setFixedWidth(300);
    question->addToHeader(m_target);
    connect(m_target, &QComboBox::activated, this, &ImportDialog::chooseTarget);

    m_view->setAccessibleName(tr("Preview of the table"));
    m_view->setModel(m_preview);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setShowGrid(false);
    m_view->setSelectionMode(QAbstractItemView::NoSelection);
    m_view->setTabKeyNavigation(false);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_view->horizontalHeader()->setMaximumSectionSize(220);
    connect(m_view->horizontalHeader(), &QHeaderView::sectionClicked, this, &ImportDialog::chooseTarget);
    m_progress->setTextVisible(false);
    m_notes->setWordWrap(true);
    m_notes->setObjectName("notes");
    auto* preview = new Card(QFileInfo(filePath).fileName());
    preview->addToHeader(m_summary);
    preview->body()->addWidget(m_progress);
    preview->body()->addWidget(m_view, 1);
    preview->body()->addWidget(m_notes);
    preview->body()->addLayout(createReadingRow());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_importButton = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    m_importButton->setDefault(true);
    setPrimary(m_importButton);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(cardGap);
    layout->addWidget(question);
    layout->addWidget(preview, 1);
    layout->addWidget(buttons);

    connect(&m_task, &BackgroundTask::failed, this, &ImportDialog::showFailure);
    connect(&m_progressTimer, &QTimer::timeout, this, [this] { m_progress->setValue(qRound(100 * m_fractionRead)); });
    m_progressTimer.start(100);
    read();
}

QLayout* ImportDialog::createReadingRow()
{
    for (QComboBox* list : {m_separator, m_decimal, m_encoding}) {
        list->addItem(tr("Detect"));
        connect(list, &QComboBox::activated, this, &ImportDialog::read);
    }
    m_separator->addItem(tr("Comma"), QChar(','));
    m_separator->addItem(tr("Semicolon"), QChar(';'));
    m_separator->addItem(tr("Tab"), QChar('\t'));
    m_separator->addItem(tr("Spaces"), QChar(' '));
    m_separator->addItem(tr("Bar"), QChar('|'));
    m_decimal->addItem(tr("Point"), QChar('.'));
    m_decimal->addItem(tr("Comma"), QChar(','));
    m_encoding->addItems({"UTF-8", "windows-1252", "ISO-8859-1", "UTF-16LE", "UTF-16BE"});
    m_headerLine->setRange(-1, 100'000);
    m_headerLine->setValue(-1);
    m_headerLine->setSpecialValueText(tr("Detect"));
    m_headerLine->setKeyboardTracking(false);
    m_headerLine->setToolTip(tr("The line that names the columns; 0 if there is none."));
    connect(m_headerLine, &QSpinBox::valueChanged, this, &ImportDialog::read);

    auto* row = new QHBoxLayout;
    const auto add = [row](const QString& name, QWidget* field) {
        field->setAccessibleName(name);
        row->addWidget(new Label(name, Tone::Muted));
        row->addWidget(field, 1);
        row->addSpacing(8);
    };
    add(tr("Separator"), m_separator);
    add(tr("Decimal mark"), m_decimal);
    add(tr("Encoding"), m_encoding);
    add(tr("Header line"), m_headerLine);
    return row;
}

ReadingOptions ImportDialog::readingOptions() const
{
    ReadingOptions options{chosenCharacter(m_separator), chosenCharacter(m_decimal)};
    if (m_encoding->currentIndex() > 0)
        options.encoding = m_encoding->currentText().toStdString();
    if (m_headerLine->value() >= 0)
        options.headerLine = m_headerLine->value();
    return options;
}

void ImportDialog::read()
{
    m_project = {};
    m_preview->setTable(nullptr);
    m_target->clear();
    m_importButton->setEnabled(false);
    m_summary->setText(tr("Reading…"));
    m_notes->hide();
    m_notes->setAlignment(Qt::AlignLeft);
    m_view->show();
    m_progress->show();
    m_task.start(
        [path = toPath(m_filePath), options = readingOptions(),
         fraction = &m_fractionRead](const std::stop_token& stop) {
            return readTable(path, options, [fraction](double done) { *fraction = done; }, stop);
        },
        [this](Reading reading) { showReading(std::move(reading)); });
}

void ImportDialog::showReading(Reading reading)
{
    m_project.table = std::make_shared<const Table>(std::move(reading.table));
    const Table& table = *m_project.table;
    m_progress->hide();
    m_summary->setText(joinDetails({tr("%1 rows").arg(formatCount(table.rowCount())),
                                    tr("%1 columns").arg(formatCount(table.columns.size())),
                                    table.hasHeader ? QString() : tr("no header")}));
    for (const Column& column : table.columns)
        m_target->addItem(toQString(column.name));
    m_target->setCurrentIndex(-1);
    m_preview->setTable(m_project.table);
    m_view->horizontalHeader()->setResizeContentsPrecision(10);
    m_view->horizontalHeader()->setMinimumSectionSize(
        std::clamp((m_view->width() - 12) / std::max(m_target->count(), 1), 120, 220));
    m_view->resizeColumnsToContents();
    prepare();
}

void ImportDialog::chooseTarget(int column)
{
    m_target->setCurrentIndex(column);
    m_project.data.targets = {m_project.table->columns[column].name};
    prepare();
}

void ImportDialog::prepare()
{
    m_importButton->setEnabled(false);
    m_task.start([project = m_project](const std::stop_token&) { return makeDataset(project.table, project.data); },
                 [this](const Dataset& dataset) { showDataset(dataset); });
}

void ImportDialog::showDataset(const Dataset& dataset)
{
    const auto target = std::ranges::find(dataset.columns, Role::Target, &ColumnUse::role) - dataset.columns.begin();
    m_target->setCurrentIndex(static_cast<int>(target));
    m_preview->setUses(dataset.columns);
    m_view->scrollTo(m_preview->index(0, m_target->currentIndex()));
    QStringList notes = toQStrings(dataset.table->warnings) + toQStrings(dataset.warnings);
    if (const qsizetype excess = notes.size() - mostImportNotes; excess > 1)
        notes = notes.first(mostImportNotes) << tr("The Data panel will have %1 more notes.").arg(excess);
    m_notes->setMessage(notes.join('\n'), Tone::Warm);
    m_notes->setVisible(!notes.isEmpty());
    m_importButton->setEnabled(true);
}

void ImportDialog::showFailure(const QString& message)
{
    m_progress->hide();
    m_preview->setUses({});
    if (!m_project.table) {
        m_summary->setText(tr("Not read"));
        m_view->hide();
        m_notes->setAlignment(Qt::AlignCenter);
    }
    m_notes->setMessage(message, Tone::Bad);
    m_notes->show();
}

} // namespace lehr
