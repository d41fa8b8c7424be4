#include "ui/export/export_dialog.h"

#include "core/export/chip/chip_cost.h"
#include "core/io/arduino_zip.h"
#include "core/model/intervals.h"
#include "ui/common/advice.h"
#include "ui/common/card.h"
#include "ui/common/figure.h"
#include "ui/common/save_file.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/export/chip_list.h"
#include "ui/export/interval_list.h"
#include "ui/help/manual_window.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>

namespace lehr {
namespace {

constexpr std::size_t longestExportPreview = 200'000;

/// The title and the purpose of each format, in the order of the enumerators, and then of Lehr's own.
QList<std::pair<QString, QString>> exportFormatTexts()
{
    return {
        {ExportDialog::tr("C header"),
         ExportDialog::tr("For firmware or any C or C++ program. It needs only math.h, and no heap.")},
        {ExportDialog::tr("Integer C header"),
         ExportDialog::tr("For a microcontroller without floating point, where it is far smaller and faster.")},
        {ExportDialog::tr("OpenCL function"), ExportDialog::tr("To paste before a kernel.")},
        {ExportDialog::tr("GLSL function"), ExportDialog::tr("To paste into a shader.")},
        {ExportDialog::tr("Python module"),
         ExportDialog::tr("It needs no package, and takes a NumPy array of rows as well as a list.")},
        {ExportDialog::tr("ONNX model"),
         ExportDialog::tr("For ONNX Runtime and other engines. The file is binary: this is its description.")},
        {ExportDialog::tr("Formula"),
         ExportDialog::tr("Equations to read and, if the network is small, a formula for one spreadsheet cell.")},
        {ExportDialog::tr("Spreadsheet"),
         ExportDialog::tr("A CSV file of formulas, a column for each neuron. Type the inputs and fill down.")},
        {ExportDialog::tr("JSON"), ExportDialog::tr("The topology, scaling and weights, for your own code.")},
        {ExportDialog::tr("Web page"),
         ExportDialog::tr("One offline page with sliders, curves and the interval, for someone who has no Lehr. It "
                          "holds no rows. This is its description.")},
        {ExportDialog::tr("Excel workbook"),
         ExportDialog::tr(
             "Type the inputs, and read the outputs. It has only formulas, and no macros. This is its description.")},
        {ExportDialog::tr("MATLAB function"),
         ExportDialog::tr("For MATLAB or Octave, without any toolbox. It takes a matrix of rows.")},
        {ExportDialog::tr("Lehr model"), ExportDialog::tr("A .lehr file of this model alone, without the table's "
                                                          "rows or the other runs. This is its description.")}};
}

} // namespace

ExportDialog::ExportDialog(std::shared_ptr<const Run> run, DatasetSource dataset, QString directory, QWidget* parent)
    : QDialog(parent)
    , m_run(std::move(run))
    , m_dataset(std::move(dataset))
    , m_directory(std::move(directory))
    , m_format(new QComboBox)
    , m_name(new QLineEdit(toQString(ExportOptions().name)))
    , m_clamp(new QCheckBox(tr("Hold inputs to their trained ranges")))
    , m_selfTest(new QCheckBox(tr("Include a self-test")))
    , m_interval(createIntervalList(m_run->model))
    , m_chip(createChipList())
    , m_purpose(new Label({}, Tone::Muted))
    , m_bytes(new Figure(Tone::Text, tr("The weights, biases and scales, without the code.")))
    , m_multiplyAdds(new Figure(Tone::Text, tr("For one row, without the activations.")))
    , m_flash(
          new Figure(Tone::Text, tr("The bytes that the model adds to a program, with its code and the library's.")))
    , m_ram(new Figure(Tone::Text, tr("The bytes that a call needs.")))
    , m_cycles(new Figure(Tone::Text, tr("For one call with usual inputs.")))
    , m_estimate(new Label({}, Tone::Muted))
    , m_notes(new Label)
    , m_status(new Label({}, Tone::Good))
    , m_preview(new QPlainTextEdit)
{
    setWindowTitle(tr("Export Model"));
    setHelpTopic(this, "exports.md");
    resize(QSize(1160, 660).boundedTo(screen()->availableSize() - QSize(40, 60)));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_copyButton = buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole);
    m_arduinoButton = buttons->addButton(tr("Save Arduino Library…"), QDialogButtonBox::ActionRole);
    m_arduinoButton->setToolTip(
        tr("The header with an example sketch, for Sketch ▸ Include Library ▸ Add .ZIP Library."));
    m_saveButton = buttons->addButton(tr("Save File…"), QDialogButtonBox::AcceptRole);
    m_saveButton->setDefault(true);
    setPrimary(m_saveButton);
    connect(m_copyButton, &QPushButton::clicked, this, &ExportDialog::copy);
    connect(m_arduinoButton, &QPushButton::clicked, this, &ExportDialog::saveArduinoLibrary);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_status->setObjectName("export status");

