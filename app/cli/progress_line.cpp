#include "app/cli/progress_line.h"

#include "app/cli/console.h"
#include "core/model/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace lehr::cli {

ProgressLine::ProgressLine()
    : m_isTerminal(isatty(fileno(stderr)) != 0)
{
}

ProgressLine::~ProgressLine()
{
    if (m_isTerminal)
        writeDiagnostic("\r\033[K");
}

void ProgressLine::show(const Progress& progress)
{
    const auto now = std::chrono::steady_clock::now();
    if (now - m_lastShown < std::chrono::milliseconds(m_isTerminal ? 100 : 5000))
        return;
    m_lastShown = now;

    const HistoryPoint& point = progress.point;
    std::string text = fmt::format("{:5.1f} s  {}", point.seconds, nameOf(point.phase));
    if (std::isfinite(point.energy))
        text += fmt::format("  energy {:.3e}", point.energy);
    if (std::isfinite(point.reconstructionError))
        text += fmt::format("  reconstruction error {:.3g}", point.reconstructionError);
    if (std::isfinite(point.accuracy))
        text += fmt::format("  accuracy {:.2f}% in epoch {}", 100 * point.accuracy, point.round);
    if (std::isfinite(point.temperature))
        text += fmt::format("  T {:.1e}", point.temperature);
    constexpr int barWidth = 20;
    const std::string bar(std::lround(barWidth * std::clamp(progress.fraction, 0.0, 1.0)), '#');
    writeDiagnostic(m_isTerminal ? fmt::format("\r[{:{}}] {}\033[K", bar, barWidth, text) : text + '\n');
}

} // namespace lehr::cli
