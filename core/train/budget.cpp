#include "core/train/budget.h"

#include <algorithm>
#include <limits>

namespace lehr {

Budget::Budget(const TrainingOptions& options)
    : m_secondLimit(options.seconds)
    , m_roundLimit(options.rounds)
    , m_isExplicit(options.seconds || options.rounds)
{
    if (!m_isExplicit && !options.stopError)
        m_secondLimit = defaultSeconds;
}

void Budget::measureRound(double seconds)
{
    m_secondsPerRound = m_secondsPerRound == 0 ? seconds : 0.7 * m_secondsPerRound + 0.3 * seconds;
}

double Budget::fractionUsed() const
{
    return std::max(m_secondLimit ? seconds() / *m_secondLimit : 0,
                    m_roundLimit ? static_cast<double>(m_rounds) / static_cast<double>(*m_roundLimit) : 0);
}

double Budget::plannedFraction() const
{
    return m_roundLimit ? static_cast<double>(m_rounds) / static_cast<double>(*m_roundLimit) : fractionUsed();
}

bool Budget::isStageSpent() const
{
    return m_roundLimit ? roundsLeft() <= 0 : fractionUsed() >= m_stageEnd;
}

double Budget::roundsLeft() const
{
    if (m_roundLimit)
        return m_stageEnd * static_cast<double>(*m_roundLimit) - static_cast<double>(m_rounds);
    if (m_secondLimit && m_secondsPerRound > 0)
        return (m_stageEnd * *m_secondLimit - seconds()) / m_secondsPerRound;
    return std::numeric_limits<double>::infinity();
}

} // namespace lehr
