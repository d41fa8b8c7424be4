#pragma once

#include "core/data/dataset.h"
#include "core/model/run.h"

namespace lehr {

/// For a model of two classes: what each threshold on the second's probability would find, and flag by mistake.
class RocCurve {
public:
    struct Point {
        double threshold = 1;
        double falseAlarms = 0; // The share of the first class's rows that would be taken for the second.
        double found = 0;       // The share of the second class's rows that would be.
    };

    RocCurve() = default;
    RocCurve(const Model& model, const Samples& rows);
    /// On the run's validation rows, which the training rows of the dataset must include.
    RocCurve(const OutOfFold& predictions, const Samples& training);

    /// From the highest threshold to the lowest. None unless both classes have rows.
    [[nodiscard]] const std::vector<Point>& points() const { return m_points; }
    [[nodiscard]] Point at(double threshold) const;
    /// The chance that a row of the second class gets a higher probability than one of the first.
    [[nodiscard]] double area() const;

private:
    /// Each row's probability, and whether it has the second class.
    void trace(std::vector<std::pair<double, bool>> rows);

    std::vector<Point> m_points;
};

} // namespace lehr
