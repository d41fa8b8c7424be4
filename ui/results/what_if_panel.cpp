#include "ui/results/what_if_panel.h"

#include "core/data/column_units.h"
#include "core/insight/answers.h"
#include "core/io/table/cell.h"
#include "ui/common/figure.h"
#include "ui/common/link_button.h"
#include "ui/common/text.h"
#include "ui/document/wording.h"
#include "ui/results/contour_panel.h"
#include "ui/results/response_plot.h"
#include "ui/results/scenario_list.h"
#include "ui/results/what_if_figure.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QSlider>

#include <QMenu>
#include <algorithm>
#include <cmath>

namespace lehr {
namespace {

constexpr int whatIfSliderSteps = 260;
constexpr int responseSteps = 79;
constexpr int mostWhatIfInputs = 40;
constexpr int mostWhatIfTargets = 9;

} // namespace

WhatIfPanel::WhatIfPanel(Document& document, QWidget* parent)
    : Card(tr("What if"), parent)
    , m_document(document)
    , m_predictions(new QGridLayout)
    , m_ground(new Label)
    , m_scroller(new QScrollArea)
    , m_side(new QWidget)
    , m_contour(new ContourPanel)
    , m_scenarios(new ScenarioList(document))
    , m_key(new Label({}, Tone::Muted))
{
    createHeader();
    m_ground->setWordWrap(true);
    m_ground->setObjectName("whatIfGround");
    m_ground->setFont(scaledFont(font(), 0.92));
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroller->setWidgetResizable(true);
    connect(m_contour, &ContourPanel::rowChosen, this, &WhatIfPanel::showRow);
    connect(m_scenarios, &ScenarioList::rowChosen, this, &WhatIfPanel::showRow);
    connect(m_scenarios, &ScenarioList::refreshed, this, &WhatIfPanel::arrange);

    auto* curves = new QVBoxLayout;
    curves->addLayout(m_predictions);
    curves->addWidget(m_ground);
    curves->addWidget(m_scroller, 1);
    auto* side = new QVBoxLayout(m_side);
    side->setContentsMargins({});
    side->addWidget(m_contour, 4);
    side->addWidget(m_scenarios, 1);
    auto* parts = new QHBoxLayout;
    parts->setSpacing(2 * cardGap);
    parts->addLayout(curves, 64);
    parts->addWidget(m_side, 36);
    body()->addLayout(parts, 1);
    body()->addLayout(createFooter());
    explore(nullptr, 0, {});
}

void WhatIfPanel::createHeader()
{
    auto* scenarios = new LinkButton(tr("Scenarios"));
    scenarios->setToolTip(tr("Save these inputs under a name, or go back to saved ones or to a typical row."));
    scenarios->setMenu(new QMenu(scenarios));
    connect(scenarios->menu(), &QMenu::aboutToShow, this,
            [this, scenarios] { m_scenarios->fillMenu(*scenarios->menu(), m_row); });
    auto* enlarge = new LinkButton(tr("Enlarge"));
    enlarge->setToolTip(tr("Switches between all results and a whole page of curves, with a contour plot."));
    connect(enlarge, &QPushButton::clicked, this, [this, enlarge] {
        m_isLarge = !m_isLarge;
        enlarge->setText(m_isLarge ? tr("Back to all results") : tr("Enlarge"));
        emit enlarged(m_isLarge);
        arrange();
    });
    addToHeader(scenarios);
    addToHeader(enlarge);
}

QLayout* WhatIfPanel::createFooter()
{
    auto* search = new QPushButton(tr("Find the Best Inputs…"));
    m_search = search;
    search->setToolTip(
        plainToolTip(tr("Search for the inputs that give the best prediction, or for the experiments to make next.")));
    connect(search, &QPushButton::clicked, this, &WhatIfPanel::searchRequested);
    auto* figure = new QPushButton(tr("Figure…"));
    figure->setToolTip(tr("Export the curves, and the contour plot if it is in sight, as PNG, SVG or PDF."));
    connect(figure, &QPushButton::clicked, this, &WhatIfPanel::exportFigure);
    m_key->setFont(scaledFont(font(), 0.88));
    m_key->setWordWrap(true);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(search);
    buttons->addWidget(figure);
    buttons->addStretch(1);
    auto* footer = new QVBoxLayout;
    footer->addWidget(m_key);
    footer->addLayout(buttons);
    return footer;
}

void WhatIfPanel::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void WhatIfPanel::arrange()
{
    m_contour->setVisible(m_isLarge && m_contour->hasTwoNumbers());
    m_scenarios->setVisible(m_isLarge && !m_scenarios->table().rows.isEmpty());
    m_side->setVisible(!m_contour->isHidden() || !m_scenarios->isHidden());
    const int room = m_side->isHidden() ? width() : width() * 64 / 100;
    const int count = static_cast<int>(m_controls.size());
    const int most = std::max(room / (17 * fontMetrics().height()), 1);
    const int columns = std::min(most, count == 4 && most == 3 ? 2 : std::max(count, 1));
    for (int place = 0; place < count; ++place) {
        m_grid->addWidget(m_controls[place].frame, place / columns, place % columns);
        m_grid->setColumnStretch(place, place < columns ? 1 : 0);
    }
}

void WhatIfPanel::exportFigure()
{
    const std::shared_ptr<const Run> run = m_document.currentRun();
    if (!run || m_controls.empty() || !m_controls.front().plot->response().explorer)
        return;
    std::vector<ResponsePlot::Response> responses(m_controls.size());
    std::ranges::transform(m_controls, responses.begin(),
                           [](const Control& control) { return control.plot->response(); });
    const QString prediction = tr("Predicted: %1. %2").arg(m_figures.front()->value(), m_ground->text().simplified());
    exportWhatIfFigure(window(), *run, prediction, responses,
                       m_contour->isVisible() ? m_contour->plot().contour() : ContourPlot::Contour());
}

void WhatIfPanel::explore(std::shared_ptr<const WhatIfExplorer> explorer, int target,
                          const std::vector<std::size_t>& inputs, std::vector<InputValues> rows)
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
    m_grid = new QGridLayout(content);
    m_grid->setContentsMargins(0, 0, 4, 0);
    m_grid->setVerticalSpacing(cardGap);
    m_grid->setHorizontalSpacing(3 * cardGap);
    const std::vector shown(inputs.begin(),
                            inputs.begin() + std::min<std::ptrdiff_t>(std::ssize(inputs), mostWhatIfInputs));
    for (const std::size_t input : shown)
        addControl(input);
    m_key->setText(tr("Shaded stretches are unlike any training row.")
                   + (shown.size() < inputs.size() ? tr(" These are the %1 inputs that matter most.").arg(shown.size())
                                                   : QString()));
    m_contour->explore(m_explorer, target, shown, std::move(rows));
    m_scenarios->explore(m_explorer, target);
    m_scroller->setWidget(content);
    content->setBackgroundRole(QPalette::Base);
    if (m_explorer) {
        showValues();
        ask();
    }
}

