#include "core/insight/roc.h"

#include "core/compute/predictor.h"

#include <cmath>
#include <unordered_map>

namespace lehr {

RocCurve::RocCurve(const Model& model, const Samples& rows)
{
    const Predictions predictions = Predictor(model, Predictor::Devices::HostOnly).predict(rows);
    std::vector<std::pair<double, bool>> answers;
    for (std::size_t row = 0; row < rows.rowCount(); ++row) {
        if (predictions.isPredicted(row))
            answers.emplace_back(predictions.row(row).back(), rows.targets[2 * row + 1] > 0);
    }
    trace(std::move(answers));
}

RocCurve::RocCurve(const OutOfFold& predictions, const Samples& training)
{
    std::unordered_map<std::uint32_t, float> probabilities;
    for (std::size_t row = 0; row < predictions.tableRows.size(); ++row)
        probabilities[predictions.tableRows[row]] = predictions.values[2 * row + 1];
    std::vector<std::pair<double, bool>> answers;
    for (std::size_t row = 0; row < training.rowCount(); ++row) {
        if (const auto found = probabilities.find(training.tableRows[row]);
            found != probabilities.end() && std::isfinite(found->second))
            answers.emplace_back(found->second, training.targets[2 * row + 1] > 0);
    }
    trace(std::move(answers));
}

void RocCurve::trace(std::vector<std::pair<double, bool>> rows)
{
    const auto seconds = static_cast<double>(std::ranges::count(rows, true, &std::pair<double, bool>::second));
    const double firsts = static_cast<double>(rows.size()) - seconds;
    if (firsts == 0 || seconds == 0)
        return;
    std::ranges::sort(rows, std::greater());
    m_points = {{HUGE_VAL}};
    for (const auto& [probability, isSecond] : rows) {
        if (probability < m_points.back().threshold)
            m_points.push_back({probability, m_points.back().falseAlarms, m_points.back().found});
        (isSecond ? m_points.back().found : m_points.back().falseAlarms) += 1 / (isSecond ? seconds : firsts);
    }
}

RocCurve::Point RocCurve::at(double threshold) const
{
    const auto after = std::ranges::upper_bound(m_points, threshold, std::greater(), &Point::threshold);
    return after == m_points.begin() ? Point{threshold, notMeasured, notMeasured} : after[-1];
}

double RocCurve::area() const
{
    double area = m_points.empty() ? notMeasured : 0;
    for (std::size_t index = 1; index < m_points.size(); ++index)
        area += (m_points[index].falseAlarms - m_points[index - 1].falseAlarms)
                * (m_points[index].found + m_points[index - 1].found) / 2;
    return area;
}

} // namespace lehr
