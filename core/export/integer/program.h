#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A model as calls of the routines in firmware/. Lehr compiles those same routines, so it gets the chip's very bits.

namespace lehr {

constexpr int largestWord = 32767;

using Words = std::vector<std::int16_t>;

/// An integer from low to high that stands for offset + scale × itself.
struct FixedPoint {
    double offset = 0;
    double scale = 1;
    int low = -largestWord;
    int high = largestWord;

    [[nodiscard]] double valueOf(double integer) const { return offset + scale * integer; }
    /// Held within low and high, but not rounded. NaN counts as the offset.
    [[nodiscard]] double placeOf(double value) const;
    [[nodiscard]] std::int16_t nearest(double value) const;
    bool operator==(const FixedPoint&) const = default;
};

enum class Routine { Curves, Lines, Table, Layer, PackedLayer, Levels, Embedding, BelowTop, Shares, Mean, Angle };

/// In C, without a prefix.
[[nodiscard]] std::string_view routineName(Routine routine);
/// In which its name starts with "lehr_".
[[nodiscard]] std::string_view routineSource(Routine routine);
/// What the routines need before them.
[[nodiscard]] std::string_view routinePrelude();
void runRoutine(Routine routine, const Words& data, const std::int16_t* in, std::int16_t* out);

/// The arrays of the exported function. Layers write to First and Second in turn.
enum class Area { Inputs, Outputs, Encoded, First, Second, Mean };
constexpr std::size_t areaCount = 6;

struct Place {
    Area area = Area::Inputs;
    int index = 0;

    [[nodiscard]] Place operator+(int steps) const { return {area, index + steps}; }
    bool operator==(const Place&) const = default;
};

struct IntegerStep {
    Routine routine = Routine::Curves;
    Words data;
    Place in;
    Place out;
    int count = 1; // Of the values that it writes.
};

struct IntegerProgram {
    std::vector<FixedPoint> inputs;
    std::vector<FixedPoint> outputs;
    std::vector<IntegerStep> steps;

    [[nodiscard]] int sizeOf(Area area) const;
    /// Each step's data, but equal ones only once.
    [[nodiscard]] std::vector<const Words*> distinctData() const;
    [[nodiscard]] std::size_t dataBytes() const;
    /// From [row][input] to [row][output].
    [[nodiscard]] Words run(std::span<const std::int16_t> rows) const;
};

/// Appends a 32-bit number as the routines read one.
void appendLong(Words& words, std::int64_t value);

} // namespace lehr
