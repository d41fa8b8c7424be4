#pragma once

#include "ui/common/theme.h"

#include <QLabel>

namespace lehr {

/// Plain text in a theme colour. Unless it wraps, text that does not fit is elided and shown whole as a tooltip.
class Label : public QLabel {
    Q_OBJECT
public:
    explicit Label(const QString& text = {}, Tone tone = Tone::Text, QWidget* parent = nullptr);

    void setTone(Tone tone);
    void setMessage(const QString& text, Tone tone);
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
};

/// The label to put beside a field. The field takes its name and its tooltip too.
[[nodiscard]] Label* fieldLabel(const QString& name, const QString& toolTip, QWidget* field);

} // namespace lehr
