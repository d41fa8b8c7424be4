#pragma once

#include "core/compute/stopwatch.h"
#include "core/model/training_options.h"

namespace lehr {

/// A run's time and rounds. With a limit on the rounds, plans are made from that alone, and so can be repeated.
class Budget {
public:
    explicit Budget(const TrainingOptions& options);

    /// Whether the user set a limit. If not, the run may end as soon as it converges.
    [[nodiscard]] bool isExplicit() const { return m_isExplicit; }

    /// The limit that plans are made from: the rounds if there are any, or else the seconds.
    [[nodiscard]] std::optional<std::int64_t> roundLimit() const { return m_roundLimit; }
    [[nodiscard]] std::optional<double> secondLimit() const { return m_secondLimit; }
    /// The part of that limit that has been used.
    [[nodiscard]] double plannedFraction() const;

    void startClock() { m_clock.restart(); }
    void excludePause(double seconds) { m_pausedSeconds += seconds; }
    void countRounds(std::int64_t rounds) { m_rounds += rounds; }
    /// How long a round took, of the kind that roundsLeft() is to be counted in.
    void measureRound(double seconds);
    /// The part of the whole budget that the present stage of the run may reach.
    void setStageEnd(double fraction) { m_stageEnd = fraction; }
    [[nodiscard]] double stageEnd() const { return m_stageEnd; }

    [[nodiscard]] double seconds() const { return m_clock.seconds() - m_pausedSeconds; }
    [[nodiscard]] std::int64_t rounds() const { return m_rounds; }
    [[nodiscard]] double fractionUsed() const;
    [[nodiscard]] bool isSpent() const { return fractionUsed() >= 1; }
    [[nodiscard]] bool isOverdue() const { return m_secondLimit && seconds() > 1.01 * *m_secondLimit + 0.02; }
    [[nodiscard]] bool isStageSpent() const;
    /// In the present stage. Infinite if there is no limit, or no round has been timed yet.
    [[nodiscard]] double roundsLeft() const;

private:
    std::optional<double> m_secondLimit;
    std::optional<std::int64_t> m_roundLimit;
    bool m_isExplicit;
    Stopwatch m_clock;
    double m_pausedSeconds = 0;
    std::int64_t m_rounds = 0;
    double m_secondsPerRound = 0;
    double m_stageEnd = 1;
};

} // namespace lehr
