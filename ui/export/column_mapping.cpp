#include "ui/export/column_mapping.h"

#include "ui/common/label.h"
#include "ui/common/text.h"

#include <QComboBox>

namespace lehr {

void ColumnMapping::askFor(const std::vector<std::string>& lacked, const std::vector<std::string>& spare)
{
    constexpr std::size_t mostChoices = 8; // With more missing, it is another table altogether.
    for (const std::string& name : lacked) {
        if (spare.empty() || lacked.size() > mostChoices
            || std::ranges::any_of(m_choices, [&](const auto& choice) { return choice.first == name; }))
            continue;
        QComboBox* list = m_choices.emplace_back(name, new QComboBox).second;
        list->addItem(tr("Choose…"));
        list->addItems(toQStrings(spare));
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list->setMinimumContentsLength(14);
        connect(list, &QComboBox::activated, this, &ColumnMapping::changed);
        Label* label = fieldLabel(tr("Column for %1").arg(toQString(name)),
                                  tr("The table has no column of this name. If it was renamed, choose it here."), list);
        label->setTone(Tone::Warm);
        label->setMaximumWidth(240);
        addRow(label, list);
    }
}

std::vector<std::string> ColumnMapping::renames() const
{
    std::vector<std::string> entries;
    for (const auto& [name, list] : m_choices) {
        if (list->currentIndex() > 0)
            entries.push_back(list->currentText().toStdString() + '=' + name);
    }
    return entries;
}

} // namespace lehr
