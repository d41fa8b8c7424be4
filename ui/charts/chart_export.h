#pragma once

#include "ui/charts/chart_file.h"

class QWidget;

namespace lehr {

/// Asks where to save a chart, as PNG, SVG or PDF, and shows any failure. `name` is the file name to suggest.
void exportChart(QWidget* parent, const QString& name, const QSize& size, const ChartPainter& paint);
/// A widget as it stands on the screen.
void exportChart(QWidget* chart, const QString& name);

} // namespace lehr
