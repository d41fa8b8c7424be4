#include "ui/panels/note_row.h"

#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/text.h"

#include <QBoxLayout>

namespace lehr {

NoteRow::NoteRow(const Note& note, QWidget* parent)
    : QWidget(parent)
{
    auto* text = new Label(note.text, note.tone);
    text->setObjectName("note");
    text->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(12);
    row->addWidget(text, 1);
    if (note.action.isEmpty())
        return;
    auto* link = new LinkButton(note.action);
    link->setToolTip(plainToolTip(note.toolTip));
    link->setMinimumWidth(link->sizeHint().width());
    connect(link, &QPushButton::clicked, this, note.act);
    row->addWidget(link, 0, Qt::AlignTop);
}

} // namespace lehr
