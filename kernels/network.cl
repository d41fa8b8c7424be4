// Whole passes over a tile and over the table. The generator supplies FOR_EACH_LAYER and FOR_EACH_LAYER_BACKWARDS.

INLINE void forwardTile(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines,
                        __global const float* row, uint stride, bool learning)
{
    loadInputs(shape, weights, lines, row, stride, learning);
#define FORWARD(number) forward##number(shape, layer, weights, lines, learning);
    FOR_EACH_LAYER(FORWARD)
}

// From the output layer's deltas to those of every other unit.
INLINE void backwardTile(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines)
{
    syncTile();
#define BACKWARD(number) backward##number(shape, layer, weights, lines);
    FOR_EACH_LAYER_BACKWARDS(BACKWARD)
}

// `value` for the rows of a vector, which starts at `first`, that come before `end`; 0 for the others.
INLINE Rows before(uint end, uint first, Rows value)
{
    return first + (RowBits)(PASTE(RAMP, ROW_WIDTH)) < end ? value : ZERO;
}

INLINE float combineRows(Shape shape, Rows rows)
{
#if ROW_WIDTH == 16
    const float8 eight = combine(rows.lo, rows.hi);
#elif ROW_WIDTH == 8
    const float8 eight = rows;
#endif
#if ROW_WIDTH >= 8
    const float4 four = combine(eight.lo, eight.hi);
#elif ROW_WIDTH == 4
    const float4 four = rows;
#endif
#if ROW_WIDTH >= 4
    const float2 two = combine(four.lo, four.hi);
    return combine(two.x, two.y);
#elif ROW_WIDTH == 2
    return combine(rows.x, rows.y);
#else
    return rows;
#endif
}

// Combines a value from each member, in a fixed order, and gives all of them the result. TEAM is 1 or a multiple of 16.
#if LANES > 1 && !LINES_ARE_GLOBAL
#define DECLARE_SHARED __local float4* const shared = (__local float4*)lines // The tile is done with by then.
#else
#define DECLARE_SHARED __local float4 shared[TEAM / 4 + 4]
#endif
INLINE float combineTeam(Shape shape, __local float4* shared, float value)
{
#if TEAM > 1
    __local float* const values = (__local float*)shared;
    values[16 + MEMBER] = value;
    syncTeam();
    if (MEMBER < 16) {
        UNROLL for (uint i = 1; i < TEAM / 16; ++i)
            value = combine(value, values[16 + 16 * i + MEMBER]);
        values[MEMBER] = value;
    }
    syncTeam();
    const float4 four = combine(combine(shared[0], shared[1]), combine(shared[2], shared[3]));
    value = combine(combine(four.x, four.y), combine(four.z, four.w));
#endif
    return value;
}

// This member's part of the loss over the first `rowCount` rows: outside the fold, and inside it.
INLINE float2 tableLoss(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines,
                        __global const float* table, uint stride, uint rowCount, bool hasFold, int fold)
{
    Rows outside = ZERO;
    Rows inside = ZERO;
    for (uint first = MEMBER / LANES * TILE_ROWS; first < rowCount; first += TEAM / LANES * TILE_ROWS) {
        // The offset is always 0. Without it a compiler lifts every weight out of this loop, and spills them all.
        forwardTile(shape, weights + (first >> 31), lines, table + first, stride, false);
        for (uint vector = LANE; vector < TILE_VECTORS; vector += LANES) {
            __global const float* const row = table + first + vector * ROW_WIDTH;
            const Rows loss = before(rowCount, first + vector * ROW_WIDTH, rowLoss(shape, lines, vector, row, stride));
            const Rows folds = hasFold ? FOLD : ZERO;
            outside = combine(outside, hasFold ? (folds == (float)fold ? ZERO : loss) : loss);
            inside = combine(inside, hasFold ? (folds == (float)fold ? loss : ZERO) : ZERO);
        }
    }
    syncTile();
    return (float2)(combineRows(shape, outside), combineRows(shape, inside));
}
