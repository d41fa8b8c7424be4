#include "core/io/columns/missing_codes.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

namespace lehr {
namespace {

/// Runs of nines, and what an instrument or a number format gives when it overflows.
bool couldBeCode(double value)
{
    // Nearly every value is ruled out here, so it must be quick.
    const double size = std::abs(value);
    if (size < 99 || (size > 1000 && size < 6999))
        return false;
    if (value == -127 || value == -6999 || value == -7999 || value == -8888) // Of common sensors and loggers.
        return true;
    if (size >= 1e20) {
        const auto isNear = [&](double code) { return std::abs(size / code - 1) < 1e-3; };
        return size > 1e307
               || std::ranges::any_of(std::array{1e20, 1e30, 9.9e37, 9.91e37, 3.4028e38, 9.9692e36, 1e38, 1e99},
                                      isNear);
    }
    static constexpr std::array codes{99.0,       99.9,        99.99,        999.0,        999.25,      999.9,
                                      999.99,     999.999,     9999.0,       9999.9,       9999.99,     32767.0,
                                      32768.0,    65535.0,     99999.0,      99999.9,      999999.0,    9999999.0,
                                      99999999.0, 999999999.0, 2147483647.0, 2147483648.0, 4294967295.0};
    return std::ranges::binary_search(codes, size);
}

struct ValueRange {
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;

    void add(double value)
    {
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
    }
};

/// Measurements often have a long tail above, so a positive code has to lie farther off.
bool isFarFrom(double code, const ValueRange& others)
{
    const double spread = others.highest - others.lowest;
    if (code > 0)
        return code - others.highest > std::max((code < 100 ? 10 : 3) * spread, code / 2);
    return code < others.lowest && (others.lowest > code / 10 || others.lowest - code > std::max(spread, -code / 3));
}

/// A code is one of the extremes, so most columns need no more than this.
bool mayHoldCodes(const std::vector<double>& values)
{
    std::array<ValueRange, 4> ranges; // Apart, so that each comparison need not wait for the last.
    for (std::size_t row = 0; row + 3 < values.size(); row += 4) {
        ranges[0].add(values[row]);
        ranges[1].add(values[row + 1]);
        ranges[2].add(values[row + 2]);
        ranges[3].add(values[row + 3]);
    }
    for (std::size_t row = values.size() / 4 * 4; row < values.size(); ++row)
        ranges[0].add(values[row]);
    return std::ranges::any_of(ranges, [](const ValueRange& range) {
        return range.lowest <= range.highest && (couldBeCode(range.lowest) || couldBeCode(range.highest));
    });
}

std::map<double, std::size_t> findCodes(const ColumnReading& reading)
{
    std::map<double, std::size_t> codes;
    ValueRange others;
    std::set<double> firstOthers;
    bool arePrices = true; // 49, 129 and 999.
    for (const double value : reading.cells.values) {
        if (std::isnan(value))
            continue;
        if (couldBeCode(value)) {
            ++codes[value];
            continue;
        }
        others.add(value);
        arePrices = arePrices && std::fmod(std::floor(value), 10) == 9;
        if (firstOthers.size() < 3)
            firstOthers.insert(value);
    }
    if (reading.feature)
        others = {reading.feature->minimum, reading.feature->maximum};
    // Beside 0 and 1, 999 may be a class of its own.
    std::erase_if(codes, [&](const auto& code) {
        const bool hasCompany =
            reading.feature || (code.first < 0 ? !firstOthers.empty() : firstOthers.size() >= 3 && !arePrices);
        return !hasCompany || !isFarFrom(code.first, others);
    });
    return codes;
}

} // namespace

std::size_t blankMissingCodes(const ColumnReading& reading)
{
    ColumnCells& cells = reading.cells;
    const auto blank = [&](double value) { std::ranges::replace(cells.values, value, std::nan("")); };
    for (const std::string& text : reading.column.notation.missingValues) {
        const Cell cell = parseCell(text, reading.column.notation.decimal);
        if (const Cell plain = cell.isValue() ? cell : parseCell(text, '.'); plain.isValue())
            blank(labelNumber(text).value_or(plain.value));
    }
    if (reading.column.type == ColumnType::Time || reading.isNamedMissing(keepEveryNumber)
        || !mayHoldCodes(cells.values))
        return 0;

    std::size_t total = 0;
    for (const auto& [code, rows] : findCodes(reading)) {
        blank(code);
        total += rows;
        const auto spelling = cells.spellings.find(code);
        reading.warn("missing-code",
                     fmt::format("In {}, {} is far from every other value, and was taken as missing in {}.",
                                 reading.name(),
                                 spelling == cells.spellings.end() ? fmt::to_string(code) : spelling->second,
                                 counted(rows, "row")),
                     Remedy{"To keep it", "missing-value", keepEveryNumber});
    }
    return total;
}

} // namespace lehr
