#include "core/export/integer/integer_layer.h"

#include <lehr/error.h>

#include <algorithm>
#include <cmath>

namespace lehr {

namespace {

double largestSize(const FixedPoint& number)
{
    return std::max(-number.low, number.high);
}

void checkSumFits(double bound)
{
    if (std::isnan(bound) || bound >= 0x1p31)
        throw InputError("A sum in this model could overflow 32 bits. Train with a weight decay, or export c.");
}

} // namespace

IntegerLayer::IntegerLayer(StoredLayer stored, WeightFormat format, std::vector<FixedPoint> inputs, double largestSum)
    : m_stored(std::move(stored))
    , m_format(format)
    , m_inputs(std::move(inputs))
{
    if (format != WeightFormat::Float) {
        m_stored.scale = m_stored.scale == 0 ? 1e-3F : m_stored.scale; // Its weights are all 0.
        m_finestScale = m_stored.scale * m_inputs.front().scale;
        return;
    }
    for (int unit = 0; unit < m_stored.width; ++unit) {
        double bound = std::abs(restingSum(unit)) + largestSum;
        // An input of few steps counts as a full one, since its weight is rounded like any other.
        for (int input = 0; input < m_stored.fanIn; ++input)
            bound += std::abs(m_stored.weightsOf(unit)[input]) * m_inputs[input].scale * largestWord;
        m_finestScale = std::max(m_finestScale, 1.1 * bound / 0x1p23); // A sum has 8 bits below the result's last.
    }
}

double IntegerLayer::usableScale(double wanted) const
{
    if (m_format == WeightFormat::Float)
        return std::max(wanted, m_finestScale);
    return m_finestScale * std::exp2(std::clamp(std::ceil(std::log2(wanted / m_finestScale) - 1e-9), 0.0, 30.0));
}

int IntegerLayer::inputReach(const StoredLayer& stored, WeightFormat format)
{
    double largest = 1;
    for (int unit = 0; format != WeightFormat::Float && unit < stored.width; ++unit) {
        double sum = 0;
        for (const float weight : stored.weightsOf(unit))
            sum += std::abs(weight);
        largest = std::max(largest, sum);
    }
    return static_cast<int>(std::min<double>(0x1p29 / largest, largestWord)); // The rest is left for the bias.
}

double IntegerLayer::restingSum(int unit) const
{
    double sum = m_stored.biases[unit];
    for (int input = 0; input < m_stored.fanIn; ++input)
        sum += double{m_stored.scale} * m_stored.weightsOf(unit)[input] * m_inputs[input].offset;
    return sum;
}

IntegerStep IntegerLayer::step(Place in, Place out, const FixedPoint& results) const
{
    const bool isWide = m_format == WeightFormat::Float;
    IntegerStep step{isWide ? Routine::Layer : Routine::PackedLayer, {}, in, out, m_stored.width};
    for (const int number : {m_stored.fanIn, m_stored.width, results.low, results.high})
        step.data.push_back(static_cast<std::int16_t>(number));
    isWide ? appendWide(step.data, results) : appendPacked(step.data, results);
    return step;
}

void IntegerLayer::appendWide(Words& data, const FixedPoint& results) const
{
    for (int unit = 0; unit < m_stored.width; ++unit) {
        std::vector<double> gains(m_stored.fanIn);
        double largest = largestWord;
        for (int input = 0; input < m_stored.fanIn; ++input) {
            gains[input] = 65536 * m_stored.weightsOf(unit)[input] * m_inputs[input].scale / results.scale;
            largest = std::max(largest, std::abs(gains[input]));
        }
        const double doublings = std::ceil(std::log2(largest / largestWord));
        const double growth = std::exp2(doublings);
        // A shift rounds down, by half a step in the mean, and the bias makes up for that.
        const double bias = std::round((256 * (restingSum(unit) - results.offset) / results.scale + 128) / growth
                                       + m_stored.fanIn / 2.0);
        double bound = std::abs(bias);
        for (int input = 0; input < m_stored.fanIn; ++input) {
            gains[input] = std::round(gains[input] / growth);
            bound += std::abs(gains[input]) * largestSize(m_inputs[input]) / 256 + 1;
        }
        checkSumFits(bound * growth);
        appendLong(data, static_cast<std::int64_t>(bias));
        gains.push_back(doublings);
        for (const double number : gains)
            data.push_back(static_cast<std::int16_t>(number));
    }
}

void IntegerLayer::appendPacked(Words& data, const FixedPoint& results) const
{
    const int bits = bitsPerWeight(m_format);
    const double lost = std::round(std::log2(results.scale / m_finestScale));
    data.insert(data.end(), {static_cast<std::int16_t>(bits), static_cast<std::int16_t>(lost)});
    for (int unit = 0; unit < m_stored.width; ++unit) {
        const double bias = std::floor((restingSum(unit) - results.offset) / m_finestScale + std::exp2(lost) / 2);
        double bound = std::abs(bias);
        for (int input = 0; input < m_stored.fanIn; ++input)
            bound += std::abs(m_stored.weightsOf(unit)[input]) * largestSize(m_inputs[input]);
        checkSumFits(bound);
        appendLong(data, static_cast<std::int64_t>(bias));
    }
    for (int filled = 0; const float weight : m_stored.weights) {
        if (filled == 0)
            data.push_back(0);
        data.back() = static_cast<std::int16_t>(data.back() | (static_cast<int>(weight) + (1 << (bits - 1))) << filled);
        filled = (filled + bits) % 16;
    }
}

} // namespace lehr
