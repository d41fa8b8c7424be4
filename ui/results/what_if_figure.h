#pragma once

#include "core/model/run.h"
#include "ui/results/contour_plot.h"
#include "ui/results/response_plot.h"

namespace lehr {

/// Asks where to save the curves, and the contour if it has an explorer, as one figure.
void exportWhatIfFigure(QWidget* window, const Run& run, const QString& prediction,
                        const std::vector<ResponsePlot::Response>& responses, const ContourPlot::Contour& contour);

} // namespace lehr
