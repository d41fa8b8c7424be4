#include "ui/panels/activation_panel.h"

#include "core/expr/analysis.h"
#include "core/expr/presets.h"
#include "ui/charts/activation_plot.h"
#include "ui/common/label.h"
#include "ui/common/link_button.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QBoxLayout>
#include <QInputMethodEvent>
#include <QLineEdit>
#include <QMenu>
#include <QTextCharFormat>

namespace lehr {

ActivationPanel::ActivationPanel(Document& document, QWidget* parent)
    : Card(tr("Activation"), parent)
    , m_edits(document)
    , m_scope(new LinkButton({}, Tone::Muted))
    , m_field(new QLineEdit)
    , m_plot(new ActivationPlot)
    , m_verdict(new Label)
{
    m_scope->setAccessibleName(tr("Layer whose activation is shown"));
    m_scope->setToolTip(tr("Choose whether the activation is for all hidden layers, or for one layer."));
    m_scope->setMenu(new QMenu(m_scope));
    connect(m_scope->menu(), &QMenu::aboutToShow, this, &ActivationPanel::fillScopeMenu);
    addToHeader(m_scope);

    m_field->setFont(codeFont(font(), 0.95));
    m_field->setAccessibleName(tr("Activation function"));
    m_field->setToolTip(plainToolTip(tr("The function that each neuron applies to the weighted sum of its inputs. Type "
                                        "any function of x, such as x / (1 + exp(-x)), or a preset's name. To have a "
                                        "constant trained too, add it as in x*sigmoid(b*x) learn b=1.")));
    connect(m_field, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_edits.setActivation(m_layer, text.toStdString(), Document::Step::Gesture);
    });
    connect(m_field, &QLineEdit::editingFinished, &document, &Document::endGesture);

    auto* presetButton = new LinkButton(tr("Presets"));
    presetButton->setMenu(new QMenu(presetButton));
    presetButton->setToolTip(tr("Choose a well-known activation."));
    m_plot->setToolTip(tr("The solid line is the activation, and the dashed line is its slope."));
    presetButton->setMinimumWidth(presetButton->sizeHint().width());
    for (const Preset& preset : presets()) {
        presetButton->menu()->addAction(toQString(preset.name), this, [this, preset] {
            m_edits.setActivation(m_layer, std::string(preset.expression));
        });
    }
    m_verdict->setFont(scaledFont(font(), 0.92));
    m_verdict->setWordWrap(true);
    m_verdict->setObjectName("verdict");
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_verdict, 1);
    footer->addWidget(presetButton, 0, Qt::AlignBottom);
    body()->addWidget(m_field);
    body()->addWidget(m_plot, 1);
    body()->addLayout(footer);

    connect(&document, &Document::replaced, this, [this] { m_layer = LayerEdits::allHiddenLayers; });
    connect(&document, &Document::settingsChanged, this, &ActivationPanel::refresh);
    refresh();
}

void ActivationPanel::editLayer(int layer)
{
    m_layer = layer;
    m_hiddenCount = m_edits.hiddenCount();
    refresh();
    m_field->setFocus();
    m_field->selectAll();
}

void ActivationPanel::setModel(std::shared_ptr<const Model> model)
{
    if (model && model->lead().topology.constants().size() == 0)
        model = nullptr;
    if (std::exchange(m_model, model) != model)
        refresh();
}

bool ActivationPanel::showLearned(const std::string& text)
{
    const std::size_t layer = std::max(m_layer, 0);
    const Topology* const topology = m_model ? &m_model->lead().topology : nullptr;
    if (!topology || layer >= topology->layers.size() || topology->layers[layer].activation.text() != text)
        return false;
    QStringList values;
    for (const LearnedValue& learned : learnedValues(*m_model)) {
        if (learned.layer == layer)
            values << QString("%1 = %2").arg(toQString(learned.name), formatNumber(learned.value, 3));
    }
    if (values.isEmpty())
        return false;
    m_plot->setFunction(topology->activationIn(m_model->lead().members.front().values, layer));
    m_verdict->setMessage(tr("Layer %1 learned %2").arg(layer + 1).arg(values.join(", ")), Tone::Good);
    return true;
}

