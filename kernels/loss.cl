// The losses of core/model/loss.h, for one vector of a tile whose forward pass is done. The generator supplies
// HUBER_THRESHOLD, and the flags SOFTMAX, HAS_ROW_WEIGHTS, LOSS_MAE, LOSS_HUBER, LOSS_MAX, LOSS_CROSS_ENTROPY and
// LOSS_ERROR_RATE.
// `row` points at the table's first column, at the vector's first row.

#define OUTPUT(k) LINE(OUTPUT_LINE + (k), vector)
#define TARGET(k) loadRows(row + (INPUT_COUNT + (k)) * (size_t)stride)
#define FOLD loadRows(row + (INPUT_COUNT + OUTPUT_COUNT) * (size_t)stride)
#define ROW_WEIGHT (HAS_ROW_WEIGHTS ? loadRows(row + (INPUT_COUNT + OUTPUT_COUNT + 1) * (size_t)stride) : ONE)
#define FOR_EACH_OUTPUT UNROLL_OUTPUTS for (int k = 0; k < OUTPUT_COUNT; ++k)

#define combine(a, b) (LOSS_MAX ? fmax(a, b) : (a) + (b))

// The log of the softmax's denominator.
INLINE Rows logSumExp(Shape shape, LINE_SPACE const Rows* lines, int vector)
{
    Rows largest = OUTPUT(0);
    FOR_EACH_OUTPUT
        largest = opMax(largest, OUTPUT(k));
    Rows sum = ZERO;
    FOR_EACH_OUTPUT
        sum += opExp(OUTPUT(k) - largest);
    return largest + log(sum);
}

#define PREDICTION(k) (SOFTMAX ? opExp(OUTPUT(k) - normaliser) : OUTPUT(k))

// Times the row's weight. Infinite if the network's outputs are not finite.
INLINE Rows rowLoss(Shape shape, LINE_SPACE const Rows* lines, int vector, __global const float* row, uint stride)
{
    const Rows normaliser = SOFTMAX || LOSS_CROSS_ENTROPY ? logSumExp(shape, lines, vector) : ZERO;
    Rows loss = ZERO;
    Rows right = ZERO;
    Rows bestWrong = (Rows)(-MAXFLOAT);
    Rows total = ZERO; // A comparison would lose a NaN, and a sum does not.
    FOR_EACH_OUTPUT {
        const Rows error = PREDICTION(k) - TARGET(k);
        const Rows size = opAbs(error);
        total += OUTPUT(k);
        if (LOSS_ERROR_RATE) {
            right += TARGET(k) * OUTPUT(k);
            bestWrong = TARGET(k) > 0.5f ? bestWrong : opMax(bestWrong, OUTPUT(k));
        } else if (LOSS_CROSS_ENTROPY) {
            loss += TARGET(k) * (normaliser - OUTPUT(k));
        } else if (LOSS_MAX) {
            loss = opMax(loss, size);
        } else if (LOSS_MAE) {
            loss += size * (1.0f / OUTPUT_COUNT);
        } else if (LOSS_HUBER) {
            const Rows inner = opMin(size, (Rows)(HUBER_THRESHOLD));
            loss += inner * (2.0f * size - inner) * (1.0f / OUTPUT_COUNT);
        } else {
            loss += error * error * (1.0f / OUTPUT_COUNT);
        }
    }
    if (LOSS_ERROR_RATE)
        loss = right > bestWrong ? ZERO : ONE;
    total = LOSS_ERROR_RATE || LOSS_MAX || SOFTMAX ? total + loss : loss;
    return isFinite(total) ? loss * ROW_WEIGHT : (Rows)(INFINITY);
}

// The slope of one output's term against its error. The worst error has none to follow, so the square stands in.
INLINE Rows errorSlope(Shape shape, Rows error)
{
    if (LOSS_MAE)
        return opSign(error) * (1.0f / OUTPUT_COUNT);
    return (LOSS_HUBER ? clamp(error, -HUBER_THRESHOLD, HUBER_THRESHOLD) : error) * (2.0f / OUTPUT_COUNT);
}

// Turns the output layer's slopes into its deltas, each row's times `weight` and its own weight.
// Cross-entropy stands in for the error rate.
INLINE void outputDeltas(Shape shape, LINE_SPACE Rows* lines, int vector, __global const float* row, uint stride,
                         Rows weight)
{
    const bool isEntropy = LOSS_CROSS_ENTROPY || LOSS_ERROR_RATE;
    const Rows normaliser = SOFTMAX || isEntropy ? logSumExp(shape, lines, vector) : ZERO;
    weight *= ROW_WEIGHT;
    Rows mean = ZERO;
    if (SOFTMAX && !isEntropy) {
        FOR_EACH_OUTPUT
            mean += PREDICTION(k) * errorSlope(shape, PREDICTION(k) - TARGET(k));
    }
    FOR_EACH_OUTPUT {
        const Rows prediction = SOFTMAX || isEntropy ? opExp(OUTPUT(k) - normaliser) : OUTPUT(k);
        const Rows slope = isEntropy ? prediction - TARGET(k) : errorSlope(shape, prediction - TARGET(k));
        LINE(OUTPUT_DELTA_LINE + k, vector) *= weight * (SOFTMAX && !isEntropy ? prediction * (slope - mean) : slope);
    }
}
