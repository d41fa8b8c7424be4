#include "core/insight/confusion.h"

#include <cmath>

namespace lehr {
namespace {

double shareOfRows(std::size_t part, std::size_t whole)
{
    return whole == 0 ? notMeasured : static_cast<double>(part) / static_cast<double>(whole);
}

} // namespace

Confusion::Confusion(std::size_t classCount)
    : m_measured(classCount)
    , m_predicted(classCount)
{
}

void Confusion::add(const Answer& answer)
{
    if (std::isfinite(answer.measured))
        ++m_measured[static_cast<std::size_t>(answer.measured)];
    if (std::isfinite(answer.predicted))
        ++m_predicted[static_cast<std::size_t>(answer.predicted)];
    if (std::isfinite(answer.residual))
        ++m_cells[{static_cast<int>(answer.measured), static_cast<int>(answer.predicted)}];
}

std::size_t Confusion::count(int measured, int predicted) const
{
    const auto cell = m_cells.find({measured, predicted});
    return cell == m_cells.end() ? 0 : cell->second;
}

double Confusion::precision(int level) const
{
    return shareOfRows(count(level, level), m_predicted[level]);
}

double Confusion::recall(int level) const
{
    return shareOfRows(count(level, level), m_measured[level]);
}

} // namespace lehr
