#include "core/export/integer/approximation.h"

namespace lehr {

namespace {

constexpr int stepsOfAnEntry = 256;
constexpr int checkedPoints = 1499; // A prime, so that they fall all over a table's gaps.

template <typename Test>
bool holdsThroughout(const ValueRange& range, Test test)
{
    for (int point = 0; point <= checkedPoints; ++point) {
        if (!test(range.at(static_cast<double>(point) / checkedPoints)))
            return false;
    }
    return true;
}

bool isOneWay(std::span<const std::int16_t> values)
{
    return std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater());
}

/// With `lean`, each entry moves against the bend, so that the straight lines between them err to both sides.
Words tableEntries(const RealFunction& function, const FittedTable& table, int origin, double lean)
{
    Words entries;
    for (int x = origin; x < table.from.high + stepsOfAnEntry; x += stepsOfAnEntry) {
        const auto near = [&](int steps) { return function(table.from.valueOf(x + steps * stepsOfAnEntry)); };
        entries.push_back(table.to.nearest(lean == 0 ? near(0) : near(0) - lean * (near(-1) - 2 * near(0) + near(1))));
    }
    entries.push_back(entries.back()); // The routine reads one further.
    return entries;
}

bool isCloseEnough(const FittedTable& table, const RealFunction& function, const ValueRange& range, double tolerance)
{
    const auto entries = std::span(table.data).subspan(2);
    const auto isSteep = [](int first, int second) { return std::abs(second - first) > largestWord; };
    return std::ranges::adjacent_find(entries, isSteep) == entries.end() && holdsThroughout(range, [&](double x) {
               const std::int16_t argument = table.from.nearest(x);
               std::int16_t result = 0;
               runRoutine(Routine::Table, table.data, &argument, &result);
               return std::abs(result - table.to.placeOf(function(x))) <= tolerance + 1;
           });
}

} // namespace

Words fitPieces(const RealFunction& function, const FixedPoint& from, const FixedPoint& to, double tolerance)
{
    const auto exact = [&](int x) { return to.placeOf(function(from.valueOf(x))); };
    const auto isStraight = [&](int first, int last) {
        const double start = exact(first);
        const double slope = (exact(last) - start) / (last - first);
        const int points = std::min(last - first, 37);
        for (int point = 1; point < points; ++point) {
            const int along = (last - first) * point / points;
            if (std::abs(exact(first + along) - start - slope * along) > tolerance)
                return false;
        }
        return true;
    };
    Words pieces;
    for (int first = from.low, last = first; first <= from.high; first = ++last) {
        int stride = 1;
        for (; last < from.high && isStraight(first, std::min(last + stride, from.high)); stride *= 2)
            last = std::min(last + stride, from.high);
        for (stride /= 2; stride > 0; stride /= 2)
            last += last + stride <= from.high && isStraight(first, last + stride) ? stride : 0;
        const std::int64_t start = std::llround(exact(first));
        pieces.insert(pieces.end(), {static_cast<std::int16_t>(first), static_cast<std::int16_t>(start)});
        const auto rise = static_cast<double>(std::llround(exact(last)) - start);
        appendLong(pieces, std::llround(rise * 65536 / std::max(last - first, 1)));
    }
    return pieces;
}

std::optional<FittedTable> fitTable(const RealFunction& function, const ValueRange& range, int reach, double tolerance,
                                    const RealFunction& usableScale)
{
    const ValueRange both{-range.magnitude(), range.magnitude()};
    const double middle = function(0);
    const double size = both.through([&](double x) { return function(x) - middle; }).magnitude();
    const bool isOdd = range.low < 0 && range.high > 0 && holdsThroughout(both, [&](double x) {
                           return std::abs(function(x) + function(-x) - 2 * middle) <= 1e-7 * size;
                       });
    FittedTable table{
        .to = (isOdd ? ValueRange{middle - size, middle + size} : range.through(function)).asIntegers(reach)};
    for (int gaps = 8; gaps <= 254; gaps += gaps == 254 ? 1 : std::min(1 + gaps / 10, 254 - gaps)) {
        const double scale = usableScale((isOdd ? both : range).width() / (gaps * stepsOfAnEntry));
        const double gap = scale * stepsOfAnEntry;
        // An entry lies at 0, where many activations have a corner.
        table.from = {isOdd ? 0 : gap * std::round(range.at(0.5) / gap), scale};
        table.from.low = table.from.nearest(range.low);
        table.from.high = table.from.nearest(isOdd ? both.high : range.high);
        const int origin = isOdd ? 0 : table.from.low & -stepsOfAnEntry;
        table.from.low = std::max(table.from.low, isOdd ? -table.from.high : origin);
        const Words plain = tableEntries(function, table, origin, 0);
        for (const Words& entries : {tableEntries(function, table, origin, 1.0 / 14), plain}) {
            table.data = {1, static_cast<std::int16_t>(origin)};
            table.data.insert(table.data.end(), entries.begin(), entries.end());
            if (isOneWay(entries) == isOneWay(plain) && isCloseEnough(table, function, range, tolerance))
                return table;
        }
    }
    return std::nullopt;
}

ValueRange withoutFlatEnds(const RealFunction& function, const ValueRange& range, double slack)
{
    const auto trim = [&](double end, double other) {
        const double level = function(end);
        // Each pass looks more closely at the step in which the function leaves that level.
        for (int pass = 0; pass < 2; ++pass) {
            const double step = (other - end) / checkedPoints;
            for (int point = 1; point < checkedPoints && std::abs(function(end + step) - level) <= slack; ++point)
                end += step;
            other = end + step;
        }
        return end;
    };
    const ValueRange trimmed{trim(range.low, range.high), trim(range.high, range.low)};
    return trimmed.width() > 0 ? trimmed.widened(0).within(range) : range;
}

bool onlyClamps(const RealFunction& function, const ValueRange& range)
{
    const ValueRange values = range.through(function);
    return holdsThroughout(range, [&](double x) {
        return std::abs(function(x) - std::clamp(x, values.low, values.high)) <= 1e-7 * range.magnitude();
    });
}

} // namespace lehr
