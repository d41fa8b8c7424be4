// The head: the small layers from FIRST_HEAD_LAYER on, the loss, and the way back, in one launch. A launch costs more
// than their arithmetic does. A team takes one row, and keeps its part of `work`, from HEAD_START on, in local memory.

#define AT(offset) ((offset) - HEAD_START)
#define LOCAL_WIDE(offset) (*(__local Wide*)(lines + AT(offset)))
#define FOR_EACH_HEAD_LAYER(index) UNROLL for (uint index = FIRST_HEAD_LAYER; index < LAYER_COUNT; ++index)

// Members divide a layer's units by the Wide, and its inputs into as many parts as that leaves members for.
INLINE void forwardRow(uint index, __global const float* network, __local float* lines, __local Wide* partials)
{
    const Layer layer = layerAt(index);
    const uint vectors = DIVIDE_UP(layer.width, WIDE_WIDTH);
    const uint parts = clamp(min(TEAM / vectors, (layer.fanIn + 4) / 4), 1u, 32u);
    for (uint task = MEMBER; task < parts * vectors; task += TEAM) {
        __global const float* const weights = network + layer.weights + task % vectors * WIDE_WIDTH;
        Wide sum = 0.0f;
        UNROLL_TURNS for (uint turn = 0; turn < DIVIDE_UP(layer.fanIn + 1, parts); ++turn) {
            // No branch, so that the loads can all be under way together.
            const uint input = turn * parts + task / vectors;
            const uint safe = min(input, layer.fanIn);
            sum += (input == safe ? lines[AT(layer.inputs) + safe] : 0.0f) * WIDE_AT(weights + safe * layer.columns);
        }
        partials[task] = sum;
    }
    syncTeam();
    for (uint unit = MEMBER; unit < layer.deltas - layer.values; unit += TEAM) {
        float slope = 0.0f;
        float value = unit == layer.width ? 1.0f : 0.0f;
        if (unit < layer.width) {
            float sum = 0.0f;
            UNROLL for (uint part = 0; part < parts; ++part)
                sum += ((__local const float*)partials)[part * vectors * WIDE_WIDTH + unit];
            float shares[MOST_CONSTANTS + 1];
            value = activate(index, sum, network + layer.constants, &slope, shares);
            FOR_EACH_CONSTANT(layer)
                lines[AT(SHARE(layer)) + unit] = shares[c];
        }
        lines[AT(layer.values) + unit] = value;
        lines[AT(layer.deltas) + unit] = slope;
    }
    syncTeam();
}

INLINE void backwardRow(uint index, __global const float* network, __local float* lines)
{
    const Layer layer = layerAt(index);
    for (uint input = MEMBER; input < layer.fanIn; input += TEAM) {
        Lanes sums = {(Wide)(0.0f)};
        for (uint unit = 0; unit < layer.width; unit += WIDE_WIDTH)
            sums.wide += WIDE_AT(network + layer.weights + input * layer.columns + unit)
                * LOCAL_WIDE(layer.deltas + unit);
        float sum = 0.0f;
        UNROLL for (uint lane = 0; lane < WIDE_WIDTH; ++lane)
            sum += lane < layer.width ? sums.lanes[lane] : 0.0f;
        lines[AT(layerAt(index - 1).deltas) + input] *= sum;
        FOR_EACH_CONSTANT(layerAt(index - 1))
            lines[AT(SHARE(layerAt(index - 1))) + input] *= sum;
    }
    syncTeam();
}

// 1 if the first of the largest outputs is the true class.
INLINE float isRight(__local const float* lines, __global const float* row)
{
    uint best = 0;
    for (uint k = 1; k < OUTPUT_COUNT; ++k)
        best = lines[OUTPUT_LINE + k] > lines[OUTPUT_LINE + best] ? k : best;
    return row[INPUT_COUNT + best];
}

TEAM_KERNEL void head(BATCH_ARGUMENTS)
{
    __local Wide wides[AT(WORK_STRIDE) / WIDE_WIDTH];
    __local Wide partials[HEAD_PARTIALS];
    __local float* const lines = (__local float*)wides;
    const uint place = get_group_id(0);
    __global const float* const row = table + (size_t)rowOrder[first + place] * TABLE_STRIDE;
    __global float* const own = work + (size_t)place * WORK_STRIDE;
    const float lossSoFar = tallies[2 * place];
    const float rightSoFar = tallies[2 * place + 1];

    for (uint at = HEAD_START + MEMBER * WIDE_WIDTH; at < HEAD_INPUT_END; at += TEAM * WIDE_WIDTH)
        LOCAL_WIDE(at) = WIDE_AT((FIRST_HEAD_LAYER == 0 ? row : own) + at);
    syncTeam();
    FOR_EACH_HEAD_LAYER(index)
        forwardRow(index, network, lines, partials);

    // On a GPU these three go to different warps, and so run side by side.
    if (MEMBER == 0)
        outputDeltas(0, lines, 0, row, 1, 1.0f);
    if (MEMBER == 32 % TEAM)
        tallies[2 * place] = lossSoFar + rowLoss(0, lines, 0, row, 1);
    if (MEMBER == 64 % TEAM)
        tallies[2 * place + 1] = rightSoFar + isRight(lines, row);
    syncTeam();

    UNROLL for (uint index = LAYER_COUNT - 1; index >= max(FIRST_HEAD_LAYER, 1); --index)
        backwardRow(index, network, lines);
    for (uint at = layerAt(max(FIRST_HEAD_LAYER, 1) - 1).values + MEMBER * WIDE_WIDTH; at < WORK_STRIDE;
         at += TEAM * WIDE_WIDTH)
        WIDE_AT(own + at) = LOCAL_WIDE(at);
}
