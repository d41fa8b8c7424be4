#include "ui/dialogs/derive_dialog.h"

#include "core/data/column_formula.h"
#include "core/data/derived_inputs.h"
#include "core/project/training_job.h"
#include "ui/charts/series_plot.h"
#include "ui/common/advice.h"
#include "ui/common/card.h"
#include "ui/common/dialog_buttons.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/help/manual_window.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPlainTextEdit>

namespace lehr {
namespace {

struct DerivedPreview {
    SeriesPlot::Content plot;
    QString problem; // Of some rows.
};

DerivedPreview previewOf(const Project& project, std::size_t entry)
{
    constexpr std::size_t mostDots = 3000;
    const Dataset dataset = datasetOf(project);
    if (project.data.derived.empty())
        return {{.emptyText = DeriveDialog::tr("The target will be plotted against the new input here.")}};
    RowList rows = dataset.training.tableRows;
    rows.resize(std::min(rows.size(), mostDots));
    const Column column = deriveColumn(project.data.derived[entry], *dataset.table, dataset.encoding, rows);
    const Column& target = dataset.table->columns[dataset.encoding.targets.front().column];
    DerivedPreview preview{{toQString(column.name), toQString(target.name), {{DeriveDialog::tr("row")}}}};
    for (std::size_t index = 0; index < rows.size(); ++index)
        preview.plot.series.front().points.emplace_back(column.values[index], target.values[rows[index]]);
    if (const auto warning = std::ranges::find(dataset.warnings, "undefined-formula", &Warning::code);
        warning != dataset.warnings.end())
        preview.problem = toQString(warning->text);
    return preview;
}

} // namespace

DeriveDialog::DeriveDialog(Document& document, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_formulas(new QPlainTextEdit(toQStrings(document.project().data.derived).join('\n')))
    , m_plot(new SeriesPlot(tr("Plot of the derived input")))
    , m_verdict(new Label)
{
    setWindowTitle(tr("Derived Inputs"));
    setAttribute(Qt::WA_DeleteOnClose);
    setHelpTopic(this, "tables.md#what-you-know");
    resize(860, 400);
    m_formulas->setAccessibleName(tr("Formulas"));
    m_formulas->setToolTip(
        tr("One line for each input: a name, an equals sign, and a formula over the table's columns."));
    m_formulas->setPlaceholderText("ratio = width/height");
    m_formulas->setFont(codeFont(font(), 0.95));
    m_formulas->setTabChangesFocus(true);
    m_formulas->moveCursor(QTextCursor::End);
    auto* formulas = new Card(tr("One formula a line"));
    formulas->addToHeader(createColumnButton());
    formulas->body()->addWidget(m_formulas, 1);
    auto* plot = new Card(tr("Preview"));
    plot->body()->addWidget(m_plot, 1);
    auto* cards = new QHBoxLayout;
    cards->addWidget(formulas, 1);
    cards->addWidget(plot, 1);
    m_verdict->setObjectName("deriveVerdict");
    m_verdict->setWordWrap(true);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_verdict, 1);
    m_acceptButton = addDialogButtons(*this, *footer, tr("Use These"));
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(cardGap);
    layout->addLayout(cards, 1);
    layout->addLayout(footer);

    for (const auto signal : {&QPlainTextEdit::textChanged, &QPlainTextEdit::cursorPositionChanged})
        connect(m_formulas, signal, this, &DeriveDialog::preview);
    connect(&m_task, &BackgroundTask::failed, this,
            [this](const QString& message) { m_verdict->setMessage(inWindowTerms(message), Tone::Bad); });
    m_formulas->setFocus();
    preview();
}

QWidget* DeriveDialog::createColumnButton()
{
    auto* button = new LinkButton(tr("Insert a column"));
    button->setToolTip(tr("Types a column's name into the formula."));
    button->setAutoDefault(false);
    button->setMenu(new QMenu(button));
    for (const Column& column : m_document.project().table->columns) {
        if (!column.hasLabels())
            button->menu()->addAction(plainMenuText(toQString(column.name)), this,
                                      [this, name = toQString(nameInFormula(column.name))] {
                                          m_formulas->insertPlainText(name);
                                          m_formulas->setFocus();
                                      });
    }
    return button;
}

std::vector<std::string> DeriveDialog::entries() const
{
    std::vector<std::string> lines;
    for (const QString& line : m_formulas->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty())
            lines.push_back(line.trimmed().toStdString());
    }
    return lines;
}

void DeriveDialog::preview()
{
    Project project = m_document.project();
    project.data.derived = entries();
    const std::size_t entry =
        std::min<std::size_t>(m_formulas->textCursor().blockNumber(), project.data.derived.size() - 1);
    m_acceptButton->setEnabled(false);
    m_task.start([project, entry](const std::stop_token&) { return previewOf(project, entry); },
                 [this](DerivedPreview result) {
                     m_plot->setContent(std::move(result.plot));
                     m_verdict->setMessage(result.problem.isEmpty()
                                               ? tr("The model computes these itself, also in its exports.")
                                               : result.problem,
                                           result.problem.isEmpty() ? Tone::Muted : Tone::Warm);
                     m_acceptButton->setEnabled(true);
                 });
}

void DeriveDialog::accept()
{
    m_document.edit(tr("Change Derived Inputs"), [this](Project& project) { project.data.derived = entries(); });
    QDialog::accept();
}

} // namespace lehr
