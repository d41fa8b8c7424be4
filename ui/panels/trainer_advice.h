#pragma once

#include "ui/common/link_button.h"
#include "ui/document/document.h"

namespace lehr {

/// Shows while the network is too large for its trainer, and changes to Adam when pressed.
class TrainerAdvice : public LinkButton {
    Q_OBJECT
public:
    explicit TrainerAdvice(Document& document, QWidget* parent = nullptr);
};

} // namespace lehr
