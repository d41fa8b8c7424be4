#pragma once

#include <QWidget>

namespace lehr {

class Document;
class TrainingController;

/// Everything that a run needs, on one screen.
class TrainPage : public QWidget {
    Q_OBJECT
public:
    TrainPage(Document& document, TrainingController& controller, QWidget* parent = nullptr);
};

} // namespace lehr
