#include "core/train/anneal/schedule.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lehr {

CoolingPass::CoolingPass(double start, double stop, double rounds, Curve curve)
    : m_start(start)
    , m_stop(std::min(start, stop))
    , m_rounds(rounds)
    , m_curve(curve)
{
}

double CoolingPass::temperature() const
{
    if (m_curve == Curve::Geometric)
        return m_start * std::pow(m_stop / m_start, m_progress);
    return m_stop + (m_start - m_stop) * (1 + std::cos(std::numbers::pi * m_progress)) / 2;
}

void CoolingPass::cool(double roundsLeft)
{
    m_progress += std::max(1 / m_rounds, (1 - m_progress) / std::max(roundsLeft, 1.0));
    m_progress = m_progress > 1 - 1e-9 ? 1 : m_progress;
}

void CoolingPass::jumpTo(double temperature)
{
    m_start = std::max(m_start, temperature);
    m_stop = std::min(m_stop, temperature);
    double hotter = 0;
    double colder = 0.999;
    for (int halving = 0; halving < 30; ++halving) {
        m_progress = (hotter + colder) / 2;
        (this->temperature() > temperature ? hotter : colder) = m_progress;
    }
}

} // namespace lehr
