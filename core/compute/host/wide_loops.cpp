#include "core/compute/host/wide_loops.h"

#include "core/compute/engine.h"
#include "core/compute/random.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

// The loader chooses among the clones, before the thread sanitizer is ready for it.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define FOR_EACH_PROCESSOR __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

namespace lehr {
namespace {

float heldToUnit(float value)
{
    const float positive = value < 0 ? 0 : value;
    return positive > 1 ? 1 : positive;
}

float rationalTanh(float value)
{
    const float x = std::clamp(value, -10.0F, 10.0F);
    const float s = x * x;
    const float above = 1 + s * (0.1338398F + s * (0.0034989957F + s * (2.0661255e-05F + s * 1.3419811e-08F)));
    const float below = 1 + s * (0.467173F + s * (0.025890205F + s * (0.00032910376F + s * 7.8047253e-07F)));
    return std::clamp(x * above / below, -1.0F, 1.0F);
}

/// 2^n e^r, for the whole n that leaves the smallest r.
float polynomialExp(float value)
{
    constexpr float rounder = 0x1.8p23F; // Adding it leaves the nearest integer in a float's low bits.
    const float x = std::clamp(value, -105.0F, 89.0F);
    const float rounded = x * std::numbers::log2e_v<float> + rounder;
    const float n = rounded - rounder;
    const float r = x - n * 0.693359375F + n * 2.12194440e-4F; // ln 2, in an exact part and the rest.
    const float tail = 1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720 + r * (1.0F / 5040)));
    const float series = 1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * tail)));
    // In two factors, since 2^n itself may lie beyond a float.
    const std::uint32_t biased = std::bit_cast<std::uint32_t>(rounded) - std::bit_cast<std::uint32_t>(rounder) + 254;
    return series * std::bit_cast<float>(biased / 2 << 23) * std::bit_cast<float>((biased - biased / 2) << 23);
}

} // namespace

FOR_EACH_PROCESSOR bool applyWide(Op op, const float* a, const float* b, std::span<float> results)
{
    const auto each = [=](auto function) {
        for (std::size_t i = 0; i < results.size(); ++i)
            results[i] = function(a[i], b[i]);
        return true;
    };
    // clang-format off
    switch (op) {
    case Op::Tanh:      return each([](float x, float) { return rationalTanh(x); });
    case Op::Exp:       return each([](float x, float) { return polynomialExp(x); });
    case Op::Sigmoid:   return each([](float x, float) { return 1 / (1 + polynomialExp(-x)); });
    case Op::Add:       return each(std::plus());
    case Op::Subtract:  return each(std::minus());
    case Op::Multiply:  return each(std::multiplies());
    case Op::Divide:    return each(std::divides());
    case Op::Less:      return each([](float x, float y) { return x < y ? 1.0F : 0.0F; });
    case Op::LessEqual: return each([](float x, float y) { return x <= y ? 1.0F : 0.0F; });
    default:            return false;
    }
    // clang-format on
}

FOR_EACH_PROCESSOR void addCurve(const Curve& curve, const float* heights, const float* inputs, std::span<float> sums)
{
    for (std::size_t index = 0; index < curve.rampCount(); ++index) {
        const float factor = curve.ramp(index).factor();
        const float shift = curve.ramp(index).shift();
        const float height = heights[index];
#pragma omp simd
        for (std::size_t i = 0; i < sums.size(); ++i)
            sums[i] += height * heldToUnit(inputs[i] * factor + shift);
    }
}

FOR_EACH_PROCESSOR void findCurveSlopes(const Curve& curve, const float* inputs, std::span<const float> deltas,
                                        float* slopes)
{
    for (std::size_t index = 0; index < curve.rampCount(); ++index) {
        const float factor = curve.ramp(index).factor();
        const float shift = curve.ramp(index).shift();
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t i = 0; i < deltas.size(); ++i)
            sum += deltas[i] * heldToUnit(inputs[i] * factor + shift);
        slopes[index] = sum;
    }
}

FOR_EACH_PROCESSOR void takeGuidedStep(std::span<float> state, std::size_t count, GuidedStep step)
{
    float* const weights = state.data();
    float* const means = weights + state.size() / 3;
    float* const meanSquares = means + state.size() / 3;
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
        const float limit =
            meanSquares[i] > 0 ? gradientSpikeLimit * std::sqrt(meanSquares[i] + gradientSquareFloor) : 1e6F;
        float slope = step.gradient[i] * step.perRow + 2 * step.decay * step.decayMask[i] * weights[i];
        slope = slope > limit ? limit : slope < -limit ? -limit : slope;
        means[i] = gradientMeanMemory * means[i] + (1 - gradientMeanMemory) * slope;
        meanSquares[i] = gradientSquareMemory * meanSquares[i] + (1 - gradientSquareMemory) * slope * slope;
        weights[i] += step.size
                      * (step.noise * centred(step.key, step.positions[i])
                         - means[i] / std::sqrt(meanSquares[i] + gradientSquareFloor));
    }
}

} // namespace lehr
