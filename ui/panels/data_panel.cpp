#include "ui/panels/data_panel.h"

#include "ui/common/label.h"
#include "ui/common/link_button.h"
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
    , m_split(new LinkButton({}))
{
    addToHeader(m_name);
    m_size->setFont(scaledFont(font(), 0.92));
    m_split->setFont(m_size->font());
    m_split->setAccessibleName(tr("Held-out rows"));
    m_split->setToolTip(
        plainToolTip(tr("Held-out rows are kept from training, so that they can show how well the model does on new "
                        "data. Click to change them, or how missing values and outliers are treated.")));
    connect(m_split, &QPushButton::clicked, this,
            [this] { SettingsDialog::showFor(m_document, window(), SettingsDialog::Topic::Rows); });

    auto* summary = new QHBoxLayout;
    summary->addWidget(m_size, 1);
    summary->addWidget(m_split);
    body()->addLayout(summary);

    auto* columns = new ColumnList(document, ColumnList::Detail::Brief,
                                   tr("Import a table, or choose one from the Examples menu."));
    columns->setAccessibleName(tr("Columns"));
    body()->addWidget(columns, 1);

    connect(&document, &Document::settingsChanged, this, &DataPanel::refresh);
    refresh();
}

void DataPanel::refresh()
{
    const auto& table = m_document.project().table;
    m_name->setText(table ? toQString(table->name) : QString());
    const std::size_t excluded = m_document.dataset() ? std::ranges::count(m_document.dataset()->isExcluded, true) : 0;
    m_size->setText(
        !table ? QString()
        : excluded == 0
            ? tr("%1 rows").arg(formatCount(table->rowCount()))
            : tr("%1 of %2 rows").arg(formatCount(table->rowCount() - excluded), formatCount(table->rowCount())));
    m_split->setVisible(table != nullptr);
    m_split->setText(splitText() + "…");
}

QString DataPanel::splitText() const
{
    if (const auto& test = m_document.project().testTable)
        return tr("tested on %1").arg(toQString(test->name));
    const auto& dataset = m_document.dataset();
    if (!dataset || dataset->heldOut.rowCount() == 0)
        return dataset ? tr("none held out") : tr("held-out rows");
    const auto heldOut = static_cast<double>(dataset->heldOut.rowCount());
    const QString text = dataset->split == SplitKind::Last    ? tr("last %1 held out")
                         : dataset->split == SplitKind::Group ? tr("%1 held out, by group")
                                                              : tr("%1 held out at random");
    return text.arg(formatPercent(heldOut / (heldOut + static_cast<double>(dataset->training.rowCount()))));
}

} // namespace lehr
