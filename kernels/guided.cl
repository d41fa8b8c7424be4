// Guided moves. A group is a chain, and its whole team shares each tile. A chain's second and third arrays are the
// running means of its gradient and of its squared gradient.
//
// The gradient is summed in blocks of four inputs by four units, which are 16 neighbouring weights. SLICES members
// share a block, each taking a part of the tile's rows.

#define BLOCK_COUNT (DENSE_COUNT / 16)
#define DENSE_WIDES (DENSE_COUNT / WIDE_WIDTH)
#define BLOCK_WIDES (16 / WIDE_WIDTH)
#define TASK_COUNT (BLOCK_COUNT * SLICES)
#define TURNS DIVIDE_UP(TASK_COUNT, TEAM)
#define WIDE_TURNS DIVIDE_UP(DENSE_WIDES, TEAM)
#define TILE_WIDES (TILE_ROWS / WIDE_WIDTH)
#define WIDES_OF(line) ((LINE_SPACE const Wide*)&LINE(line, 0))
// A processor without AVX-512 has too few registers for all 16 sums.
#define INPUTS_AT_ONCE (TEAM == 1 && WIDE_WIDTH < 16 ? 2 : 4)
// One Wide between the slices puts neighbouring members on different banks of local memory.
#define GRADIENT_INDEX(task) ((task) % SLICES * (DENSE_WIDES + 1) + (task) / SLICES * BLOCK_WIDES)

// `block` is the line of its first input, how many of its four inputs are real, and the line of its first delta.
// The other inputs read line 0, which is all ones: the first of them is the bias.
// A block of a curve's heights has the input's column first, and last the place of its ramps, which is otherwise 0.
INLINE void blockGradient(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE const Rows* lines,
                          __global const float* row, uint stride, int4 block, uint task, Wide* sums)
{
    UNROLL for (uint k = 0; k < 16; ++k)
        sums[k] = (Wide)(0.0f);
    // Neighbouring members start at neighbouring rows, and so on different banks.
#define FOR_EACH_PLACE                                                                                                 \
    UNROLL_SLICE for (Index turn = 0, at = TEAM > 1 ? task % TILE_WIDES : 0; turn < TILE_WIDES / SLICES;               \
                      ++turn, at = TEAM > 1 ? (task + (uint)turn * SLICES) % TILE_WIDES : turn)
    if (HAS_INPUT_STAGE && block.w > 0) {
        WEIGHT_SPACE const float2* const ramps = (WEIGHT_SPACE const float2*)(FLOATS(weights) + block.w);
        UNROLL for (int first = 0; first < 16; first += 4 * INPUTS_AT_ONCE) {
            FOR_EACH_PLACE {
                const Wide value = PASTE(vload, WIDE_WIDTH)(at, row + block.x * (size_t)stride);
                UNROLL for (int k = first; k < first + 4 * INPUTS_AT_ONCE; ++k)
                    sums[k] += WIDES_OF(block.z)[at] * RAMP(value, ramps[k], Wide);
            }
        }
    } else {
        UNROLL for (int first = 0; first < 4; first += INPUTS_AT_ONCE) {
            FOR_EACH_PLACE {
                UNROLL for (int input = first; input < first + INPUTS_AT_ONCE; ++input) {
                    const Wide value = WIDES_OF(input < block.y ? block.x + input : 0)[at];
                    UNROLL for (int unit = 0; unit < 4; ++unit)
                        sums[4 * input + unit] += value * WIDES_OF(block.z + unit)[at];
                }
            }
        }
    }
    // Adds across each vector by folding pairs, which leaves the 16 totals in order in the first vectors.
    UNROLL for (uint count = 8; count >= BLOCK_WIDES; count /= 2) {
        UNROLL for (uint k = 0; k < 8; ++k) {
            if (k < count)
                sums[k] = (Wide)(sums[2 * k].even, sums[2 * k + 1].even) + (Wide)(sums[2 * k].odd, sums[2 * k + 1].odd);
        }
    }
}

// Leaves every unit's value and delta in the tile. Rows from `end` on, and those of the fold, count for nothing.
INLINE void learnTile(Shape shape, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines, __global const float* table,
                      uint stride, uint first, uint end, int fold)
{
    forwardTile(shape, weights, lines, table + first, stride, true);
    for (uint vector = LANE; vector < TILE_VECTORS; vector += LANES) {
        __global const float* const row = table + first + vector * ROW_WIDTH;
        const Rows weight = before(end, first + vector * ROW_WIDTH, FOLD == (float)fold ? ZERO : ONE);
        outputDeltas(shape, lines, vector, row, stride, weight);
    }
    backwardTile(shape, weights, lines);
}

