// The operations of an expression's tape (core/expr/tape.h), on a vector of rows.

#define ZERO ((Rows)(0.0f))
#define ONE ((Rows)(1.0f))
#define LOG2_E 1.44269504f
#define ROUNDER 12582912.0f // Adding 1.5 * 2^23 leaves the nearest integer in a float's low bits.

#if NATIVE_MATH
#define opDivide(a, b) ((a) * nativeRecip(b))

// e^(factor * x), for a constant factor.
INLINE Rows exponential(float factor, Rows x)
{
    return nativeExp2(x * (factor * LOG2_E));
}
#elif ROW_WIDTH == 16 && defined(__AVX512DQ__)
#define opDivide(a, b) ((a) / (b))

// AVX-512 takes a number's fraction, and scales by a power of two, in one instruction each and over the whole range.
INLINE Rows exponential(float factor, Rows x)
{
    const Rows t = x * (factor * LOG2_E);
    const Rows f = __builtin_ia32_reduceps512_mask(t, 9, t, 0xffff, 4); // t - floor(t)
    const Rows power = ((((0.00186713102f * f + 0.00901702829f) * f + 0.0557999146f) * f + 0.24016445f) * f + 0.693151312f) * f + 1.0f;
    return __builtin_ia32_scalefps512_mask(power, t, t, 0xffff, 4);
}
#else
#define opDivide(a, b) ((a) / (b))

// A CPU driver's own exp() is a call that spills every accumulator. This is within two units in the last place.
INLINE Rows exponential(float factor, Rows x)
{
    const Rows reach = (Rows)(88.0f / fabs(factor));
    const Rows low = factor > 0 ? -reach : -1.008f * reach; // Far enough for 2^n to become 0 or infinity.
    const Rows high = factor > 0 ? 1.008f * reach : reach;
    x = low > x ? low : x; // In this order NaN passes through.
    x = high < x ? high : x;
    const Rows rounded = fma(x, (Rows)(factor * LOG2_E), (Rows)(ROUNDER + 127.0f));
    const Rows f = fma(x, (Rows)(factor * LOG2_E), (ROUNDER + 127.0f) - rounded);
    const Rows power = (((1.32647e-3f * f + 9.671513e-3f) * f + 5.5507337e-2f) * f + 0.24022242f) * f + 0.69314698f;
    return (power * f + 1.0f) * asRows(asRowBits(rounded) << 23);
}
#endif

// sin(x + pi * turn), for a turn of 0 or 1/2. The built-in's reduction of huge arguments triples a build's time.
INLINE Rows sine(Rows x, float turn)
{
    const Rows rounded = fma(x, (Rows)(M_1_PI_F), (Rows)(turn)) + ROUNDER;
    const Rows halfTurns = rounded - ROUNDER - turn;
    Rows r = fma(halfTurns, (Rows)(8.74227766e-8f), fma(halfTurns, (Rows)(-3.14159274f), x));
    r = r > 2.0f ? (Rows)(2.0f) : r < -2.0f ? (Rows)(-2.0f) : r; // Only beyond 2^22 turns, where no digit is left.
    const Rows s = r * r;
    const Rows tail = (((-2.39e-8f * s + 2.7526e-6f) * s - 1.98409e-4f) * s + 8.3333315e-3f) * s - 0.16666667f;
    return asRows(asRowBits(r * s * tail + r) ^ asRowBits(rounded) << 31);
}

#define opNegate(a) (-(a))
#define opExp(a) exponential(1.0f, a)
#define opLog log
#define opLog1p log1p
#define opSqrt sqrt
#define opAbs(a) asRows(asRowBits(a) & 0x7fffffffu)
#define opSin(a) sine(a, 0.0f)
#define opCos(a) sine(a, 0.5f)
#define opTan(a) (sine(a, 0.0f) / sine(a, 0.5f))
#define opAtan atan
#define opSinh sinh
#define opCosh cosh
#define opTanh(a) (1.0f - opDivide((Rows)(2.0f), exponential(2.0f, a) + 1.0f))
#define opAsinh asinh
#define opErf erf
#define opFloor floor
#define opCeil ceil
#define opRound rint
#define opSign(a) ((a) > 0.0f ? ONE : (a) < 0.0f ? -ONE : (a))
#define opSigmoid(a) opDivide(ONE, exponential(-1.0f, a) + 1.0f)
#define opSoftplus(a) (opMax(a, ZERO) + log1p(exponential(-1.0f, opAbs(a))))
#define opAdd(a, b) ((a) + (b))
#define opSubtract(a, b) ((a) - (b))
#define opMultiply(a, b) ((a) * (b))
#define opPow pow
#define opMin(a, b) ((b) < (a) ? (b) : (a))
#define opMax(a, b) ((b) > (a) ? (b) : (a))
#define opLess(a, b) ((a) < (b) ? ONE : ZERO)
#define opLessEqual(a, b) ((a) <= (b) ? ONE : ZERO)
#define opEqual(a, b) ((a) == (b) ? ONE : ZERO)
#define opSelect(a, b, c) ((a) != 0.0f ? (b) : (c))

// By its bits, since some compilers take every float for finite.
#define isFinite(a) ((asRowBits(a) & 0x7f800000u) != 0x7f800000u)
#define finiteOrZero(a) (isFinite(a) ? (a) : ZERO)
