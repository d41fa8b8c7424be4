#pragma once

#include "ui/charts/fit_sample.h"

namespace lehr {

/// The confusion matrix of the sample's held-out rows, or of its training rows if it has none. A baseline's is grey.
void paintConfusion(QPainter& painter, const QRectF& bounds, const FitSample& sample, bool isBaseline);

} // namespace lehr
