#include "ui/dialogs/reading_form.h"

#include "core/data/text.h"
#include "core/model/names.h"
#include "core/settings/setting.h"
#include "ui/common/label.h"
#include "ui/common/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace lehr {
namespace {

/// A list's data is text for a name, a number for anything else, and nothing for what is left to Lehr.
template <typename Value>
QVariant choiceData(const std::optional<Value>& value)
{
    if constexpr (std::is_same_v<Value, std::string>)
        return value ? toQString(*value) : QVariant();
    else
        return value ? static_cast<int>(*value) : QVariant();
}

template <typename Value>
std::optional<Value> chosenIn(const QComboBox* list)
{
    if (!list->currentData().isValid())
        return std::nullopt;
    if constexpr (std::is_same_v<Value, std::string>)
        return list->currentData().toString().toStdString();
    else
        return static_cast<Value>(list->currentData().toInt());
}

template <typename Enum>
QList<std::pair<QString, QVariant>> namedChoices()
{
    QList<std::pair<QString, QVariant>> choices;
    for (const std::string_view label : enumLabels<Enum>)
        choices.emplaceBack(toQString(label), static_cast<int>(choices.size()));
    return choices;
}

QWidget* settingLabel(const char* name, QWidget* field)
{
    return fieldLabel(toQString(findSetting(name)->label), toQString(findSetting(name)->help), field);
}

} // namespace

