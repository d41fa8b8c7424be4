#include "ui/panels/settings_dialog.h"

#include "ui/common/card.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/help/manual_window.h"
#include "ui/panels/settings_form.h"

#include <QDialogButtonBox>
#include <QPushButton>

namespace lehr {

void SettingsDialog::showFor(Document& document, QWidget* window, Topic topic)
{
    const QString name = QString::number(static_cast<int>(topic));
    auto* dialog = window->findChild<SettingsDialog*>(name);
    if (!dialog)
        dialog = new SettingsDialog(document, topic, window);
    dialog->setObjectName(name);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

SettingsDialog::SettingsDialog(Document& document, Topic topic, QWidget* parent)
    : QDialog(parent)
    , m_document(document)
    , m_grid(new QGridLayout(this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    m_grid->setSpacing(cardGap);
    if (topic == Topic::Rows) {
        setWindowTitle(tr("Held-out Rows and Data Settings"));
        setHelpTopic(this, "guide.md#held-out-rows");
        addCard(tr("Held-out rows"), FormCard::Split, 0, 0);
        addCard(tr("Values and classes"), FormCard::Rows, 0, 1, 2);
        addCard(tr("A log over time"), FormCard::Log, 1, 0);
    } else {
        setWindowTitle(tr("More Settings"));
        setHelpTopic(this, "command-line.md#training");
        addCard(tr("Method"), FormCard::Method, 0, 0, 2);
        addCard(tr("Network"), FormCard::Network, 0, 1);
        addCard(tr("Run"), FormCard::Stopping, 1, 1);
    }
    setMinimumWidth(700);

    auto* verdict = new Label;
    verdict->setWordWrap(true);
    const auto judge = [this, verdict] {
        const QString problem = m_document.problem();
        verdict->setMessage(problem.isEmpty()
                                ? tr("Lehr chooses whatever you leave empty. Point at a setting to see what it does.")
                                : problem,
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

void SettingsDialog::addCard(const QString& title, FormCard fields, int row, int column, int rowSpan)
{
    auto* card = new Card(title);
    auto* form = new SettingsForm(m_document, fields);
    card->body()->addLayout(form, 1);
    m_grid->addWidget(card, row, column, rowSpan, 1);
    m_grid->setColumnStretch(column, 1);
    const auto showOrHide = [card, form] { card->setVisible(form->showsAnySetting()); };
    connect(&m_document, &Document::settingsChanged, card, showOrHide);
    showOrHide();
}

} // namespace lehr
