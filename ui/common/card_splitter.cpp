#include "ui/common/card_splitter.h"

#include "ui/common/card.h"

#include <QBoxLayout>
#include <QSettings>

namespace lehr {

QSplitter* cardSplitter(const QString& name, Qt::Orientation orientation,
                        std::initializer_list<std::pair<QWidget*, int>> cards)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setHandleWidth(cardGap);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [card, share] : cards) {
        // Their text has no say in their width.
        card->setSizePolicy(QSizePolicy::Ignored, share > 0 ? QSizePolicy::Preferred : QSizePolicy::Fixed);
        card->setMinimumWidth(19 * card->fontMetrics().horizontalAdvance('M'));
        splitter->addWidget(card);
        sizes << 100 * share;
    }
    splitter->setSizes(sizes);
    const QString key = "layout/" + name;
    splitter->restoreState(QSettings().value(key).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
    return splitter;
}

void fillPage(QWidget* page, QWidget* cards)
{
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(cardGap, cardGap, cardGap, 0);
    layout->addWidget(cards);
}

} // namespace lehr