// Each step takes the next BATCH_ROWS rows, or the whole table if it has no more than that.
TEAM_KERNEL void advance(__global Wide* chains, __global const Control* controls, __global float* workspace,
                         __global const float* restrict table, const uint stride, __global const Wide* restrict decayMask,
                         const uint rowCount, const ulong firstStep, const uint stepCount, const float temperature,
                         const float noise, __global const int4* restrict blocks, const float meanMemory,
                         const float squareMemory, const float squareFloor, const float spikeLimit,
                         const uint hasSigns, Shape shape)
{
    DECLARE_WEIGHTS;
    DECLARE_LINES;
    const Control control = controls[get_group_id(0)];
    CHOOSE_VARIANT(control);
    __global Wide* const means = CHAIN(control.chain) + WIDE_COUNT;
    __global Wide* const meanSquares = means + WIDE_COUNT;
    copyIn(shape, weights, CHAIN(control.chain));
    for (uint vector = MEMBER; vector < TILE_VECTORS; vector += TEAM)
        LINE(0, vector) = ONE;
    syncTeam();

#if GRADIENT_IN_REGISTERS
    // It leaves the registers only when the step's last tile is done, and so can take the tile's place.
    LINE_SPACE Wide* const gradient = (LINE_SPACE Wide*)&LINE(1, 0);
    Wide totals[TURNS][BLOCK_WIDES];
#define TOTALS totals[turn]
#define FOR_EACH_TASK UNROLL for (uint turn = 0, task = MEMBER; turn < TURNS; ++turn, task += TEAM) if (task < TASK_COUNT)
#else
    __global Wide* const gradient = (__global Wide*)(OWN_WORKSPACE + WORKSPACE_GRADIENT);
#define TOTALS (gradient + GRADIENT_INDEX(task))
#define FOR_EACH_TASK for (uint task = MEMBER; task < TASK_COUNT; task += TEAM)
#endif

#if MOMENTS_IN_REGISTERS
#define FOR_EACH_WIDE UNROLL for (uint turn = 0, i = MEMBER; turn < WIDE_TURNS; ++turn, i += TEAM) if (i < DENSE_WIDES)
#define MEAN ownMeans[turn]
#define MEAN_SQUARE ownMeanSquares[turn]
    Wide ownMeans[WIDE_TURNS];
    Wide ownMeanSquares[WIDE_TURNS];
    FOR_EACH_WIDE {
        MEAN = means[i];
        MEAN_SQUARE = meanSquares[i];
    }
#else
#define FOR_EACH_WIDE for (uint i = MEMBER; i < DENSE_WIDES; i += TEAM)
#define MEAN means[i]
#define MEAN_SQUARE meanSquares[i]
#endif

    const bool wholeTable = rowCount <= BATCH_ROWS;
    const float perRow = 1.0f / min(rowCount, (uint)BATCH_ROWS);
    const float stepSize = control.stepSize * temperature;
    uint first = wholeTable ? 0 : (control.stream + firstStep * BATCH_ROWS) % rowCount;

    for (uint step = 0; step < stepCount; ++step) {
        for (uint tile = 0; tile < BATCH_ROWS / TILE_ROWS; ++tile) {
            const uint start = first + tile * TILE_ROWS;
            learnTile(shape, weights, lines, table, stride, start, wholeTable ? rowCount : UINT_MAX, control.fold);
            moveEmbeddings(shape, weights, lines, table + start, stride,
                           wholeTable ? min(sub_sat(rowCount, start), (uint)TILE_ROWS) : TILE_ROWS, control, stepSize,
                           1.0f / BATCH_ROWS, squareFloor, (__global const float*)decayMask, (__global float*)means,
                           (__global float*)meanSquares);
            FOR_EACH_TASK {
                Wide sums[16];
                blockGradient(shape, weights, lines, table + start, stride, blocks[task / SLICES], task, sums);
                UNROLL for (uint k = 0; k < BLOCK_WIDES; ++k)
                    TOTALS[k] = tile == 0 ? sums[k] : TOTALS[k] + sums[k];
            }
            syncTeam();
        }
#if GRADIENT_IN_REGISTERS
        FOR_EACH_TASK {
            UNROLL for (uint k = 0; k < BLOCK_WIDES; ++k)
                gradient[GRADIENT_INDEX(task) + k] = TOTALS[k];
        }
        syncTeam();
#endif

        const uint key = hash(control.stream, (uint)firstStep + step);
        FOR_EACH_WIDE {
            Wide slope = gradient[i];
            UNROLL for (uint slice = 1; slice < SLICES; ++slice)
                slope += gradient[slice * (DENSE_WIDES + 1) + i];
            slope = slope * perRow + 2.0f * control.decay * decayMask[i] * weights[i];
            const Wide limit = MEAN_SQUARE > 0.0f ? spikeLimit * native_sqrt(MEAN_SQUARE + squareFloor) : (Wide)(1e6f);
            slope = slope > limit ? limit : slope < -limit ? -limit : slope;
            const Wide mean = meanMemory * MEAN + (1.0f - meanMemory) * slope;
            const Wide meanSquare = squareMemory * MEAN_SQUARE + (1.0f - squareMemory) * slope * slope;
            MEAN = mean;
            MEAN_SQUARE = meanSquare;
            weights[i] += stepSize * (noise * centredWide(key, i) - mean * native_rsqrt(meanSquare + squareFloor));
            if (hasSigns) // The signs that the weights must keep follow the decay's mask.
                weights[i] = weights[i] * decayMask[WIDE_COUNT + i] < 0.0f ? (Wide)(0.0f) : weights[i];
        }
        syncTeam();

        first += wholeTable ? 0 : BATCH_ROWS;
        first -= first >= rowCount ? rowCount : 0;
    }
    copyOut(shape, CHAIN(control.chain), weights);
#if MOMENTS_IN_REGISTERS
    FOR_EACH_WIDE {
        means[i] = MEAN;
        meanSquares[i] = MEAN_SQUARE;
    }
#endif
}
