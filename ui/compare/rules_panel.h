#pragma once

#include "ui/common/card.h"
#include "ui/document/document.h"

namespace lehr {

/// What all entries have in common.
class RulesPanel : public Card {
    Q_OBJECT
public:
    explicit RulesPanel(Document& document, QWidget* parent = nullptr);
};

} // namespace lehr