void ActivationPanel::refresh()
{
    if (m_edits.hiddenCount() != m_hiddenCount) // That number may now be another layer's.
        m_layer = LayerEdits::allHiddenLayers;
    const bool isOutput = m_layer == m_edits.hiddenCount();
    const std::optional<std::string> text = m_edits.activation(m_layer);
    m_scope->setText(scopeName(m_layer));
    const bool isOpen = m_layer == LayerEdits::allHiddenLayers && m_edits.isActivationOpen();
    m_field->setPlaceholderText(isOpen     ? tr("automatic, or type f(x)")
                                : isOutput ? tr("none")
                                : text     ? tr("a function of x")
                                           : tr("differs by layer"));
    if (const QString shown = toQString(text.value_or("")); shown != m_field->text())
        m_field->setText(shown);

    markError(nullptr);
    if (isOpen) {
        m_plot->setFunction(Expression::parse(defaultActivation));
        m_verdict->setMessage(tr("Lehr tries tanh, swish, relu"), Tone::Muted);
    } else if (!text) {
        m_plot->setFunction(std::nullopt);
        m_verdict->setMessage(tr("Type here to set them all"), Tone::Muted);
    } else if (isOutput && text->empty()) {
        m_plot->setFunction(Expression());
        m_verdict->setMessage(tr("None, or softmax for classes"), Tone::Muted);
    } else {
        judge(*text);
    }
}

void ActivationPanel::judge(const std::string& text)
{
    try {
        const Expression function = Expression::parse(text);
        const ExpressionAnalysis analysis = analyse(function);
        if (showLearned(text))
            return;
        m_plot->setFunction(function);
        if (!analysis.domainWarning.empty())
            m_verdict->setMessage(toQString(analysis.domainWarning), Tone::Warm);
        else if (!analysis.hasSlope)
            m_verdict->setMessage(tr("Valid, but flat: it trains slowly"), Tone::Warm);
        else
            m_verdict->setMessage(analysis.isSmooth ? tr("Valid and smooth") : tr("Valid, with a corner or jump"),
                                  Tone::Good);
    } catch (const ExpressionError& error) {
        m_plot->setFunction(std::nullopt);
        m_verdict->setMessage(toQString(error.reason()), Tone::Bad);
        markError(&error);
    }
}

void ActivationPanel::markError(const ExpressionError* error)
{
    // An input-method event is the one way to format part of a QLineEdit. Its positions count from the cursor.
    QList<QInputMethodEvent::Attribute> marks;
    if (error) {
        const QByteArray bytes = m_field->text().toUtf8();
        const auto characters = [&](std::size_t count) {
            return static_cast<int>(QString::fromUtf8(bytes.left(static_cast<qsizetype>(count))).size());
        };
        const int start = std::min(characters(error->position()), static_cast<int>(m_field->text().size()) - 1);
        QTextCharFormat format;
        format.setForeground(theme().bad);
        format.setBackground(faded(theme().bad, 0.18));
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        marks.emplaceBack(QInputMethodEvent::TextFormat, start - m_field->cursorPosition(),
                          std::max(characters(error->position() + error->length()) - start, 1), format);
    }
    QInputMethodEvent event({}, marks);
    QCoreApplication::sendEvent(m_field, &event);
    setInvalid(m_field, error != nullptr);
    m_field->setAccessibleDescription(error ? toQString(error->what()) : QString());
}

void ActivationPanel::fillScopeMenu()
{
    QMenu* menu = m_scope->menu();
    menu->clear();
    for (int layer = LayerEdits::allHiddenLayers; layer <= m_edits.hiddenCount(); ++layer) {
        QAction* action = menu->addAction(scopeName(layer), this, [this, layer] {
            editLayer(layer);
            emit layerChosen(layer);
        });
        action->setCheckable(true);
        action->setChecked(layer == m_layer);
    }
}

QString ActivationPanel::scopeName(int layer) const
{
    if (layer == LayerEdits::allHiddenLayers)
        return tr("all hidden layers");
    return layer == m_edits.hiddenCount() ? tr("output layer") : tr("hidden layer %1 only").arg(layer + 1);
}

} // namespace lehr
