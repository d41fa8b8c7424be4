#include "ui/window/train_page.h"

#include "ui/canvas/network_canvas.h"
#include "ui/common/card.h"
#include "ui/common/card_splitter.h"
#include "ui/help/manual_window.h"
#include "ui/panels/activation_panel.h"
#include "ui/panels/data_panel.h"
#include "ui/panels/devices_panel.h"
#include "ui/panels/fit_panel.h"
#include "ui/panels/history_panel.h"
#include "ui/panels/network_panel.h"
#include "ui/panels/run_model.h"
#include "ui/panels/runs_panel.h"
#include "ui/panels/training_panel.h"
#include "ui/panels/verdict_panel.h"

#include <QBoxLayout>

namespace lehr {

TrainPage::TrainPage(Document& document, TrainingController& controller, QWidget* parent)
    : QWidget(parent)
{
    auto* network = new NetworkPanel(document, controller);
    auto* activation = new ActivationPanel(document);
    connect(network->canvas(), &NetworkCanvas::activationChosen, activation, &ActivationPanel::editLayer);
    connect(activation, &ActivationPanel::layerChosen, network->canvas(), &NetworkCanvas::selectLayer);

    connect(&controller, &TrainingController::shownRunChanged, activation,
            [&controller, activation] { activation->setModel(controller.shownModel()); });

    auto* history = new HistoryPanel(document, controller);
    auto* runs = new RunsPanel(document, controller);
    connect(&runs->model(), &RunModel::overlaysChanged, history,
            [history, runs] { history->chart()->setOverlays(runs->model().overlays()); });

    auto* verdict = new VerdictPanel(document, controller);
    auto* fit = new FitPanel(document, controller);
    connect(fit, &FitPanel::scoresChanged, verdict, &VerdictPanel::showScores);

    auto* table = new DataPanel(document);
    auto* training = new TrainingPanel(document);
    auto* devices = new DevicesPanel(document, controller);
    for (const auto& [panel, heading] :
         std::initializer_list<std::pair<QWidget*, const char*>>{{this, "the-training-page"},
                                                                 {verdict, "the-verdict"},
                                                                 {table, "data"},
                                                                 {activation, "activation"},
                                                                 {training, "training"},
                                                                 {network, "network"},
                                                                 {history, "energy-and-temperature"},
                                                                 {fit, "fit"},
                                                                 {devices, "devices"},
                                                                 {runs, "runs-and-projects"}})
        setHelpTopic(panel, QStringLiteral("guide.md#") + heading);

    QSplitter* left = cardSplitter("trainLeft", Qt::Vertical, {{table, 30}, {activation, 20}, {training, 0}});
    QSplitter* middle = cardSplitter("trainMiddle", Qt::Vertical, {{network, 28}, {history, 22}});
    QSplitter* right = cardSplitter("trainRight", Qt::Vertical, {{fit, 30}, {devices, 9}, {runs, 10}});
    auto* rest = new QWidget;
    auto* restLayout = new QVBoxLayout(rest);
    restLayout->setContentsMargins({});
    restLayout->setSpacing(cardGap);
    restLayout->addWidget(verdict);
    restLayout->addWidget(cardSplitter("trainRest", Qt::Horizontal, {{middle, 48}, {right, 30}}), 1);
    fillPage(this, cardSplitter("trainColumns", Qt::Horizontal, {{left, 22}, {rest, 78}}));
}

} // namespace lehr
