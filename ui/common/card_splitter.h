#pragma once

#include <QSplitter>

namespace lehr {

/// Cards side by side or one above another, whose shares the user can drag. They are remembered under `name`.
/// Each card comes with its share at first; a share of 0 keeps its own size.
[[nodiscard]] QSplitter* cardSplitter(const QString& name, Qt::Orientation orientation,
                                      std::initializer_list<std::pair<QWidget*, int>> cards);

/// Fills a page with cards, leaving the usual margin.
void fillPage(QWidget* page, QWidget* cards);

} // namespace lehr
