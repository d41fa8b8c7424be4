#pragma once

#include "core/model/metrics.h"
#include "ui/charts/plot_axes.h"

#include <QPointF>

namespace lehr {

/// A model's answers on some of a dataset's rows, in the table's units: all that the fit views draw.
struct FitSample {
    /// For classes, `measured` and `predicted` are indices of levels; NaN if there is none.
    struct Point {
        QPointF inputs; // The first two, if the inputs are one or two numbers.
        double measured;
        double predicted;
    };

    static constexpr int mapSide = 64;

    /// Looks at no more than `mostRows` training rows, and as many held out. Takes time: for a background thread.
    [[nodiscard]] static FitSample take(const Model& model, const Dataset& dataset, int target, std::size_t mostRows);

    [[nodiscard]] bool hasClasses() const { return encoding.task == Task::Classification; }

    Encoding encoding;
    int target = 0;
    std::vector<Point> training;
    std::vector<Point> heldOut;
    Range xRange; // Of the inputs.
    Range yRange;
    std::vector<QPointF> curve; // With one input, a number: the prediction along xRange.
    std::vector<double> map;    // With two, both numbers: [mapSide][mapSide] predictions, from the top left.
};

/// At most so many of the training rows and of the held-out rows, evenly spread.
[[nodiscard]] Dataset thinned(const Dataset& dataset, std::size_t mostRows);

} // namespace lehr
