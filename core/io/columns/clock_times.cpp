#include "core/io/columns/clock_times.h"

#include "core/model/names.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <cmath>
#include <set>

namespace lehr {
namespace {

using enum ShortTimes;

/// The sum of the steps from each time to the next, if short ones count so.
double clockTravel(const ColumnCells& cells, ShortTimes shortTimes)
{
    double travel = 0;
    std::optional<double> previous;
    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        if (cells.kinds[row] < CellKind::Time)
            continue;
        const bool isMinutes = cells.kinds[row] == CellKind::ShortTime && shortTimes == MinutesAndSeconds;
        const double seconds = cells.values[row] / (isMinutes ? 60 : 1);
        travel += std::abs(seconds - previous.value_or(seconds));
        previous = seconds;
    }
    return travel;
}

ShortTimes guessShortTimes(const ColumnReading& reading)
{
    const ColumnCells& cells = reading.cells;
    static const QRegularExpression namesMinutes(R"((?<![h:])\b(m+|min\w*)[:_](s+|sec\w*)\b)",
                                                 QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression namesHours(R"(\b(h+|hrs?|hours?):(m+|min\w*)\b(?!:))",
                                               QRegularExpression::CaseInsensitiveOption);
    const QString name = QString::fromStdString(reading.column.name).replace("_mm", " mm");
    if (name.contains(namesMinutes) || name.contains(namesHours))
        return name.contains(namesHours) ? HoursAndMinutes : MinutesAndSeconds;

    double longest = 0;
    for (std::size_t row = 0; row < cells.values.size(); ++row)
        longest = std::max(longest, cells.kinds[row] == CellKind::ShortTime ? cells.values[row] : 0);
    // A stopwatch shows 59:30 and then 1:00:15. No clock shows 29:15.
    const bool isMinutes = longest < 60 * 3600
                           && (cells.count(CellKind::Time) > 0
                                   ? clockTravel(cells, MinutesAndSeconds) < clockTravel(cells, HoursAndMinutes)
                                   : longest > secondsPerDay);
    if (isMinutes || longest > secondsPerDay) {
        reading.warn("short-times",
                     fmt::format("Times such as {} in {} were read as {}.",
                                 inQuotes(cells.first(CellKind::ShortTime).text), reading.name(),
                                 isMinutes ? "minutes and seconds" : "hours and minutes"),
                     Remedy{isMinutes ? "For hours and minutes" : "For minutes and seconds", "short-times",
                            std::string(nameOf(isMinutes ? HoursAndMinutes : MinutesAndSeconds))});
    }
    return isMinutes ? MinutesAndSeconds : HoursAndMinutes;
}

} // namespace

void settleShortTimes(const ColumnReading& reading)
{
    ColumnCells& cells = reading.cells;
    if (cells.count(CellKind::ShortTime) == 0)
        return;
    std::optional<ShortTimes> meaning = reading.options.shortTimes;
    if (!meaning && reading.feature)
        meaning = reading.feature->notation.shortTimes;
    else if (!meaning)
        meaning = guessShortTimes(reading);
    reading.column.notation.shortTimes = meaning;

    for (std::size_t row = 0; row < cells.values.size(); ++row) {
        // A model that has met none takes the reading that is near its range.
        if (cells.kinds[row] == CellKind::ShortTime
            && (meaning ? meaning == MinutesAndSeconds : cells.values[row] > 3 * reading.feature->maximum))
            cells.values[row] /= 60;
    }
}

void settleZones(const ColumnReading& reading)
{
    ColumnCells& cells = reading.cells;
    Notation& notation = reading.column.notation;
    std::set<int> zones;
    for (const TimeParts& parts : cells.times) {
        if (parts.hasZone)
            zones.insert(15 * parts.zoneQuarterHours);
        notation.hasLocalTimes |= !parts.hasZone;
    }
    notation.zoneMinutes.assign(zones.begin(), zones.end());

    const Notation* known = reading.known();
    if (!known || !isDate(reading.feature->maximum))
        return;
    if (known->hasLocalTimes && known->zoneMinutes.empty() && zones.size() > zones.count(0)) {
        reading.doubt(fmt::format("The times in {} carry an offset from UTC, and those that the model learnt from had "
                                  "none. Write them without it, in the training table's local time.",
                                  reading.name()));
    } else if (notation.hasLocalTimes && !known->hasLocalTimes && known->zoneMinutes.size() > 1) {
        reading.doubt(fmt::format("Times in {} carry no offset from UTC, and those that the model learnt from had "
                                  "several. Add the offset, as in 2024-06-01T12:00+02:00.",
                                  reading.name()));
    } else if (!known->hasLocalTimes && known->zoneMinutes.size() == 1) {
        auto parts = cells.times.begin();
        for (std::size_t row = 0; row < cells.values.size(); ++row) {
            if (cells.kinds[row] >= CellKind::Time && !(parts++)->hasZone)
                cells.values[row] -= 60.0 * known->zoneMinutes.front();
        }
    }
}

} // namespace lehr
