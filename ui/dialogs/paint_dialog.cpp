#include "ui/dialogs/paint_dialog.h"

#include "ui/common/card.h"
#include "ui/common/dialog_buttons.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/segmented_switch.h"
#include "ui/dialogs/paint_area.h"
#include "ui/help/manual_window.h"

#include <QBoxLayout>

#include <algorithm>

namespace lehr {

PaintDialog::PaintDialog(QWidget* parent)
    : QDialog(parent)
    , m_area(new PaintArea)
{
    setWindowTitle(tr("Paint Two Classes"));
    setHelpTopic(this, "guide.md#data");
    resize(540, 620);
    auto* level = new SegmentedSwitch;
    level->setAccessibleName(tr("Class to paint"));
    level->setToolTip(tr("The class of the points that you paint next."));
    level->addTab(tr("A, blue"));
    level->addTab(tr("B, orange"));
    connect(level, &QTabBar::currentChanged, m_area, &PaintArea::setLevel);
    auto* undo = new LinkButton(tr("Undo"));
    undo->setShortcut(QKeySequence::Undo);
    undo->setToolTip(tr("Removes the last stroke."));
    connect(undo, &QPushButton::clicked, m_area, &PaintArea::undoStroke);
    auto* card = new Card(tr("Points"));
    card->addToHeader(undo);
    card->addToHeader(level);
    card->body()->addWidget(m_area, 1);

    auto* tally = new Label({}, Tone::Muted);
    auto* footer = new QHBoxLayout;
    footer->addWidget(tally, 1);
    QPushButton* create = addDialogButtons(*this, *footer, tr("Create"));
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(cardGap);
    layout->addWidget(card, 1);
    layout->addLayout(footer);

    const auto count = [this, tally, create] {
        const auto first = std::ranges::count(m_area->points(), 0, &PaintedPoint::level);
        const auto second = std::ssize(m_area->points()) - first;
        create->setEnabled(first > 0 && second > 0);
        tally->setText(create->isEnabled() ? tr("%1 of A and %2 of B").arg(first).arg(second)
                                           : tr("Paint points of both classes."));
    };
    connect(m_area, &PaintArea::pointsChanged, this, count);
    count();
}

Project PaintDialog::project() const
{
    return {.table = std::make_shared<const Table>(makePaintedTable(m_area->points())),
            .data = {.kept = {"x", "y"}, .holdout = 0},
            .design = {.hidden = std::vector{8, 6}}};
}

} // namespace lehr
