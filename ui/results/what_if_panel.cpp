#include "ui/results/what_if_panel.h"

#include "core/insight/answers.h"
#include "core/io/table/cell.h"
#include "ui/common/figure.h"
#include "ui/common/link_button.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"
#include "ui/results/response_plot.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QSlider>

#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr int whatIfSliderSteps = 260;
constexpr int responseSteps = 79;
constexpr std::size_t mostWhatIfInputs = 40;

} // namespace

WhatIfPanel::WhatIfPanel(QWidget* parent)
    : Card(tr("What if"), parent)
    , m_prediction(new Figure(Tone::Accent, tr("What the network says of a row with the values below.")))
    , m_ground(new Label)
    , m_scroller(new QScrollArea)
{
    auto* reset = new LinkButton(tr("Typical row"));
    reset->setToolTip(tr("Go back to the training row that is nearest the middle of them all."));
    connect(reset, &QPushButton::clicked, this, [this] {
        for (std::size_t input = 0; input < m_row.size(); ++input)
            setValue(input, m_explorer->typicalRow()[input]);
    });
    addToHeader(reset);
    m_prediction->setAccessibleName(tr("What-if prediction"));
    m_ground->setObjectName("whatIfGround");
    m_ground->setFont(scaledFont(font(), 0.92));
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroller->setWidgetResizable(true);
    auto* key = new Label(tr("Orange: beyond the trained range. Grey: far from every training row."), Tone::Muted);
    key->setFont(scaledFont(font(), 0.88));
    key->setWordWrap(true);
    body()->addWidget(m_prediction);
    body()->addWidget(m_ground);
    body()->addWidget(m_scroller, 1);
    body()->addWidget(key);
    explore(nullptr, 0, {});
}

void WhatIfPanel::explore(std::shared_ptr<const WhatIfExplorer> explorer, int target,
                          const std::vector<std::size_t>& inputs)
{
    m_asking.cancel();
    m_controls.clear();
    m_explorer = std::move(explorer);
    m_target = target;
    m_row = m_explorer ? m_explorer->typicalRow() : InputValues();
    m_prediction->set({}, {});
    m_ground->clear();

    auto* content = new QWidget;
    auto* list = new QVBoxLayout(content);
    list->setContentsMargins(0, 0, 4, 0);
    for (const std::size_t input : std::span(inputs).first(std::min(inputs.size(), mostWhatIfInputs)))
        list->addLayout(createControl(input), 100);
    if (inputs.size() > mostWhatIfInputs)
        list->addWidget(new Label(tr("These are the %1 inputs that matter most.").arg(mostWhatIfInputs), Tone::Muted));
    list->addStretch(1);
    m_scroller->setWidget(content);
    content->setBackgroundRole(QPalette::Base);
    if (m_explorer) {
        showValues();
        ask();
    }
}

QLayout* WhatIfPanel::createControl(std::size_t input)
{
    const Control control{input, new QLineEdit, new QSlider(Qt::Horizontal), new ResponsePlot};
    const QString name = toQString(feature(input).name);
    const bool isCategory = feature(input).isCategory();
    control.field->setAccessibleName(tr("Value of %1").arg(name));
    control.field->setAlignment(Qt::AlignRight);
    control.field->setFixedWidth(fontMetrics().horizontalAdvance('0')
                                 * (isCategory || feature(input).isTime ? 18 : 11));
    control.field->setReadOnly(isCategory);
    control.field->setFrame(!isCategory);
    control.field->setFocusPolicy(isCategory ? Qt::NoFocus : Qt::StrongFocus);
    control.slider->setAccessibleName(name);
    control.slider->setRange(0, isCategory ? feature(input).levelCount() - 1 : whatIfSliderSteps);
    control.slider->setPageStep(isCategory ? 1 : whatIfSliderSteps / 13);
    control.plot->setAccessibleName(tr("Response to %1").arg(name));
    connect(control.slider, &QSlider::valueChanged, this, [this, input, isCategory](int step) {
        setValue(input, isCategory ? step : m_explorer->valueAlong(input, 1.0 * step / whatIfSliderSteps));
    });
    connect(control.field, &QLineEdit::editingFinished, this, [this, control] {
        const Cell typed = parseCell(control.field->text().trimmed().toStdString(), '.');
        if (control.field->isModified() && typed.isValue() && typed.kind < CellKind::Date
            && std::isfinite(feature(control.input).toAxis(typed.value)))
            setValue(control.input, typed.value);
        showValues();
    });
    m_controls.push_back(control);

    auto* heading = new QHBoxLayout;
    heading->addWidget(new Label(name), 1);
    heading->addWidget(control.field);
    auto* layout = new QVBoxLayout;
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(control.plot, 1);
    layout->addWidget(control.slider);
    return layout;
}

