// Blind moves, as core/compute/blind_moves.h describes them. A group is a chain, and each member has its own tiles.
// The cache is [team's worth of rows][line][member][vector].

#define TEAM_ROWS (TEAM * TILE_ROWS)

// As VisitSite on the host.
typedef struct {
    int layer;
    uint unit;
    uint fanIn;
    uint inputLine;
    uint position; // Of its first weight. The others, and then the bias, follow at every fourth.
} Site;

// This member's part of the loss, with the site's unit as in `trial`. For a layer of -1, a plain pass.
INLINE float trialLoss(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines, __global Rows* caches,
                       __local const float* trial, Site site, bool isKept, __global const float* table, uint stride,
                       uint rowCount)
{
    Rows total = ZERO;
    // The first rows are always cached, for their means.
    for (uint first = MEMBER * TILE_ROWS; first < max(rowCount, (uint)MEAN_ROWS); first += TEAM_ROWS) {
        __global Rows* const cache = caches + (first / TEAM_ROWS * LINE_COUNT * TEAM + MEMBER) * (size_t)TILE_VECTORS;
        if (site.layer < 0) {
            loadInputs(shape, weights, lines, table + first, stride, false);
            UNROLL_LOADS
            for (uint input = 0; input < INPUT_COUNT; ++input) {
                FOR_EACH_VECTOR
                    CACHED(FIRST_INPUT_LINE + input, vector) = LINE(FIRST_INPUT_LINE + input, vector);
            }
        }
#define RESUME(number) \
    resume##number(shape, layer, weights + (first >> 31), lines, cache, trial, site.layer, site.unit, isKept);
        FOR_EACH_LAYER(RESUME)
        FOR_EACH_VECTOR {
            const uint row = first + vector * ROW_WIDTH;
            total = combine(total, before(rowCount, row, rowLoss(shape, lines, vector, table + row, stride)));
        }
    }
    return combineRows(shape, total);
}

INLINE float inputMean(__global const Rows* caches, uint line)
{
    __global const float4* const values = (__global const float4*)(caches + line * (TEAM * TILE_VECTORS));
    float4 sum = (float4)(0.0f);
    UNROLL for (uint i = 0; i < MEAN_ROWS / 4; ++i)
        sum += values[i];
    return (sum.x + sum.y + sum.z + sum.w) * (1.0f / MEAN_ROWS);
}

// `reach` is the widest change; a `grid` of 0 is a float.
INLINE float movedWeight(float weight, float reach, float grid, float draw, float largestInteger)
{
    if (grid == 0.0f)
        return weight + 2.0f * reach * draw;
    const float change = copysign(fmax(rint(2.0f * reach * fabs(draw) / grid), 1.0f), draw);
    return clamp(rint(weight / grid) + change, -largestInteger, largestInteger) * grid;
}

// A step is one visit to one unit.
TEAM_KERNEL void advance(__global Wide* chains, __global const Control* controls, __global float* workspace,
                         __global const float* restrict table, const uint stride, __global const Wide* decayMask,
                         const uint rowCount, const ulong firstStep, const uint stepCount, const float temperature,
                         __global const Site* restrict sites, const uint siteCount, const float largestInteger,
                         __global Rows* allCaches, Shape shape)
{
    DECLARE_WEIGHTS;
    DECLARE_LINES;
    DECLARE_SHARED;
    __local float trial[LARGEST_FAN_IN + 1];
    const Control control = controls[get_group_id(0)];
    __global Rows* const caches
        = allCaches + get_group_id(0) * (size_t)DIVIDE_UP(rowCount, TEAM_ROWS) * (LINE_COUNT * TEAM * TILE_VECTORS);
    copyIn(shape, weights, CHAIN(control.chain));
    const float decay = LOSS_MAX ? 0.0f : control.decay * rowCount;

    // Step 0 only fills the cache. In a visit, turn 0 measures the unit as it is and the last turn keeps its values.
    for (uint step = 0; step <= stepCount; ++step) {
        const uint visitKey = hash(control.stream, (uint)firstStep + step - 1);
        Site site = sites[visitKey % siteCount];
        site.layer = step == 0 ? -1 : site.layer;
        WEIGHT_SPACE float* const own = (WEIGHT_SPACE float*)weights + site.position;
        __global float* const reaches = (__global float*)(CHAIN(control.chain) + WIDE_COUNT) + site.position;
        __global float* const grids = reaches + WEIGHT_COUNT;
        __global float* const unitReach = grids + 4 * site.fanIn;
        float current = INFINITY;

        for (uint turn = step == 0 ? VISIT_TURNS - 1 : 0; turn < VISIT_TURNS; ++turn) {
            const bool isProposal = turn > 0 && turn < VISIT_TURNS - 1;
            const uint key = hash(visitKey, turn);
            const bool isWide = (key & 1) != 0;
            const bool movesAll = isWide && largestInteger == 0.0f;
            const uint chosen = hash(key, 0) % (site.fanIn + 1);
            const uint partner = isWide ? hash(key, 1) % (site.fanIn + 1) : chosen;
#define MOVED(i)                                                                                                       \
    movedWeight(own[4 * (i)], control.stepSize * exp2(reaches[4 * (i)] + (movesAll ? *unitReach : 0.0f)),              \
                (i) < site.fanIn ? grids[4 * (i)] : 0.0f, centred(key, 3 + (i)), largestInteger)
#define MEAN_EFFECT(i) ((i) < site.fanIn ? (MOVED(i) - own[4 * (i)]) * inputMean(caches, site.inputLine + (i)) : 0.0f)

            syncTeam();
            float penalty = 0;
            for (uint i = MEMBER; i <= site.fanIn; i += TEAM) {
                float weight = isProposal && (movesAll || i == chosen || i == partner) ? MOVED(i) : own[4 * i];
                if (i < site.fanIn)
                    penalty += decay * weight * weight;
                else if (isProposal && !movesAll)
                    weight -= MEAN_EFFECT(chosen) + (partner != chosen ? MEAN_EFFECT(partner) : 0.0f);
                trial[i] = weight;
            }
            syncTeam();
            const bool isKept = turn == VISIT_TURNS - 1;
            const float part = trialLoss(shape, weights, lines, caches, trial, site, isKept, table, stride, rowCount);
            const float energy = combineTeam(shape, shared, part + penalty);

            const float allowance = -temperature / REAL_WEIGHT_COUNT * log(0.5f - centred(key, 2));
            const bool isAccepted = energy <= current * (1.0f + allowance);
            current = isAccepted ? energy : current;
            if (isProposal && isAccepted) {
                for (uint i = MEMBER; i <= site.fanIn; i += TEAM)
                    own[4 * i] = trial[i];
            }
            if (isProposal && MEMBER == 0 && (movesAll || !isWide)) {
                __global float* const reach = movesAll ? unitReach : reaches + 4 * chosen;
                *reach = clamp(*reach + (isAccepted ? REACH_GAIN : -REACH_LOSS), SMALLEST_REACH, movesAll ? 0.0f : LARGEST_REACH);
            }
        }
    }
    syncTeam();
    copyOut(shape, CHAIN(control.chain), weights);
}
