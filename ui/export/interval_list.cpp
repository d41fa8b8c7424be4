#include "ui/export/interval_list.h"

#include "core/model/intervals.h"
#include "ui/common/advice.h"
#include "ui/common/text.h"

#include <QComboBox>

namespace lehr {

QComboBox* createIntervalList(const Model& model)
{
    auto* list = new QComboBox;
    list->setAccessibleName(QComboBox::tr("Interval"));
    list->addItem(QComboBox::tr("None"));
    for (const double probability : {0.5, 0.8, 0.9, 0.95, 0.99}) {
        if (intervalObstacle(model, probability).empty())
            list->addItem(formatPercent(probability), probability);
    }
    list->setEnabled(list->count() > 1);
    list->setToolTip(plainToolTip(
        list->count() == 1
            ? inWindowTerms(toQString(intervalObstacle(model, usualProbability)))
            : QComboBox::tr(
                  "Also gives the range, or the set of classes, that holds the truth with this probability.")));
    return list;
}

std::optional<double> chosenInterval(const QComboBox& list)
{
    return list.currentIndex() > 0 ? std::optional(list.currentData().toDouble()) : std::nullopt;
}

} // namespace lehr
