// The quench: one network on the whole device, as core/compute/quench/quench_engine.h describes it. The groups share
// out the rows, a tile at a time, and read the network where it lies.
//
// factors  [line][factorStride]: each layer's inputs and deltas, turned into their eigenbases. A weight's slope for a
//          row is the product of two of these lines. With a pass for each output, the passes lie end to end.
// bases    For each basis: [block of four axes][source line, and then a constant 1][axis of the block].
// Steps and slopes are in Topology's order, and networks in that of layer.cl.

#define FOR_EACH_TILE_VECTOR for (uint vector = MEMBER; vector < TILE_VECTORS; vector += TEAM)
#define ROWS_AT(address) (*(__global Rows*)(address))

// Each network takes `groups` groups. For the first `rowCount` rows, it leaves
//   errors  [network][output][rowCount, in whole tiles], which are 0 in the fold, if they are wanted
//   losses  [group][3]: the loss outside the fold; the same for only the scored rows; and that of those in the fold.
TEAM_KERNEL void measure(__global const Wide* networks, const uint groups, __global float* workspace,
                         __global const float* table, const uint stride, const uint rowCount, const uint scoredRows,
                         const int fold, __global float* errors, const uint wantsErrors, __global float* losses,
                         Shape shape)
{
    DECLARE_LINES;
    DECLARE_SHARED;
    const uint network = get_group_id(0) / groups;
    const uint paddedRows = DIVIDE_UP(rowCount, TILE_ROWS) * TILE_ROWS;
    Rows sums[3] = {ZERO, ZERO, ZERO};
    for (uint first = get_group_id(0) % groups * TILE_ROWS; first < rowCount; first += groups * TILE_ROWS) {
        forwardTile(shape, networks + network * (size_t)WIDE_COUNT, lines, table + first, stride, false);
        FOR_EACH_TILE_VECTOR {
            const uint at = first + vector * ROW_WIDTH;
            __global const float* const row = table + at;
            const Rows loss = rowLoss(shape, lines, vector, row, stride);
            const Rows outside = FOLD == (float)fold ? ZERO : loss;
            sums[0] += before(rowCount, at, outside);
            sums[1] += before(scoredRows, at, outside);
            sums[2] += before(scoredRows, at, FOLD == (float)fold ? loss : ZERO);
            for (int k = 0; wantsErrors && k < OUTPUT_COUNT; ++k) {
                ROWS_AT(errors + (network * OUTPUT_COUNT + k) * (size_t)paddedRows + at)
                    = before(rowCount, at, FOLD == (float)fold ? ZERO : (OUTPUT(k) - TARGET(k)) * sqrt(ROW_WEIGHT));
            }
        }
    }
    UNROLL for (int kind = 0; kind < 3; ++kind) {
        const float sum = combineTeam(shape, shared, combineRows(shape, sums[kind]));
        if (MEMBER == 0)
            losses[3 * get_group_id(0) + kind] = sum;
    }
}

// For `count` rows from `start` on. The deltas are those of each output by itself, or else those of the loss.
// An entry of `turns` makes four lines of factors: it is their first source line, the number of those, and their
// place in `bases`.
TEAM_KERNEL void findFactors(__global const Wide* network, __global float* workspace, __global const float* table,
                             const uint stride, const uint rowCount, const uint start, const uint count, const int fold,
                             const uint isByOutput, __global const float4* restrict bases,
                             __global const int4* restrict turns, const uint turnCount, __global float* factors,
                             const uint factorStride, Shape shape)
{
    DECLARE_LINES;
    const uint tiles = DIVIDE_UP(count, TILE_ROWS);
    for (uint job = get_group_id(0); job < tiles * (isByOutput ? OUTPUT_COUNT : 1); job += get_num_groups(0)) {
        const uint first = job % tiles * TILE_ROWS;
        __global const float* const tile = table + (start + first) % rowCount;
        forwardTile(shape, network, lines, tile, stride, true);
        FOR_EACH_TILE_VECTOR {
            __global const float* const row = tile + vector * ROW_WIDTH;
            const Rows weight = before(count, first + vector * ROW_WIDTH, FOLD == (float)fold ? ZERO : ONE);
            if (isByOutput) {
                FOR_EACH_OUTPUT
                    LINE(OUTPUT_DELTA_LINE + k, vector) *= k == job / tiles ? weight * sqrt(ROW_WEIGHT) : ZERO;
            } else {
                outputDeltas(shape, lines, vector, row, stride, weight);
            }
        }
        backwardTile(shape, network, lines);

        for (uint task = MEMBER; task < turnCount * TILE_VECTORS; task += TEAM) {
            const int4 turn = turns[task / TILE_VECTORS];
            const uint vector = task % TILE_VECTORS;
            Rows sums[4];
            UNROLL for (int k = 0; k < 4; ++k)
                sums[k] = (Rows)(PART(bases[turn.z + turn.y], k));
            _Pragma("unroll 8") for (int source = 0; source < turn.y; ++source) {
                const Rows value = LINE(turn.x + source, vector);
                const float4 axes = bases[turn.z + source];
                UNROLL for (int k = 0; k < 4; ++k)
                    sums[k] += value * PART(axes, k);
            }
            __global float* const place = factors + job * TILE_ROWS + vector * ROW_WIDTH;
            UNROLL for (int k = 0; k < 4; ++k)
                ROWS_AT(place + (task / TILE_VECTORS * 4 + k) * (size_t)factorStride) = sums[k];
        }
        syncTeam();
    }
}