ReadingForm::ReadingForm(const ReadingOptions& options)
    : m_headerLine(new QSpinBox)
    , m_missingValues(new QLineEdit(toQStrings(options.missingValues).join(", ")))
    , m_labels(new QPushButton(tr("Choose…")))
    , m_asRead(new QCheckBox(toQString(findSetting("as-read")->label)))
    , m_labelsPath(options.labels)
    , m_stacked{.appended = options.appended, .beside = options.beside}
{
    setFieldGrowthPolicy(AllNonFixedFieldsGrow);
    setHorizontalSpacing(12);
    setVerticalSpacing(5);
    m_sheet = addList("sheet", {}, choiceData(options.sheet));
    m_separator = addList("separator",
                          {{tr("Comma"), ','},
                           {tr("Semicolon"), ';'},
                           {tr("Tab"), '\t'},
                           {tr("Spaces"), ' '},
                           {tr("Bar"), '|'},
                           {tr("Colon"), ':'}},
                          choiceData(options.separator));
    m_decimal = addList("decimal", {{tr("Point"), '.'}, {tr("Comma"), ','}}, choiceData(options.decimal));

    m_headerLine->setRange(-1, 100'000);
    m_headerLine->setValue(options.headerLine.value_or(-1));
    m_headerLine->setSpecialValueText(tr("Detect"));
    m_headerLine->setKeyboardTracking(false);
    connect(m_headerLine, &QSpinBox::valueChanged, this, &ReadingForm::changed);
    addRow(settingLabel("header-line", m_headerLine), m_headerLine);

    m_dateOrder = addList("date-order", namedChoices<DateOrder>(), choiceData(options.dateOrder));
    m_shortTimes = addList("short-times", namedChoices<ShortTimes>(), choiceData(options.shortTimes));
    setRowVisible(m_shortTimes, options.shortTimes.has_value());

    m_missingValues->setPlaceholderText(tr("Detect, e.g. -999"));
    connect(m_missingValues, &QLineEdit::editingFinished, this, [this] {
        if (m_missingValues->isModified())
            emit changed();
        m_missingValues->setModified(false);
    });
    addRow(settingLabel("missing-value", m_missingValues), m_missingValues);
    QList<std::pair<QString, QVariant>> encodings;
    for (const char* name : {"UTF-8", "windows-1252", "ISO-8859-1", "UTF-16LE", "UTF-16BE", "windows-1250",
                             "windows-1251", "macintosh", "Shift_JIS", "GB18030", "EUC-KR", "Big5"}) {
        encodings.emplaceBack(name, QString(name));
    }
    m_encoding = addList("encoding", encodings, choiceData(options.encoding));
    setRowVisible(m_sheet, options.sheet.has_value());

    m_labels->setAutoDefault(false);
    connect(m_labels, &QPushButton::clicked, this, &ReadingForm::chooseLabels);
    addRow(settingLabel("labels", m_labels), m_labels);
    setRowVisible(m_labels, m_labelsPath.has_value());

    m_asRead->setChecked(options.asRead);
    m_asRead->setToolTip(toQString(findSetting("as-read")->help));
    connect(m_asRead, &QCheckBox::toggled, this, &ReadingForm::changed);
    addRow(m_asRead);
    setRowVisible(m_asRead, options.asRead);

    const QStringList stackedFiles = toQStrings(options.appended) + toQStrings(options.beside);
    m_keepsStacked = new QCheckBox(tr("With the %1").arg(toQString(counted(stackedFiles.size(), "added table"))));
    m_keepsStacked->setChecked(true);
    m_keepsStacked->setToolTip(plainToolTip(stackedFiles.join('\n')));
    connect(m_keepsStacked, &QCheckBox::toggled, this, &ReadingForm::changed);
    addRow(m_keepsStacked);
    setRowVisible(m_keepsStacked, !stackedFiles.isEmpty());
}

void ReadingForm::chooseLabels()
{
    const QString path = QFileDialog::getOpenFileName(m_labels->window(), tr("Label File"));
    if (path.isEmpty())
        return;
    m_labelsPath = toPath(path);
    emit changed();
}

ReadingOptions ReadingForm::options() const
{
    std::vector<std::string> missingValues;
    for (const QString& value : m_missingValues->text().split(',')) {
        if (!value.trimmed().isEmpty())
            missingValues.push_back(value.trimmed().toStdString());
    }
    return {.separator = chosenIn<char>(m_separator),
            .decimal = chosenIn<char>(m_decimal),
            .encoding = chosenIn<std::string>(m_encoding),
            .headerLine = m_headerLine->value() < 0 ? std::nullopt : std::optional(m_headerLine->value()),
            .dateOrder = chosenIn<DateOrder>(m_dateOrder),
            .sheet = chosenIn<std::string>(m_sheet),
            .labels = m_labelsPath,
            .shortTimes = chosenIn<ShortTimes>(m_shortTimes),
            .missingValues = missingValues,
            .asRead = m_asRead->isChecked(),
            .appended = m_keepsStacked->isChecked() ? m_stacked.appended : std::vector<std::string>(),
            .beside = m_keepsStacked->isChecked() ? m_stacked.beside : std::vector<std::string>()};
}

void ReadingForm::showDetected(const Reading& reading)
{
    for (const QString& sheet : toQStrings(reading.sheets)) {
        if (m_sheet->findData(sheet) < 0)
            m_sheet->addItem(sheet, sheet);
    }
    const bool isWorkbook = !reading.sheets.empty();
    setRowVisible(m_sheet, isWorkbook);
    const bool hasImages = reading.table.image.pixels() > 0;
    for (QWidget* field : {m_separator, m_encoding})
        setRowVisible(field, !isWorkbook && !hasImages);
    for (QWidget* field : std::initializer_list<QWidget*>{m_decimal, m_headerLine, m_missingValues})
        setRowVisible(field, !hasImages);
    setRowVisible(m_labels, hasImages);
    const auto& columns = reading.table.columns;
    const auto shortTimes =
        std::ranges::find_if(columns, [](const Column& column) { return column.notation.shortTimes.has_value(); });
    setRowVisible(m_shortTimes, shortTimes != columns.end() || m_shortTimes->currentIndex() > 0);
    setRowVisible(m_dateOrder,
                  m_dateOrder->currentIndex() > 0 || std::ranges::any_of(columns, [](const Column& column) {
                      return column.notation.dateOrder.has_value();
                  }));
    setRowVisible(m_asRead, !reading.table.doubts.empty() || m_asRead->isChecked());
    if (reading.used.labels)
        m_labels->setText(plainMenuText(QFileInfo(*reading.used.labels).fileName()));

    const auto show = [](QComboBox* list, const QVariant& used) {
        const int index = list->findData(used);
        const QString name = index > 0 ? list->itemText(index) : used.toString();
        list->setItemText(0, list->currentIndex() > 0 || name.isEmpty() ? tr("Detect") : tr("%1 (detected)").arg(name));
    };
    const ReadingOptions& used = reading.used;
    show(m_sheet, choiceData(used.sheet));
    show(m_separator, choiceData(used.separator));
    show(m_decimal, choiceData(used.decimal));
    show(m_dateOrder, choiceData(used.dateOrder));
    show(m_shortTimes, choiceData(shortTimes == columns.end() ? std::nullopt : shortTimes->notation.shortTimes));
    show(m_encoding, choiceData(used.encoding));
    const QString line = used.headerLine > 0 ? QString::number(*used.headerLine) : tr("None");
    m_headerLine->setSpecialValueText(m_headerLine->value() < 0 ? tr("%1 (detected)").arg(line) : tr("Detect"));
}

QComboBox* ReadingForm::addList(const char* setting, const QList<std::pair<QString, QVariant>>& choices,
                                const QVariant& chosen)
{
    auto* list = new QComboBox;
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMinimumContentsLength(14);
    list->addItem(tr("Detect"));
    for (const auto& [text, value] : choices)
        list->addItem(text, value);
    if (chosen.isValid() && list->findData(chosen) < 0)
        list->addItem(chosen.toString(), chosen);
    list->setCurrentIndex(chosen.isValid() ? list->findData(chosen) : 0);
    connect(list, &QComboBox::activated, this, &ReadingForm::changed);
    addRow(settingLabel(setting, list), list);
    return list;
}

} // namespace lehr
