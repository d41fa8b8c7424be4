#include "ui/window/train_page.h"

#include "ui/canvas/network_canvas.h"
#include "ui/charts/history_chart.h"
#include "ui/charts/legend.h"
#include "ui/common/label.h"
#include "ui/common/text.h"
#include "ui/panels/activation_panel.h"
#include "ui/panels/data_panel.h"
#include "ui/panels/devices_panel.h"
#include "ui/panels/fit_panel.h"
#include "ui/panels/runs_panel.h"
#include "ui/panels/training_panel.h"

#include <QBoxLayout>

namespace lehr {
namespace {

/// Cards that share a column's height by their stretch factors. Their text has no say in its width.
QVBoxLayout* cardColumn(std::initializer_list<std::pair<QWidget*, int>> cards)
{
    auto* column = new QVBoxLayout;
    for (const auto& [card, stretch] : cards) {
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->setMinimumWidth(19 * card->fontMetrics().horizontalAdvance('M'));
        column->addWidget(card, stretch);
    }
    return column;
}

} // namespace

TrainPage::TrainPage(Document& document, TrainingController& controller, QWidget* parent)
    : QWidget(parent)
{
    auto* canvas = new NetworkCanvas(document);
    auto* activation = new ActivationPanel(document);
    connect(canvas, &NetworkCanvas::selectionChanged, activation, &ActivationPanel::setLayer);
    connect(activation, &ActivationPanel::layerChosen, canvas, &NetworkCanvas::selectLayer);

    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins(cardGap, cardGap, cardGap, 0);
    columns->setSpacing(cardGap);
    columns->addLayout(cardColumn({{new DataPanel(document), 3}, {activation, 2}, {new TrainingPanel(document), 0}}),
                       22);
    columns->addLayout(
        cardColumn({{createNetworkCard(canvas, controller), 14}, {createHistoryCard(document, controller), 11}}), 49);
    auto* results = cardColumn({{new FitPanel(document, controller), 14}});
    results->addLayout(
        cardColumn({{new DevicesPanel(document, controller), 1}, {new RunsPanel(document, controller), 1}}), 11);
    columns->addLayout(results, 29);
}

QWidget* TrainPage::createNetworkCard(NetworkCanvas* canvas, TrainingController& controller)
{
    auto* card = new Card(tr("Network"));
    auto* size = new Label({}, Tone::Muted);
    size->setObjectName("networkSize");
    card->addToHeader(size);
    card->body()->addWidget(canvas, 1);
    connect(canvas, &NetworkCanvas::sketchChanged, size, [canvas, size] {
        const std::size_t weights = canvas->sketch().weightCount();
        size->setVisible(weights > 0);
        size->setText(
            joinDetails({canvas->sketch().shape(" : "), tr("%1 weights").arg(formatCount(weights)),
                         tr("%1B as floats").arg(formatMetric(static_cast<double>(weights * sizeof(float))))}));
    });
    connect(&controller, &TrainingController::shownRunChanged, canvas,
            [canvas, &controller] { canvas->setModel(controller.shownModel()); });
    return card;
}

QWidget* TrainPage::createHistoryCard(Document& document, TrainingController& controller)
{
    auto* card = new Card(tr("Energy and temperature"));
    auto* chart = new HistoryChart;
    chart->setToolTip(tr("Energy is the loss being minimised. The band is the middle 80% of the population."));
    card->addToHeader(
        new Legend({{tr("best"), Tone::Accent}, {tr("validation"), Tone::Good}, {tr("temperature"), Tone::Warm}}));
    card->body()->addWidget(chart, 1);
    connect(&controller, &TrainingController::shownRunChanged, chart, [chart, &document, &controller] {
        if (const LiveRun* live = controller.live())
            chart->setHistory(live->history);
        else if (const auto run = document.currentRun())
            chart->setHistory(run->history);
        else
            chart->setHistory({});
    });
    return card;
}

} // namespace lehr
