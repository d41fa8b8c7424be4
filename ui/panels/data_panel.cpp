#include "ui/panels/data_panel.h"

#include "ui/common/advice.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/messages.h"
#include "ui/common/text.h"
#include "ui/panels/column_list.h"
#include "ui/panels/settings_dialog.h"

#include <QBoxLayout>

namespace lehr {

DataPanel::DataPanel(Document& document, QWidget* parent)
    : Card(tr("Data"), parent)
    , m_document(document)
    , m_name(new Label)
    , m_size(new Label({}, Tone::Muted))
    , m_notes(new LinkButton({}, Tone::Warm))
{
    addToHeader(m_name);
    m_size->setFont(scaledFont(font(), 0.92));
    m_notes->setFont(m_size->font());
    m_notes->setAccessibleName(tr("Notes on the data"));
    connect(m_notes, &QPushButton::clicked, this,
            [this] { showProblem(this, tr("Notes on the data"), notes().join("\n\n")); });
    auto* summary = new QHBoxLayout;
    summary->addWidget(m_size, 1);
    summary->addWidget(m_notes);
    body()->addLayout(summary);

    auto* columns = new ColumnList(document, ColumnList::Detail::Brief,
                                   tr("Import a table, or choose one from the Examples menu."));
    columns->setAccessibleName(tr("Columns"));
    columns->addAction(tr("&Held-out Rows and Missing Values…"), this,
                       [this] { SettingsDialog::showFor(m_document, window()); });
    body()->addWidget(columns, 1);

    connect(&document, &Document::settingsChanged, this, &DataPanel::refresh);
    refresh();
}

void DataPanel::refresh()
{
    const auto& table = m_document.project().table;
    m_name->setText(table ? toQString(table->name) : QString());
    QStringList details;
    if (table)
        details << tr("%1 rows").arg(formatCount(table->rowCount()));
    if (const auto& test = m_document.project().testTable) {
        details << tr("tested on %1").arg(toQString(test->name));
    } else if (const auto& dataset = m_document.dataset()) {
        const auto heldOut = static_cast<double>(dataset->heldOut.rowCount());
        const double share = heldOut / (heldOut + static_cast<double>(dataset->training.rowCount()));
        details << (heldOut > 0 ? tr("%1 held out").arg(formatPercent(share)) : tr("none held out"));
    }
    m_size->setText(joinDetails(details));
    const qsizetype count = notes().size();
    m_notes->setText(count == 1 ? tr("1 note") : tr("%1 notes").arg(count));
    m_notes->setVisible(count > 0);
}

QStringList DataPanel::notes() const
{
    QStringList sentences;
    if (const auto& table = m_document.project().table)
        sentences << inWindowTerms(table->warnings);
    if (const auto& test = m_document.project().testTable)
        sentences << inWindowTerms(test->warnings);
    if (const auto& dataset = m_document.dataset())
        sentences << inWindowTerms(dataset->warnings);
    return sentences;
}

} // namespace lehr
