#pragma once

#include "ui/common/label.h"

namespace lehr {

/// A large number under a small caption. A muted one, being only for comparison, is smaller.
class Figure : public QWidget {
    Q_OBJECT
public:
    Figure(Tone tone, const QString& toolTip, QWidget* parent = nullptr);

    void set(const QString& caption, const QString& value);
    [[nodiscard]] QString value() const { return m_value->text(); }

private:
    Label* m_caption;
    Label* m_value;
};

} // namespace lehr
