#pragma once

class QPainter;
class QRect;
class QStyleOption;
class QStyleOptionProgressBar;
class QWidget;

namespace lehr {

/// The parts that the application's style draws itself. `widget` may be null.
[[nodiscard]] bool isFilledButton(const QStyleOption& option, const QWidget* widget);
void drawButtonPanel(QPainter& painter, const QStyleOption& option, const QWidget* widget);
void drawField(QPainter& painter, const QStyleOption& option, const QWidget* widget);
void drawTickBox(QPainter& painter, const QStyleOption& option, const QWidget* widget);
void drawSlider(QPainter& painter, const QStyleOption& option, const QRect& handle, const QWidget* widget);
void drawProgress(QPainter& painter, const QStyleOptionProgressBar& bar, const QWidget* widget);

} // namespace lehr
