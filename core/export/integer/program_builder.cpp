#include "core/export/integer/program_builder.h"

#include "core/export/integer/approximation.h"

#include <numbers>

namespace lehr {

void ProgramBuilder::addFunction(const RealFunction& function, const Values& from, Place out, const FixedPoint& to)
{
    const Words pieces = fitPieces(function, from.number, to, toleranceWithin((to.high - to.low) / 2));
    Words copying{static_cast<std::int16_t>(from.number.low), static_cast<std::int16_t>(from.number.low)};
    appendLong(copying, 65536);
    if (pieces == copying && from.place.area != Area::Inputs) {
        if (from.place == out)
            return;
        IntegerStep& last = m_steps.back();
        if (out.area == Area::Outputs && last.out == from.place && last.count == from.count
            && last.routine != Routine::Mean) {
            last.out = out;
            return;
        }
    }

    const Place in{from.place.area};
    const bool joins = !m_steps.empty() && m_steps.back().routine == Routine::Curves && m_steps.back().in == in
                       && m_steps.back().out + m_steps.back().count == out;
    if (!joins)
        m_steps.push_back({Routine::Curves, {0}, in, out, 0});
    Words& data = m_steps.back().data;
    m_steps.back().count += from.count;
    Words curve;
    for (const int number :
         {from.place.index, from.count, static_cast<int>(pieces.size() / wordsOfAPiece), from.number.high})
        curve.push_back(static_cast<std::int16_t>(number));
    curve.insert(curve.end(), pieces.begin(), pieces.end());

    const auto before = std::span(data).subspan(joins ? m_lastCurve : 0);
    if (joins && before[0] + before[1] == curve[0]
        && std::ranges::equal(before.subspan(2), std::span(curve).subspan(2))) {
        before[1] = static_cast<std::int16_t>(before[1] + from.count);
        return;
    }
    ++data.front();
    m_lastCurve = data.size();
    data.insert(data.end(), curve.begin(), curve.end());
}

Values ProgramBuilder::addLayer(const IntegerLayer& layer, Place in, Place out, const RealFunction& activation,
                                ValueRange sums, int reach, const std::optional<FixedPoint>& wanted)
{
    const auto addSums = [&](const FixedPoint& results) {
        add(layer.step(in, out, results));
        return Values{out, m_steps.back().count, results};
    };
    const auto finest = [&](const ValueRange& range, int most) {
        return range.inStepsOf(layer.usableScale(range.asIntegers(most).scale));
    };
    if (onlyClamps(activation, sums)) {
        const bool isIdentity = activation(-1e30) == -1e30 && activation(1e30) == 1e30;
        if (wanted && isIdentity && layer.usableScale(wanted->scale) == wanted->scale)
            return addSums(*wanted);
        return addSums(finest(withoutFlatEnds(activation, sums, 0).through(activation), reach));
    }

    const double tolerance = toleranceWithin(reach);
    sums = withoutFlatEnds(activation, sums, tolerance * sums.through(activation).asIntegers(reach).scale);
    const FixedPoint from = finest(sums, largestWord);
    const FixedPoint to = rangeOf(from).through(activation).asIntegers(reach);
    auto table = fitTable(activation, sums, reach, tolerance, [&](double scale) { return layer.usableScale(scale); });
    // A table is much the faster, and so may be somewhat the larger.
    if (table && table->data.size() <= 2 * fitPieces(activation, from, to, tolerance).size()) {
        const int count = addSums(table->from).count;
        table->data.front() = static_cast<std::int16_t>(count);
        add({Routine::Table, table->data, out, out, count});
        return {out, count, table->to};
    }
    const Values values = addSums(from);
    addFunction(activation, values, out, to);
    return {out, values.count, to};
}

Values ProgramBuilder::addSoftmax(const Values& scores)
{
    const auto [place, count, number] = scores;
    const Words data{static_cast<std::int16_t>(count)};
    add({Routine::BelowTop, data, place, place, count});
    addFunction([](double x) { return std::exp(x); }, {place, count, {0, number.scale, number.low - number.high, 0}},
                place, {0, 1.0 / largestWord, 0, largestWord});
    add({Routine::Shares, data, place, place, count});
    return {place, count, {0, 0x1p-14, 0, 1 << 14}};
}

Values ProgramBuilder::addToMean(const Values& values, std::size_t number, std::size_t count)
{
    const std::size_t part = 65536 / count;
    const Words data{static_cast<std::int16_t>(values.count), number > 0 ? std::int16_t{1} : std::int16_t{0},
                     static_cast<std::int16_t>(part)};
    add({Routine::Mean, data, values.place, {Area::Mean}, values.count});
    FixedPoint mean = values.number;
    mean.scale *= 65536 / static_cast<double>(part * count);
    return {{Area::Mean}, values.count, mean};
}

FixedPoint ProgramBuilder::addAngle(Place sine, Place out)
{
    Words turns(14);
    for (int step = 0; step < std::ssize(turns); ++step)
        turns[step] = static_cast<std::int16_t>(std::lround(std::atan(std::exp2(-step)) / std::numbers::pi * 32768));
    add({Routine::Angle, turns, sine, out, 1});
    return {0.5, 0x1p-16, -32768, largestWord};
}

void ProgramBuilder::finish()
{
    constexpr std::size_t wordsOfALine = 6;
    constexpr std::ptrdiff_t wordsOfCodeSaved = 50;
    std::vector<IntegerStep> steps = m_steps;
    std::ptrdiff_t growth = 0;
    for (IntegerStep& step : steps) {
        if (step.routine != Routine::Curves)
            continue;
        Words lines{static_cast<std::int16_t>(step.count)};
        for (auto curve = std::span(step.data).subspan(1); !curve.empty(); curve = curve.subspan(2 + wordsOfALine)) {
            if (curve[2] > 1)
                return;
            for (int value = 0; value < curve[1]; ++value) {
                lines.push_back(static_cast<std::int16_t>(curve[0] + value));
                std::ranges::copy(curve.subspan(3, wordsOfALine - 1), std::back_inserter(lines));
            }
        }
        growth += std::ssize(lines) - std::ssize(step.data);
        step.routine = Routine::Lines;
        step.data = std::move(lines);
    }
    if (growth < wordsOfCodeSaved)
        m_steps = std::move(steps);
}

} // namespace lehr
