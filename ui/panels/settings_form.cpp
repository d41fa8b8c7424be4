#include "ui/panels/settings_form.h"

#include "ui/common/label.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/document/document.h"

#include <lehr/error.h>

#include <QComboBox>
#include <QLineEdit>

namespace lehr {
namespace {

QString settingText(const Setting& setting, const Project& project)
{
    return toQStrings(setting.words.empty() ? textsOf(setting, settingsOf(project))
                                            : givenTextsOf(setting, settingsOf(project)))
        .value(0);
}

std::string defaultWordOf(const Setting& setting)
{
    const Texts texts = givenTextsOf(setting, {});
    return texts.empty() ? "auto" : texts.front();
}

/// False if the setting does not take that text.
bool setSettingText(const Setting& setting, Project& project, const QString& text)
{
    try {
        RunSettings settings = settingsOf(project);
        if (setting.words.empty())
            assignTexts(setting, settings, text.isEmpty() ? Texts() : Texts{text.toStdString()});
        else
            applySettings(settings, givenSettings({{setting.name,
                                                    text.isEmpty() ? defaultWordOf(setting) : text.toStdString()}}));
        useSettings(project, settings);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

std::vector<SettingChoice> choicesInForm(const Setting& setting, const Project& project)
{
    if (std::string_view(setting.valueName) != "COL")
        return choicesOf(setting);
    std::vector<SettingChoice> columns{{}};
    for (std::size_t index = 0; project.table && index < project.table->columns.size(); ++index)
        columns.push_back({project.table->columns[index].name, project.table->columns[index].name});
    return columns;
}

} // namespace

SettingsForm::SettingsForm(Document& document, FormCard card)
    : m_document(document)
{
    setFieldGrowthPolicy(AllNonFixedFieldsGrow);
    setHorizontalSpacing(12);
    setVerticalSpacing(6);
    for (const Setting* setting : allSettings()) {
        if (card != FormCard::None && setting->card == card)
            addSetting(*setting);
    }
}

void SettingsForm::addSetting(const Setting& setting)
{
    const Row row{toQString(setting.label), toQString(setting.help), toQString(setting.unset ? setting.unset : ""),
                  std::string_view(setting.valueName) == "SECONDS" ? tr("s") : QString()};
    QStringList texts;
    QStringList labels;
    for (const SettingChoice& choice : choicesInForm(setting, m_document.project())) {
        texts << toQString(choice.text);
        labels << toQString(choice.label);
    }
    const auto read = std::bind_front(settingText, std::cref(setting));
    const auto write = std::bind_front(setSettingText, std::cref(setting));
    QWidget* field = texts.isEmpty()
                         ? addField(row, read, write)
                         : addList(
                               row, labels, [=](const Project& project) { return texts.indexOf(read(project)); },
                               [=](Project& project, int index) { write(project, texts[index]); });
    const auto showOrHide = [this, &setting, field] { setRowVisible(field, shows(setting) || field->hasFocus()); };
    connect(&m_document, &Document::settingsChanged, field, showOrHide);
    if (!shows(setting))
        setRowVisible(field, false);
    m_settings.push_back(&setting);
}

bool SettingsForm::showsAnySetting() const
{
    return std::ranges::any_of(m_settings, [this](const Setting* setting) { return shows(*setting); });
}

bool SettingsForm::shows(const Setting& setting) const
{
    const RunSettings settings = settingsOf(m_document.project());
    return setting.appliesTo(settings) || (setting.name && setting.key && !hasDefaultValue(setting, settings));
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
    addRow(fieldLabel(row.name, row.toolTip, list), list);
    return list;
}

QWidget* SettingsForm::addField(const Row& row, const std::function<QString(const Project&)>& read,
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
    addRow(fieldLabel(row.name, row.toolTip, field), field);
    return field;
}

} // namespace lehr