    auto* footer = new QHBoxLayout;
    footer->addWidget(m_status, 1);
    footer->addWidget(buttons);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(cardGap);
    grid->addWidget(createOptionsCard(), 0, 0);
    grid->addWidget(createPreviewCard(), 0, 1);
    grid->addLayout(footer, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);

    connect(&m_task, &BackgroundTask::failed, this, &ExportDialog::showFailure);
    showSizes();
    refresh();
}

QWidget* ExportDialog::createOptionsCard()
{
    for (const auto& [title, purpose] : exportFormatTexts())
        m_format->addItem(title, purpose);
    m_format->setMaxVisibleItems(m_format->count());
    m_format->setAccessibleName(tr("Export format"));
    m_format->setToolTip(tr("The language or file format to write the model in."));
    m_name->setAccessibleName(tr("Function name"));
    m_name->setToolTip(tr("What the function is called in the exported code."));
    m_clamp->setToolTip(tr("A network's answer beyond the ranges it was trained on can be far off."));
    m_selfTest->setToolTip(tr("A C function that checks a few known answers on the target itself."));
    for (Label* label : {m_purpose, m_notes, m_estimate})
        label->setWordWrap(true);
    m_flash->setObjectName("export flash");
    m_notes->setObjectName("export notes");
    m_bytes->setObjectName("export bytes");
    for (const QComboBox* list : {m_format, m_interval, m_chip})
        connect(list, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(m_name, &QLineEdit::textChanged, this, &ExportDialog::refresh);
    for (const QCheckBox* box : {m_clamp, m_selfTest})
        connect(box, &QCheckBox::toggled, this, &ExportDialog::refresh);

    auto* form = new QFormLayout;
    form->addRow(tr("&Format"), m_format);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Interval"), m_interval);
    form->addRow(tr("C&hip"), m_chip);
    form->addRow(m_clamp);
    form->addRow(m_selfTest);
    auto* sizes = new QHBoxLayout;
    for (Figure* figure : {m_bytes, m_multiplyAdds, m_flash, m_ram, m_cycles})
        sizes->addWidget(figure);

    auto* card = new Card(tr("Export"));
    card->setFixedWidth(fontMetrics().horizontalAdvance(m_clamp->text()) + 90);
    card->addToHeader(new Label(toQString(m_run->name), Tone::Muted));
    card->body()->addLayout(form);
    card->body()->addSpacing(cardGap);
    card->body()->addWidget(m_purpose);
    card->body()->addWidget(m_notes);
    card->body()->addStretch(1);
    card->body()->addLayout(sizes);
    card->body()->addWidget(m_estimate);
    return card;
}

QWidget* ExportDialog::createPreviewCard()
{
    m_preview->setAccessibleName(tr("Preview of the export"));
    m_preview->setToolTip(tr("What will be saved or copied."));
    m_preview->setReadOnly(true);
    m_preview->setFrameShape(QFrame::NoFrame);
    m_preview->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_preview->setTabChangesFocus(true);
    m_preview->setFont(codeFont(font(), 0.88));
    auto* card = new Card(tr("Preview"));
    card->body()->addWidget(m_preview, 1);
    return card;
}

bool ExportDialog::isLehrModel() const
{
    return m_format->currentIndex() == m_format->count() - 1;
}

ExportOptions ExportDialog::options() const
{
    if (isLehrModel())
        return {ExportFormat::Json};
    const auto format = static_cast<ExportFormat>(m_format->currentIndex());
    return {format,
            m_name->text().toStdString(),
            m_clamp->isChecked(),
            m_selfTest->isChecked() && isCHeader(format),
            canHoldInterval(format) ? chosenInterval(*m_interval) : std::nullopt,
            isCHeader(format) ? chosenChip(*m_chip) : std::nullopt};
}

void ExportDialog::refresh()
{
    if (options().format == ExportFormat::Html && !options().interval
        && m_run->model.encoding.task == Task::Regression) // A page always has one.
        m_interval->setCurrentIndex(std::max(m_interval->findData(usualProbability), 0));
    m_selfTest->setEnabled(isCHeader(options().format));
    m_chip->setEnabled(isCHeader(options().format));
    m_arduinoButton->setVisible(options().chip.has_value());
    m_interval->setEnabled(m_interval->count() > 1 && canHoldInterval(options().format));
    m_clamp->setEnabled(!isLehrModel());
    m_name->setEnabled(!isLehrModel());
    m_purpose->setText(m_format->currentData().toString());
    m_status->clear();
    for (QPushButton* button : {m_copyButton, m_arduinoButton, m_saveButton})
        button->setEnabled(false);
    m_task.start(
        [run = m_run, dataset = m_dataset, chosen = options()](const std::stop_token&) {
            const bool needsRows = dataset && chosen.format == ExportFormat::CInt;
            ExportContext context = contextOf(*run);
            context.dataset = needsRows ? dataset() : nullptr;
            return exportModel(run->model, chosen, context);
        },
        [this](Export exported) { showExport(std::move(exported)); });
}

void ExportDialog::showExport(Export exported)
{
    m_export = std::move(exported);
    const bool isText = !isBinary(options().format) && options().format != ExportFormat::Html && !isLehrModel();
    const std::string_view text = isText ? m_export.content : m_export.description;
    const int position = m_preview->verticalScrollBar()->value();
    m_preview->setPlainText(toQString(text.substr(0, longestExportPreview)));
    if (text.size() > longestExportPreview)
        m_preview->appendPlainText(tr("\n… The preview ends here. Copy and Save take all of it."));
    m_preview->verticalScrollBar()->setValue(position);

    showSizes();
    if (m_export.integers)
        m_purpose->setText(m_purpose->text() + "\n\n" + toQString(m_export.integers->sentences));
    m_notes->setMessage(inWindowTerms(m_export.warnings).join("\n\n"), Tone::Warm);
    m_copyButton->setEnabled(isText);
    m_arduinoButton->setEnabled(true);
    m_saveButton->setEnabled(true);
}

void ExportDialog::showSizes()
{
    const std::optional<ChipCost>& cost = m_export.cost;
    for (Figure* figure : {m_bytes, m_multiplyAdds})
        figure->setVisible(!cost && !m_export.content.empty());
    for (QWidget* widget : std::initializer_list<QWidget*>{m_flash, m_ram, m_cycles, m_estimate})
        widget->setVisible(cost.has_value());
    m_bytes->set(tr("Bytes of weights"), formatCount(m_export.weightBytes));
    m_multiplyAdds->set(tr("Multiply-adds"), formatCount(m_export.multiplyAdds));
    if (!cost)
        return;
    m_flash->set(tr("Flash, bytes"), formatCount(cost->flashBytes));
    m_ram->set(tr("RAM, bytes"), formatCount(cost->ramBytes));
    m_cycles->set(tr("Cycles"), formatCount(cost->cycles));
    m_estimate->setText(
        tr("All three are estimates. A call takes about %1.").arg(toQString(timeInWords(*options().chip, *cost))));
}

void ExportDialog::showFailure(const QString& message)
{
    m_export = {};
    showSizes();
    m_preview->clear();
    m_notes->setMessage(message, Tone::Bad);
}

void ExportDialog::copy()
{
    QGuiApplication::clipboard()->setText(toQString(m_export.content));
    m_status->setText(tr("Copied."));
}

void ExportDialog::saveLehrModel()
{
    const QString filePath =
        askSavePath(this, windowTitle(), {tr("Lehr model (*.lehr)")}, QDir(m_directory).filePath("model.lehr"));
    if (!filePath.isEmpty()
        && saveProjectAndTell(this, tr("The model was not saved."), modelAlone(*m_run),
                              {toPath(filePath), Destination::Relation::Unrelated}, SavedData::None))
        showSaved(filePath);
}

void ExportDialog::saveArduinoLibrary()
{
    try {
        const std::string library = arduinoZip(m_export, options().name);
        const QString filePath = askSavePath(this, windowTitle(), {tr("Arduino library (*.zip)")},
                                             QDir(m_directory).filePath(m_name->text() + ".zip"));
        if (!filePath.isEmpty() && saveBytes(this, filePath, library))
            showSaved(filePath);
    } catch (const InputError& error) {
        m_notes->setMessage(toQString(error.what()), Tone::Bad);
    }
}

void ExportDialog::save()
{
    if (isLehrModel())
        return saveLehrModel();
    const QString suffix = toQString(fileSuffix(options().format));
    const QString filePath =
        askSavePath(this, windowTitle(), {QString("%1 (*.%2)").arg(m_format->currentText(), suffix)},
                    QDir(m_directory).filePath(m_name->text() + '.' + suffix));
    if (!filePath.isEmpty() && saveBytes(this, filePath, m_export.content))
        showSaved(filePath);
}

void ExportDialog::showSaved(const QString& filePath)
{
    m_directory = QFileInfo(filePath).absolutePath();
    m_status->setText(tr("Saved %1").arg(QDir::toNativeSeparators(filePath)));
}

} // namespace lehr
