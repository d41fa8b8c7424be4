#pragma once

class QBoxLayout;
class QDialog;
class QPushButton;
class QString;

namespace lehr {

/// Adds Cancel and a default button that accepts the dialog, and returns the latter.
QPushButton* addDialogButtons(QDialog& dialog, QBoxLayout& footer, const QString& acceptText);

} // namespace lehr
