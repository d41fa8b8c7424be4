#pragma once

class QColor;
class QPainter;
class QPointF;
class QRectF;
class QWidget;

namespace lehr {

enum class Appearance { System, Light, Dark };

/// Gives the application Lehr's flat controls, in the system's colours or in a light or dark set of its own.
void applyStyle(Appearance appearance = Appearance::System);
/// The user's choice, kept from one start to the next.
[[nodiscard]] Appearance savedAppearance();
void saveAppearance(Appearance appearance);

/// Fills a button with the accent colour.
void setPrimary(QWidget* button);
/// Outlines a field in red.
void setInvalid(QWidget* field, bool invalid);
/// Colours a tick box, a slider or a progress bar with Theme::series().
void setSeries(QWidget* widget, int index);

void drawPanel(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& outline, double radius);
void drawChevron(QPainter& painter, const QPointF& centre, const QColor& colour);

} // namespace lehr
