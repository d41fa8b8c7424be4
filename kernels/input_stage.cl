// What the first layer reads, as core/model/input_stage.h describes it. After the layers, a network holds:
//   from FIRST_SCALE   any input scales, four to every 16 floats; then likewise each layer's learned constants
//   from FIRST_HEIGHT  each curve's heights, padded to a multiple of 16
//   from DENSE_COUNT   the factor and the shift of each of those heights' ramps, which are 0 for padding
//   from FIRST_SOURCE  an int4 for each of the STAGED_COUNT values that the first layer reads: its column of the table,
//                      its number of ramps, the place of its first trained number, and an embedding's width
//   then               the embeddings, each [level][number]
// Without an input stage it ends at FIRST_HEIGHT.

#define FLOATS(weights) ((WEIGHT_SPACE const float*)(weights))
#define SOURCE(line) ((WEIGHT_SPACE const int4*)(FLOATS(weights) + FIRST_SOURCE))[line]
// A graphics card clamps in one instruction, and a CPU's driver would test for NaN.
#define RAMP(x, ramp, Type)                                                                                            \
    (TEAM > 1 ? clamp((x) * (ramp).s0 + (ramp).s1, 0.0f, 1.0f)                                                         \
              : opMin(opMax((x) * (ramp).s0 + (ramp).s1, (Type)(0.0f)), (Type)(1.0f)))

// An input is the slope of its own scale, so while learning it waits in its delta line.
INLINE void loadDirectInput(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines, uint line,
                            uint vector, Rows value, bool learning)
{
    if (HAS_INPUT_SCALES && learning)
        LINE(STAGED_DELTA_LINE + line, vector) = value;
    if (HAS_INPUT_SCALES)
        value *= FLOATS(weights)[FIRST_SCALE + line / 4 * 16 + line % 4];
    LINE(FIRST_INPUT_LINE + line, vector) = value;
}

// For a span of row vectors from `vector` on.
INLINE void loadStagedInput(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines,
                            __global const float* row, uint stride, uint line, uint vector, bool learning)
{
    const int4 source = SOURCE(line);
    __global const float* const cells = row + source.x * (size_t)stride + vector * ROW_WIDTH;
    Rows inputs[SPAN];
    Rows values[SPAN];
    UNROLL for (int s = 0; s < SPAN; ++s) {
        inputs[s] = loadRows(cells + s * ROW_WIDTH);
        values[s] = ZERO;
        if (learning)
            LINE(STAGED_DELTA_LINE + line, vector + s) = ONE;
    }
    WEIGHT_SPACE const float* const numbers = FLOATS(weights) + source.z;
    if (source.y > 0) {
        WEIGHT_SPACE const float2* const ramps =
            (WEIGHT_SPACE const float2*)(FLOATS(weights) + DENSE_COUNT) + (source.z - FIRST_HEIGHT);
        for (int first = 0; first < source.y; first += 4) {
            UNROLL for (int k = 0; k < 4; ++k) UNROLL for (int s = 0; s < SPAN; ++s)
                values[s] += numbers[first + k] * RAMP(inputs[s], ramps[first + k], Rows);
        }
        UNROLL for (int s = 0; s < SPAN; ++s)
            LINE(FIRST_INPUT_LINE + line, vector + s) = values[s];
    } else if (source.w > 0) {
        for (int i = 0; i < SPAN * ROW_WIDTH; ++i) {
            const int level = (int)cells[i];
            ((LINE_SPACE float*)&LINE(FIRST_INPUT_LINE + line, vector))[i]
                = level > 0 ? numbers[(level - 1) * source.w] : 0.0f;
        }
    } else {
        UNROLL for (int s = 0; s < SPAN; ++s)
            loadDirectInput(shape, weights, lines, line, vector + s, inputs[s], learning);
    }
}

// `row` points at the table's first column, at the tile's first row.
INLINE void loadInputs(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines,
                       __global const float* row, uint stride, bool learning)
{
    if (HAS_INPUT_STAGE) {
        for (uint task = LANE; task < STAGED_COUNT * SPANS; task += LANES)
            loadStagedInput(shape, weights, lines, row, stride, task / SPANS, task % SPANS * SPAN, learning);
    } else {
        UNROLL_LOADS
        for (uint task = LANE; task < INPUT_COUNT * TILE_VECTORS; task += LANES) {
            const uint input = task / TILE_VECTORS;
            const uint vector = task % TILE_VECTORS;
            const Rows value = loadRows(row + input * (size_t)stride + vector * ROW_WIDTH);
            loadDirectInput(shape, weights, lines, input, vector, value, learning);
        }
    }
    syncTile();
}

// Moves the embeddings of the levels among a tile's first `count` rows, whose deltas are in the tile. Each level has
// one member that takes its rows in order. `rarities` has the table's rows for each one of the level, and `visits` and
// `meanSquares` are the chain's second and third arrays.
INLINE void moveEmbeddings(Shape shape, WEIGHT_SPACE Wide* weights, LINE_SPACE const Rows* lines,
                           __global const float* row, uint stride, uint count, Control control, float stepSize,
                           float perRow, float squareFloor, __global const float* rarities, __global float* visits,
                           __global float* meanSquares)
{
    const uint parts = TEAM > 1 ? 32 : 1;
    const uint lineCount = max(EMBEDDED_COUNT, 1);
    for (uint task = MEMBER; task < EMBEDDED_COUNT * parts; task += TEAM) {
        const uint line = STAGED_COUNT - 1 - task % lineCount;
        const int4 source = SOURCE(line);
        for (uint i = 0; i < count; ++i) {
            const uint level = (uint)row[source.x * (size_t)stride + i];
            if (level % parts != task / lineCount || level == 0
                || row[(INPUT_COUNT + OUTPUT_COUNT) * (size_t)stride + i] == (float)control.fold)
                continue;
            const uint at = source.z + (level - 1) * source.w;
            WEIGHT_SPACE float* const weight = (WEIGHT_SPACE float*)weights + at;
            const float slope = ((LINE_SPACE const float*)&LINE(STAGED_DELTA_LINE + line, 0))[i]
                                + 2.0f * control.decay * rarities[at] * *weight;
            const float visit = visits[at] = min(visits[at] + 1.0f, EMBEDDING_VISIT_MEMORY);
            const float meanSquare = meanSquares[at] += (slope * slope - meanSquares[at]) / visit;
            const float gain = min(native_sqrt(rarities[at] * perRow), EMBEDDING_GAIN_LIMIT);
            *weight -= stepSize * gain * slope * native_rsqrt(meanSquare + squareFloor);
        }
    }
}
