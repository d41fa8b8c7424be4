// The losses of core/model/loss.h, for one vector of a tile whose forward pass is done. The generator supplies
// SOFTMAX, HUBER_THRESHOLD and one of LOSS_MSE, LOSS_MAE, LOSS_HUBER, LOSS_MAX, LOSS_CROSS_ENTROPY, LOSS_ERROR_RATE.
// `row` points at the table's first column, at the vector's first row.

#define OUTPUT(k) LINE(OUTPUT_LINE + (k), vector)
#define TARGET(k) loadRows(row + (INPUT_COUNT + (k)) * (size_t)stride)
#define FOLD loadRows(row + (INPUT_COUNT + OUTPUT_COUNT) * (size_t)stride)
#define FOR_EACH_OUTPUT UNROLL_OUTPUTS for (int k = 0; k < OUTPUT_COUNT; ++k)

#if LOSS_MAX
#define combine(a, b) fmax(a, b)
#else
#define combine(a, b) ((a) + (b))
#endif

// The log of the softmax's denominator.
INLINE Rows logSumExp(LINE_SPACE const Rows* lines, int vector)
{
    Rows largest = OUTPUT(0);
    FOR_EACH_OUTPUT
        largest = opMax(largest, OUTPUT(k));
    Rows sum = ZERO;
    FOR_EACH_OUTPUT
        sum += opExp(OUTPUT(k) - largest);
    return largest + log(sum);
}

#if SOFTMAX
#define PREDICTION(k) opExp(OUTPUT(k) - normaliser)
#else
#define PREDICTION(k) OUTPUT(k)
#endif

INLINE Rows rowLoss(LINE_SPACE const Rows* lines, int vector, __global const float* row, uint stride)
{
    const Rows normaliser = SOFTMAX || LOSS_CROSS_ENTROPY ? logSumExp(lines, vector) : ZERO;
    Rows loss = ZERO;
#if LOSS_ERROR_RATE
    Rows right = ZERO;
    Rows bestWrong = (Rows)(-INFINITY);
    FOR_EACH_OUTPUT {
        right += TARGET(k) * OUTPUT(k);
        bestWrong = TARGET(k) > 0.5f ? bestWrong : opMax(bestWrong, OUTPUT(k));
    }
    loss = (right > bestWrong ? ZERO : ONE) + 0.0f * right;
#else
    FOR_EACH_OUTPUT {
        const Rows error = PREDICTION(k) - TARGET(k);
        const Rows size = opAbs(error);
#if LOSS_CROSS_ENTROPY
        loss += TARGET(k) * (normaliser - OUTPUT(k));
#elif LOSS_MAX
        loss = opMax(loss, size) + 0.0f * size;
#elif LOSS_MAE
        loss += size * (1.0f / OUTPUT_COUNT);
#elif LOSS_HUBER
        const Rows inner = opMin(size, (Rows)(HUBER_THRESHOLD));
        loss += inner * (2.0f * size - inner) * (1.0f / OUTPUT_COUNT);
#else
        loss += error * error * (1.0f / OUTPUT_COUNT);
#endif
    }
#endif
    return loss < INFINITY ? loss : (Rows)(INFINITY);
}

// The slope of one output's term against its error. The worst error has none to follow, so the square stands in.
INLINE Rows errorSlope(Rows error)
{
#if LOSS_MAE
    return opSign(error) * (1.0f / OUTPUT_COUNT);
#elif LOSS_HUBER
    return clamp(error, -HUBER_THRESHOLD, HUBER_THRESHOLD) * (2.0f / OUTPUT_COUNT);
#else
    return error * (2.0f / OUTPUT_COUNT);
#endif
}

// Turns the output layer's slopes into its deltas, each row's times its `weight`.
// Cross-entropy stands in for the error rate.
INLINE void outputDeltas(LINE_SPACE Rows* lines, int vector, __global const float* row, uint stride, Rows weight)
{
#if LOSS_CROSS_ENTROPY || LOSS_ERROR_RATE
    const Rows normaliser = logSumExp(lines, vector);
    FOR_EACH_OUTPUT
        LINE(OUTPUT_DELTA_LINE + k, vector) *= weight * (opExp(OUTPUT(k) - normaliser) - TARGET(k));
#elif SOFTMAX
    const Rows normaliser = logSumExp(lines, vector);
    Rows mean = ZERO;
    FOR_EACH_OUTPUT
        mean += PREDICTION(k) * errorSlope(PREDICTION(k) - TARGET(k));
    FOR_EACH_OUTPUT
        LINE(OUTPUT_DELTA_LINE + k, vector) *= weight * PREDICTION(k) * (errorSlope(PREDICTION(k) - TARGET(k)) - mean);
#else
    FOR_EACH_OUTPUT
        LINE(OUTPUT_DELTA_LINE + k, vector) *= weight * errorSlope(OUTPUT(k) - TARGET(k));
#endif
}
