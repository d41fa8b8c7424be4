#include "ui/panels/settings_form.h"

#include "ui/common/label.h"
#include "ui/common/style.h"

#include <QComboBox>
#include <QLineEdit>

namespace lehr {

SettingsForm::SettingsForm(Document& document)
    : m_document(document)
{
    setFieldGrowthPolicy(AllNonFixedFieldsGrow);
    setHorizontalSpacing(12);
    setVerticalSpacing(6);
}

QWidget* SettingsForm::addList(const Row& row, const QStringList& names,
                               const std::function<qsizetype(const Project&)>& read,
                               const std::function<void(Project&, int)>& write)
{
    auto* list = new QComboBox;
    list->addItems(names);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMinimumContentsLength(10);
    const auto showValue = [this, list, read] { list->setCurrentIndex(static_cast<int>(read(m_document.project()))); };
    connect(&m_document, &Document::settingsChanged, list, showValue);
    connect(list, &QComboBox::activated, this, [this, row, write](int index) {
        m_document.edit(tr("Set %1").arg(row.name), [&](Project& project) { write(project, index); });
    });
    showValue();
    addLabelled(row, list);
    return list;
}

void SettingsForm::addField(const Row& row, const std::function<QString(const Project&)>& read,
                            const std::function<bool(Project&, const QString&)>& write)
{
    auto* field = new QLineEdit;
    field->setPlaceholderText(row.unset);
    const auto typed = [field, row] {
        const QString text = field->text().trimmed();
        return text.endsWith(row.unit) ? text.chopped(row.unit.size()).trimmed() : text;
    };
    const auto showValue = [this, field, row, read] {
        const QString text = read(m_document.project());
        field->setText(text.isEmpty() || row.unit.isEmpty() ? text : text + ' ' + row.unit);
        setInvalid(field, false);
    };
    // Every keystroke is applied, so that a shortcut never trains or saves what the field no longer shows.
    connect(field, &QLineEdit::textEdited, this, [this, field, row, write, typed] {
        const auto change = [&](Project& project) { setInvalid(field, !write(project, typed())); };
        m_document.edit(tr("Set %1").arg(row.name), change, Document::Step::Gesture);
    });
    connect(field, &QLineEdit::editingFinished, this, [this, showValue] {
        m_document.endGesture();
        showValue();
    });
    connect(&m_document, &Document::settingsChanged, field, [this, read, write, typed, showValue] {
        Project asTyped = m_document.project();
        if (!write(asTyped, typed()) || read(asTyped) != read(m_document.project()))
            showValue();
    });
    showValue();
    addLabelled(row, field);
}

void SettingsForm::addLabelled(const Row& row, QWidget* field)
{
    addRow(fieldLabel(row.name, row.toolTip, field), field);
}

} // namespace lehr
