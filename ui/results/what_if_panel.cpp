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
constexpr int mostWhatIfTargets = 9;

} // namespace

WhatIfPanel::WhatIfPanel(QWidget* parent)
    : Card(tr("What if"), parent)
    , m_predictions(new QGridLayout)
    , m_ground(new Label)
    , m_scroller(new QScrollArea)
{
    auto* reset = new LinkButton(tr("Typical row"));
    reset->setToolTip(tr("Go back to a row in the midst of the training rows."));
    connect(reset, &QPushButton::clicked, this,
            [this] { showRow(m_explorer ? m_explorer->typicalRow() : InputValues()); });
    auto* search = new QPushButton(tr("Find the Best Inputs…"));
    m_search = search;
    search->setToolTip(
        plainToolTip(tr("Search for the inputs that give the best prediction, or for the experiments to make next.")));
    connect(search, &QPushButton::clicked, this, &WhatIfPanel::searchRequested);
    addToHeader(reset);
    m_ground->setWordWrap(true);
    m_ground->setObjectName("whatIfGround");
    m_ground->setFont(scaledFont(font(), 0.92));
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroller->setWidgetResizable(true);
    auto* key = new Label(tr("Shaded stretches are unlike any training row."), Tone::Muted);
    key->setFont(scaledFont(font(), 0.88));
    key->setWordWrap(true);
    body()->addLayout(m_predictions);
    body()->addWidget(m_ground);
    body()->addWidget(m_scroller, 1);
    body()->addWidget(key);
    body()->addWidget(search);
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
    qDeleteAll(std::exchange(m_figures, {}));
    const int targets = m_explorer ? static_cast<int>(m_explorer->model().encoding.targets.size()) : 0;
    for (int index = 0; index < std::min(targets, mostWhatIfTargets); ++index) {
        Figure* figure = m_figures.emplace_back(new Figure(
            index == 0 ? Tone::Accent : Tone::Muted,
            tr("What the model predicts for a row with the values below. The curves show the first of these.")));
        figure->setAccessibleName(index == 0 ? tr("What-if prediction") : tr("What-if prediction %1").arg(index + 1));
        m_predictions->addWidget(figure, index / 3, index % 3);
    }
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
    control.slider->setToolTip(plainToolTip(tr("Changes %1, while the other inputs stay as they are.").arg(name)));
    control.field->setToolTip(control.slider->toolTip());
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

void WhatIfPanel::showRow(const InputValues& row)
{
    if (!m_explorer || row.size() != m_row.size())
        return;
    m_row = row;
    showValues();
    ask();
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
        control.field->setText(
            formatValue(feature(control.input), feature(control.input).rounded(m_row[control.input], 9)));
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

void WhatIfPanel::showPrediction(const WhatIf& present)
{
    const Encoding& encoding = m_explorer->model().encoding;
    for (int place = 0; Figure * figure : m_figures) { // The chosen target comes first.
        const int index = (m_target + place++) % static_cast<int>(encoding.targets.size());
        const Feature& target = encoding.targets[index];
        const double predicted = predictedValue(present.predictions, 0, encoding.task, index);
        QString text = formatValue(target, predicted);
        if (target.isCategory() && std::isfinite(predicted))
            text = joinDetails({formatPercent(std::ranges::max(present.predictions.row(0))), text});
        figure->set(toQString(target.name), text);
    }
    QString interval;
    if (present.predictions.ends) {
        const auto [low, high] = present.predictions.endsOf(0, m_target);
        interval = tr("90% likely between %1 and %2.")
                       .arg(formatValue(encoding.targets[m_target], low), formatValue(encoding.targets[m_target], high))
                   + '\n';
    }
    const QStringList grounds{tr("There are training rows like this one."),
                              tr("This lies between the few values that were measured, so it is an interpolation."),
                              tr("No training row is like this one, so this is a guess."),
                              tr("An input is beyond the trained range, so this is a guess.")};
    m_ground->setMessage((present.grounds[0] <= WhatIf::Ground::BetweenLevels ? interval : QString())
                             + grounds[static_cast<int>(present.grounds[0])],
                         present.grounds[0] == WhatIf::Ground::Trained ? Tone::Good : Tone::Warm);
}

void WhatIfPanel::showAnswers(std::vector<WhatIf> answers)
{
    const Feature& target = m_explorer->model().encoding.targets[m_target];
    showPrediction(answers.back());

    // One scale for all, so that a steeper curve is a stronger input.
    Range heights = target.isCategory() ? Range{0, 1} : Range{};
    for (const WhatIf& answer : answers) {
        for (std::size_t row = 0; row < answer.rows.size(); ++row)
            heights.include(answer.predictions.row(row)[m_target]);
    }
    if (const Predictions& present = answers.back().predictions; present.ends) {
        heights.include(present.endsOf(0, m_target).first);
        heights.include(present.endsOf(0, m_target).second);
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

void WhatIfPanel::setSearchable(bool isSearchable)
{
    m_search->setVisible(isSearchable);
}

} // namespace lehr