void WhatIfPanel::addControl(std::size_t input)
{
    const Control control{input, new QLineEdit, new QSlider(Qt::Horizontal), new ResponsePlot, new QWidget};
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
    heading->addWidget(new Label(toQString(nameWithUnit(feature(input)))), 1);
    heading->addWidget(control.field);
    auto* underneath = new QHBoxLayout;
    underneath->addWidget(control.slider);
    connect(control.plot, &ResponsePlot::marginsChanged, underneath, [underneath](int left, int right) {
        constexpr int handleRadius = 7;
        underneath->setContentsMargins(std::max(left - handleRadius, 0), 0, std::max(right - handleRadius, 0), 0);
    });
    auto* layout = new QVBoxLayout(control.frame);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(control.plot, 1);
    layout->addLayout(underneath);
    layout->addStretch();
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
    m_contour->showRow(m_row);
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
        figure->set(toQString(nameWithUnit(target)), text);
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

    // One scale for all, so that a steeper curve is a stronger input. Guesses may run off it.
    Range grounded;
    Range all;
    for (const WhatIf& answer : answers) {
        for (std::size_t row = 0; row < answer.rows.size(); ++row) {
            const double predicted = answer.predictions.row(row)[m_target];
            const bool isGrounded = answer.grounds[row] < WhatIf::Ground::FarFromRows;
            all.include(predicted);
            grounded.include(isGrounded ? predicted : notMeasured);
            if (isGrounded && answer.predictions.ends) {
                grounded.include(answer.predictions.endsOf(row, m_target).first);
                grounded.include(answer.predictions.endsOf(row, m_target).second);
            }
        }
    }
    const bool isPresentGrounded = answers.back().grounds[0] < WhatIf::Ground::FarFromRows;
    const Range heights = target.isCategory() ? Range{0, 1} : isPresentGrounded && grounded.span() > 0 ? grounded : all;
    for (auto answer = answers.begin(); const Control& control : m_controls) {
        control.plot->setResponse(
            {m_explorer, std::move(*answer++), control.input, m_target, heights, m_row[control.input]});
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