void WhatIfPanel::setValue(std::size_t input, double value)
{
    if (std::exchange(m_row[input], value) == value)
        return;
    showValues();
    ask();
}

void WhatIfPanel::showValues()
{
    for (const Control& control : m_controls) {
        const QSignalBlocker quiet(control.slider);
        control.slider->setValue(qRound(std::clamp(shareOf(control.input), 0.0, 1.0) * control.slider->maximum()));
        control.field->setText(formatValue(feature(control.input), m_row[control.input]));
        control.field->setCursorPosition(0);
    }
}

void WhatIfPanel::ask()
{
    m_isStale = m_asking.isBusy(); // A drag would otherwise supersede every answer before it came.
    if (m_isStale)
        return;
    std::vector<std::size_t> inputs;
    inputs.reserve(m_controls.size());
    for (const Control& control : m_controls)
        inputs.push_back(control.input);
    m_asking.start(
        [explorer = m_explorer, row = m_row, inputs](const std::stop_token& stop) {
            std::vector<WhatIf> answers;
            for (auto input = inputs.begin(); input != inputs.end() && !stop.stop_requested(); ++input)
                answers.push_back(explorer->sweep(row, *input, responseSteps));
            answers.push_back(explorer->ask({row}));
            return answers;
        },
        [this](std::vector<WhatIf> answers) {
            showAnswers(std::move(answers));
            if (m_isStale)
                ask();
        });
}

void WhatIfPanel::showAnswers(std::vector<WhatIf> answers)
{
    const Encoding& encoding = m_explorer->model().encoding;
    const Feature& target = encoding.targets[m_target];
    const WhatIf& present = answers.back();
    const double predicted = predictedValue(present.predictions, 0, encoding.task, m_target);
    QString text = formatValue(target, predicted);
    if (target.isCategory() && std::isfinite(predicted))
        text = joinDetails({formatPercent(std::ranges::max(present.predictions.row(0))), text});
    m_prediction->set(toQString(target.name), text);
    if (present.grounds[0] == WhatIf::Ground::Trained)
        m_ground->setMessage(tr("There are training rows like this one."), Tone::Good);
    else if (present.grounds[0] == WhatIf::Ground::FarFromRows)
        m_ground->setMessage(tr("Far from every training row: this is a guess."), Tone::Warm);
    else
        m_ground->setMessage(tr("Beyond the trained range: this is a guess."), Tone::Warm);

    // One scale for all, so that a steeper curve is a stronger input.
    Range heights = target.isCategory() ? Range{0, 1} : Range{};
    for (const WhatIf& answer : answers) {
        for (std::size_t row = 0; row < answer.rows.size(); ++row)
            heights.include(answer.predictions.row(row)[m_target]);
    }
    for (auto answer = answers.begin(); const Control& control : m_controls) {
        control.plot->setResponse({std::move(*answer++), control.input, feature(control.input), target, m_target,
                                   heights, shareOf(control.input)});
    }
}

const Feature& WhatIfPanel::feature(std::size_t input) const
{
    return m_explorer->model().encoding.inputs[input];
}

double WhatIfPanel::shareOf(std::size_t input) const
{
    return feature(input).isCategory() ? m_row[input] / std::max(feature(input).levelCount() - 1, 1)
                                       : m_explorer->shareAlong(input, m_row[input]);
}

} // namespace lehr
