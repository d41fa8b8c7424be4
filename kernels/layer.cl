// One layer's arithmetic. The generator repeats this text for each layer, after these:
//   LAYER(name)                  the name with the layer's number
//   FAN_IN, WIDTH                its inputs and units
//   FIRST_WEIGHT                 where its weights start
//   INPUT_LINE, VALUE_LINE       the tile's lines for its first input and its first unit
//   DELTA_LINE, INPUT_DELTA_LINE those for their deltas; the second is 0 if nothing before the layer is trained
//   UNROLL_BLOCKS, UNROLL_INPUTS, UNROLL_UNITS
//   CONSTANT_COUNT, FIRST_CONSTANT, CONSTANT_LINE   its activation's learned constants: where they lie, and their lines
//   INPUT_CONSTANT_COUNT, INPUT_CONSTANT_LINE       those of the layer before
//   LAYER(activate)(x, constants) and LAYER(activateWithSlope)(x, constants, &slope, constantSlopes)
// The general program has this text once, and VALUE_TAPE and SLOPE_TAPE in place of the two functions.
//
// Units go in blocks of four. The weights are [block][input, then the bias, padded to four][unit of the block],
// so one 16-byte load feeds four units. Padding is never read into a result. Indices are signed, which lets a
// compiler fold their constant parts into addresses.

#define QUAD(block, input)                                                                                             \
    ((WEIGHT_SPACE const float4*)weights)[FIRST_WEIGHT / 4 + (Index)(block) * (DIVIDE_UP(FAN_IN + 1, 4) * 4) + (input)]
#define PART(quad, k) ((k) == 0 ? (quad).x : (k) == 1 ? (quad).y : (k) == 2 ? (quad).z : (quad).w)
// A GPU loads a whole quad at once, and a CPU spreads one weight over a vector as it loads it.
#define WEIGHT(block, input, k)                                                                                        \
    (TEAM > 1 ? PART(QUAD(block, input), k) : ((WEIGHT_SPACE const float*)&QUAD(block, input))[k])
#define SPANS (TILE_VECTORS / SPAN)
#define CONSTANTS ((WEIGHT_SPACE const float*)weights + FIRST_CONSTANT)
// A unit's slope against a constant waits here, and the backward pass makes it that unit's share of the gradient.
#define OWN_SHARE(index, unit) (CONSTANT_LINE + CONSTANT_COUNT + (index) * WIDTH + (unit))
#define INPUT_SHARE(index, input) (INPUT_CONSTANT_LINE + INPUT_CONSTANT_COUNT + (index) * FAN_IN + (input))

// Runs the statement for each unit k of a block and each row vector s of a span, with both as constants.
#define FOR_EACH_IN_BLOCK(count)                                                                                       \
    UNROLL for (int k = 0; k < 4; ++k) UNROLL for (int s = 0; s < SPAN; ++s) if (k < (count))

// Where a block's count of units is no constant, it is quicker to compute all four and store fewer.
#define COMPUTED(count) (GENERAL ? 4 : (count))

// While learning, a unit's slope waits in its delta line for the backward pass.
INLINE void LAYER(forwardBlock)(Shape shape, Shape layer, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines,
                                int block, int units, int vector, bool learning)
{
    Rows sums[4][SPAN];
    const float4 bias = QUAD(block, FAN_IN);
    FOR_EACH_IN_BLOCK(COMPUTED(units))
        sums[k][s] = (Rows)(PART(bias, k));
    UNROLL_INPUTS
    for (int input = 0; input < FAN_IN; ++input) {
        const float4 quad = QUAD(block, input);
        FOR_EACH_IN_BLOCK(COMPUTED(units))
            sums[k][s] += LINE(INPUT_LINE + input, vector + s) * PART(quad, k);
    }
#if GENERAL
    Rows values[4 * SPAN];
    Rows slopes[4 * SPAN];
    DECLARE_REGISTERS;
    FOR_EACH_IN_BLOCK(4)
        values[k * SPAN + s] = sums[k][s];
    interpret(shape + (learning ? SLOPE_TAPE : VALUE_TAPE), CONSTANTS, registers, values, slopes);
    for (int index = 0; learning && index < CONSTANT_COUNT; ++index) {
        FOR_EACH_IN_BLOCK(units)
            LINE(OWN_SHARE(index, 4 * block + k), vector + s) = CONSTANT_SLOPE(shape + SLOPE_TAPE, index, k * SPAN + s);
    }
    FOR_EACH_IN_BLOCK(units) {
        LINE(VALUE_LINE + 4 * block + k, vector + s) = values[k * SPAN + s];
        if (learning)
            LINE(DELTA_LINE + 4 * block + k, vector + s) = slopes[k * SPAN + s];
    }
#else
    FOR_EACH_IN_BLOCK(units) {
        if (learning) {
            Rows slope;
            Rows constantSlopes[CONSTANT_COUNT + 1];
            LINE(VALUE_LINE + 4 * block + k, vector + s)
                = LAYER(activateWithSlope)(sums[k][s], CONSTANTS, &slope, constantSlopes);
            UNROLL for (int index = 0; index < CONSTANT_COUNT; ++index)
                LINE(OWN_SHARE(index, 4 * block + k), vector + s) = constantSlopes[index];
            LINE(DELTA_LINE + 4 * block + k, vector + s) = slope;
        } else {
            LINE(VALUE_LINE + 4 * block + k, vector + s) = LAYER(activate)(sums[k][s], CONSTANTS);
        }
    }
#endif
}