// Over `count` rows, the products of four lines of factors from `pair.x` with four from `pair.y`, and with the errors
// if there are any. Member 4 i + j of the first 16 gets the sum for lines i and j.
INLINE float blockSum(__local float* partials, __global const float* factors, uint factorStride, int2 pair,
                      __global const float* errors, bool hasErrors, uint count)
{
    float sums[16] = {0.0f};
    for (uint row = 4 * MEMBER; row < count; row += 4 * TEAM) {
        const float4 error = hasErrors ? *(__global const float4*)(errors + row) : (float4)(1.0f);
        float4 firsts[4];
        UNROLL for (int i = 0; i < 4; ++i)
            firsts[i] = *(__global const float4*)(factors + (pair.x + i) * (size_t)factorStride + row) * error;
        UNROLL for (int j = 0; j < 4; ++j) {
            const float4 second = *(__global const float4*)(factors + (pair.y + j) * (size_t)factorStride + row);
            UNROLL for (int i = 0; i < 4; ++i)
                sums[4 * i + j] += dot(firsts[i], second);
        }
    }
    UNROLL for (int k = 0; k < 16; ++k)
        partials[MEMBER * 17 + k] = sums[k];
    syncTeam();
    float sum = 0.0f;
    UNROLL for (int k = 0; k < 16; ++k)
        sum += partials[(MEMBER / 16 * 16 + k) * 17 + MEMBER % 16];
    syncTeam();
    partials[MEMBER] = sum;
    syncTeam();
    UNROLL for (int k = 1; k < TEAM / 16; ++k)
        sum += partials[16 * k + MEMBER % 16];
    return sum;
}

// A group is a block, whose 16 sums go where `places` says, unless that is -1.
#define BLOCK_ARGUMENTS                                                                                                \
    __global const float *factors, const uint factorStride, const uint count, __global const int2 *pairs,              \
        __global const int *places
#define BLOCK_SUM(errors, hasErrors)                                                                                   \
    __local float partials[17 * TEAM];                                                                                 \
    const float sum = blockSum(partials, factors, factorStride, pairs[get_group_id(0)], errors, hasErrors, count);     \
    const int place = MEMBER < 16 ? places[16 * get_group_id(0) + MEMBER] : -1

TEAM_KERNEL void sumMoments(BLOCK_ARGUMENTS, __global float* moments)
{
    BLOCK_SUM(factors, false);
    if (place >= 0)
        moments[place] = sum;
}

// For each trial, the slope of its damped problem at the step that it has so far. All but the errors are [trial][size].
TEAM_KERNEL void dampedSlopes(BLOCK_ARGUMENTS, __global const float* errors, const uint errorStride,
                              __global const float* decaySlopes, __global const float* dampings,
                              __global const float* steps, __global float* slopes, const uint size)
{
    BLOCK_SUM(errors + get_group_id(1) * (size_t)errorStride, true);
    const uint at = get_group_id(1) * size + place;
    if (place >= 0)
        slopes[at] = sum + decaySlopes[place] + dampings[at] * steps[at];
}

// As FactoredRule on the host.
typedef struct {
    float rate;
    float perRow;
    float decay;
    float meanMemory;
    float squareMemory;
    float limit;
} FactoredRule;

// state [4][size]: the slope's running mean and mean square, the decay's slope, and then this step.
TEAM_KERNEL void factoredStep(BLOCK_ARGUMENTS, __global float* state, const uint size, const FactoredRule rule)
{
    BLOCK_SUM(factors, false);
    if (place < 0)
        return;
    __global float* const own = state + place;
    const float slope = sum * rule.perRow + own[2 * size];
    const float mean = own[0] = mix(slope, own[0], rule.meanMemory);
    const float square = own[size] = mix(slope * slope, own[size], rule.squareMemory);
    const float step = -rule.rate * clamp(mean * rsqrt(square + 1e-36f), -rule.limit, rule.limit);
    own[2 * size] += 2.0f * rule.decay * step;
    own[3 * size] = step;
}

// As QuenchUnit on the host.
typedef struct {
    int number; // In its layer.
    int position;
    int fanIn;
    int width;
    int weights;
    int biases;
    int inputBasis;
    int deltaBasis;
} Unit;

#define BASIS(start, sources, source, axis) bases[((start) + (axis) / 4 * ((sources) + 1) + (source)) * 4 + (axis) % 4]

// Turns steps back from the eigenbases, and adds them to a network. A group is one unit of one trial.
TEAM_KERNEL void takeSteps(__global const Unit* units, __global const float* restrict bases,
                           __global const float* restrict steps, const uint firstStep, const uint size,
                           __global const float* from, __global float* to, Shape shape)
{
    __local float halfTurned[512];
    const Unit unit = units[get_group_id(0)];
    __global const float* const step = steps + firstStep + get_group_id(1) * size;
    for (uint axis = MEMBER; axis <= unit.fanIn; axis += TEAM) {
        const uint first = axis < unit.fanIn ? unit.weights + axis : unit.biases;
        const uint pitch = axis < unit.fanIn ? unit.fanIn : 1;
        float sum = 0.0f;
        _Pragma("unroll 8") for (uint other = 0; other < unit.width; ++other)
            sum += BASIS(unit.deltaBasis, unit.width, unit.number, other) * step[first + other * pitch];
        halfTurned[axis] = sum;
    }
    syncTeam();
    for (uint input = MEMBER; input <= unit.fanIn; input += TEAM) {
        float sum = 0.0f;
        _Pragma("unroll 8") for (uint axis = 0; axis <= unit.fanIn; ++axis)
            sum += BASIS(unit.inputBasis, unit.fanIn, input, axis) * halfTurned[axis];
        const uint at = unit.position + 4 * input;
        to[get_group_id(1) * WEIGHT_COUNT + at] = from[at] + sum;
    }
}
