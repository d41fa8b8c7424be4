#pragma once

#include "ui/common/theme.h"

#include <QPushButton>

namespace lehr {

/// A button that is only its text, with a chevron if it has a menu.
class LinkButton : public QPushButton {
    Q_OBJECT
public:
    explicit LinkButton(const QString& text, Tone tone = Tone::Accent, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int chevronWidth() const { return menu() ? 13 : 0; }

    Tone m_tone;
};

} // namespace lehr
