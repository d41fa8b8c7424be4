#include "ui/window/train_page.h"

#include "ui/canvas/network_canvas.h"
#include "ui/common/card_splitter.h"
#include "ui/panels/activation_panel.h"
#include "ui/panels/data_panel.h"
#include "ui/panels/devices_panel.h"
#include "ui/panels/fit_panel.h"
#include "ui/panels/history_panel.h"
#include "ui/panels/network_panel.h"
#include "ui/panels/run_model.h"
#include "ui/panels/runs_panel.h"
#include "ui/panels/training_panel.h"

namespace lehr {

TrainPage::TrainPage(Document& document, TrainingController& controller, QWidget* parent)
    : QWidget(parent)
{
    auto* network = new NetworkPanel(document, controller);
    auto* activation = new ActivationPanel(document);
    connect(network->canvas(), &NetworkCanvas::selectionChanged, activation, &ActivationPanel::setLayer);
    connect(activation, &ActivationPanel::layerChosen, network->canvas(), &NetworkCanvas::selectLayer);

    auto* history = new HistoryPanel(document, controller);
    auto* runs = new RunsPanel(document, controller);
    connect(&runs->model(), &RunModel::overlaysChanged, history,
            [history, runs] { history->chart()->setOverlays(runs->model().overlays()); });

    QSplitter* left = cardSplitter("trainLeft", Qt::Vertical,
                                   {{new DataPanel(document), 30}, {activation, 20}, {new TrainingPanel(document), 0}});
    QSplitter* middle = cardSplitter("trainMiddle", Qt::Vertical, {{network, 28}, {history, 22}});
    QSplitter* right = cardSplitter(
        "trainRight", Qt::Vertical,
        {{new FitPanel(document, controller), 30}, {new DevicesPanel(document, controller), 9}, {runs, 10}});
    fillPage(this, cardSplitter("train", Qt::Horizontal, {{left, 22}, {middle, 48}, {right, 30}}));
}

} // namespace lehr
