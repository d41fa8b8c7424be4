#pragma once

#include <QWidget>

namespace lehr {

class Document;
class NetworkCanvas;
class TrainingController;

/// Everything that a run needs, on one screen.
class TrainPage : public QWidget {
    Q_OBJECT
public:
    TrainPage(Document& document, TrainingController& controller, QWidget* parent = nullptr);

private:
    static QWidget* createNetworkCard(NetworkCanvas* canvas, TrainingController& controller);
    static QWidget* createHistoryCard(Document& document, TrainingController& controller);
};

} // namespace lehr
