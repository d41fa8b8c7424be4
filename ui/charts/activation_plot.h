#pragma once

#include "core/expr/expression.h"

#include <QWidget>

#include <optional>

namespace lehr {

/// A function and, dashed, its slope.
class ActivationPlot : public QWidget {
    Q_OBJECT
public:
    explicit ActivationPlot(QWidget* parent = nullptr);

    /// Without one, the last function stays, greyed: the user is usually halfway through typing the next.
    void setFunction(const std::optional<Expression>& function);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Expression m_function;
    bool m_isCurrent = false;
};

} // namespace lehr
