#pragma once

#include "ui/common/card.h"

namespace lehr {

class Document;

/// The settings that most runs need, and the way to the others.
class TrainingPanel : public Card {
    Q_OBJECT
public:
    explicit TrainingPanel(Document& document, QWidget* parent = nullptr);
};

} // namespace lehr
