#include "ui/common/dialog_buttons.h"

#include "ui/common/style.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>

namespace lehr {

QPushButton* addDialogButtons(QDialog& dialog, QBoxLayout& footer, const QString& acceptText)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, &dialog);
    QPushButton* accept = buttons->addButton(acceptText, QDialogButtonBox::AcceptRole);
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false); // It would take over while `accept` is disabled.
    accept->setDefault(true);
    setPrimary(accept);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    footer.addWidget(buttons, 0, Qt::AlignBottom);
    return accept;
}

} // namespace lehr
