#pragma once

namespace lehr {

/// One pass from the start to the stop temperature.
class CoolingPass {
public:
    enum class Curve {
        Cosine,    // Stays hot for long and falls late, which suits guided moves.
        Geometric, // The same factor every round.
    };

    /// A pass of infinite length takes all the rounds that are left.
    CoolingPass(double start, double stop, double rounds, Curve curve);

    [[nodiscard]] double temperature() const;
    [[nodiscard]] double progress() const { return m_progress; }
    [[nodiscard]] bool isDone() const { return m_progress >= 1; }

    /// Moves on by one round, or by more if the pass would not otherwise end within `roundsLeft`.
    void cool(double roundsLeft);
    /// Goes on from the point of the pass that has this temperature, or from its start if none is that hot.
    void jumpTo(double temperature);

private:
    double m_start;
    double m_stop;
    double m_rounds;
    Curve m_curve;
    double m_progress = 0;
};

} // namespace lehr