INLINE void LAYER(forward)(Shape shape, Shape layer, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines,
                           bool learning)
{
    UNROLL_BLOCKS
    for (uint task = LANE; task < DIVIDE_UP(WIDTH, 4) * SPANS; task += LANES) {
        const int block = task / SPANS;
        if (GENERAL)
            LAYER(forwardBlock)(shape, layer, weights, lines, block, WIDTH - 4 * block, task % SPANS * SPAN, learning);
        else if (WIDTH % 4 == 0 || block < WIDTH / 4)
            LAYER(forwardBlock)(shape, layer, weights, lines, block, 4, task % SPANS * SPAN, learning);
        else
            LAYER(forwardBlock)(shape, layer, weights, lines, WIDTH / 4, WIDTH % 4, task % SPANS * SPAN, learning);
    }
    syncTile();
}

// Turns the slopes of a block of this layer's inputs into their deltas.
INLINE void LAYER(backwardBlock)(Shape shape, Shape layer, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines,
                                 int firstInput, int inputs, int vector)
{
    Rows sums[4][SPAN];
    FOR_EACH_IN_BLOCK(COMPUTED(inputs))
        sums[k][s] = ZERO;
    #define ADD_UNIT(block, unit)                                                                                          \
    FOR_EACH_IN_BLOCK(COMPUTED(inputs))                                                                                \
        sums[k][s] += LINE(DELTA_LINE + 4 * (block) + (unit), vector + s) * WEIGHT(block, firstInput + k, unit)
    UNROLL_UNITS
    for (int block = 0; block < WIDTH / 4; ++block) {
        UNROLL for (int unit = 0; unit < 4; ++unit)
            ADD_UNIT(block, unit);
    }
    UNROLL for (int unit = 0; unit < 3; ++unit) {
        if (unit < WIDTH % 4)
            ADD_UNIT(WIDTH / 4, unit);
    }
    FOR_EACH_IN_BLOCK(inputs)
        LINE(INPUT_DELTA_LINE + firstInput + k, vector + s) *= sums[k][s];
    for (int index = 0; index < INPUT_CONSTANT_COUNT; ++index) {
        FOR_EACH_IN_BLOCK(inputs)
            LINE(INPUT_SHARE(index, firstInput + k), vector + s) *= sums[k][s];
    }
}

INLINE void LAYER(backward)(Shape shape, Shape layer, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines)
{
    const uint blocks = INPUT_DELTA_LINE > 0 ? DIVIDE_UP(FAN_IN, 4) : 0;
    UNROLL_BLOCKS
    for (uint task = LANE; task < blocks * SPANS; task += LANES) {
        const int block = task / SPANS;
        if (GENERAL)
            LAYER(backwardBlock)(shape, layer, weights, lines, 4 * block, FAN_IN - 4 * block, task % SPANS * SPAN);
        else if (FAN_IN % 4 == 0 || block < FAN_IN / 4)
            LAYER(backwardBlock)(shape, layer, weights, lines, 4 * block, 4, task % SPANS * SPAN);
        else
            LAYER(backwardBlock)(shape, layer, weights, lines, FAN_IN / 4 * 4, FAN_IN % 4, task % SPANS * SPAN);
    }
    if (GENERAL || blocks > 0)
        syncTile();
    // Nothing reads these sums before the first layer's barrier, or else the one that follows here.
    for (uint task = LANE; task < INPUT_CONSTANT_COUNT * TILE_VECTORS; task += LANES) {
        Rows sum = ZERO;
        for (int input = 0; input < FAN_IN; ++input)
            sum += LINE(INPUT_SHARE(task / TILE_VECTORS, input), task % TILE_VECTORS);
        LINE(INPUT_CONSTANT_LINE + task / TILE_VECTORS, task % TILE_VECTORS) = sum;
    }
    if (!GENERAL && INPUT_CONSTANT_COUNT > 0)
        syncTile();
}
