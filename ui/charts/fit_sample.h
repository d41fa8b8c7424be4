#pragma once

#include "core/insight/answers.h"
#include "core/insight/row_selection.h"
#include "ui/charts/picture_sheet.h"
#include "ui/charts/plot_axes.h"

#include <QPointF>
#include <functional>

namespace lehr {

/// A model's answers on some of a dataset's rows, in the table's units: all that the fit views draw.
struct FitSample {
    struct Point : Answer {
        QPointF inputs; // The first two, if the inputs are one or two numbers.
    };

    /// Looks at no more than `mostRows` training rows, and as many held out. Takes time: for a background thread.
    [[nodiscard]] static FitSample take(const Model& model, const Dataset& dataset, int target, std::size_t mostRows,
                                        int mapSide = 64);

    /// That row of the dataset's table, if it is among those trained on or held out.
    [[nodiscard]] static std::optional<Point> probe(const Model& model, const Dataset& dataset, int target,
                                                    std::uint32_t tableRow);

    /// Keeps about so many training rows, with the worst misses and the ends of each axis among them, and no others.
    void thinTo(std::size_t mostRows);

    [[nodiscard]] bool hasClasses() const { return encoding.task == Task::Classification; }

    Encoding encoding;
    int target = 0;
    bool hasTestTable = false; // The held-out rows are then numbered in a table of their own.
    std::vector<Point> training;
    std::vector<Point> heldOut;
    std::size_t rowCount = 0;                    // Of the dataset, which may have more.
    std::function<FitSample()> withAllRows = {}; // Needed only then.
    Range xRange;                                // Of the inputs.
    Range yRange;
    std::vector<QPointF> curve;       // With one input, a number: the prediction along xRange.
    std::vector<QPointF> lows, highs; // The ends of its interval, if the model has one.
    std::vector<double> map;          // With two, both numbers: [mapSide][mapSide] predictions, from the top left.
    int mapSide = 0;

    PictureSheet images, mistakes, weights; // If the rows are images.
};

} // namespace lehr
