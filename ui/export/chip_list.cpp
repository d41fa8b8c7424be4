#include "ui/export/chip_list.h"

#include "core/model/names.h"
#include "ui/common/text.h"

#include <QComboBox>

namespace lehr {

QComboBox* createChipList(std::optional<Chip> chosen)
{
    auto* list = new QComboBox;
    list->setAccessibleName(QObject::tr("Chip"));
    list->setMinimumWidth(11 * list->fontMetrics().horizontalAdvance('M'));
    list->setToolTip(
        QObject::tr("The microcontroller to estimate flash, RAM and cycles for. An Arduino Uno has an ATmega328P."));
    list->addItem(QObject::tr("None"));
    for (const std::string_view label : enumLabels<Chip>)
        list->addItem(toQString(label));
    list->setCurrentIndex(chosen ? static_cast<int>(*chosen) + 1 : 0);
    return list;
}

std::optional<Chip> chosenChip(const QComboBox& list)
{
    return list.currentIndex() > 0 ? std::optional(static_cast<Chip>(list.currentIndex() - 1)) : std::nullopt;
}

} // namespace lehr
