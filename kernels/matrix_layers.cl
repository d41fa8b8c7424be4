// Backpropagation's matrix products: forward and backward through one large layer, and every layer's gradient with the
// optimiser's step behind it. The generator supplies layerAt(index), activate(), ADAM and the sizes.
//
// table    [row][TABLE_STRIDE]: the inputs, a 1, the targets.
// work     [row of the batch][WORK_STRIDE]: for each layer its values and a 1, its deltas, and for each
//          learned constant each unit's share of its slope.
// network  Each layer's [input][unit], whose last input is the 1, and the learned constants; then the optimiser's two
//          arrays of that size; then [unit][input] for each layer that `backward` passes through.
// gradient As the weights are, for devices that share a batch.
// tallies  [row of the batch][2]: a running loss, and a count of right answers.
// rowOrder The table's rows, as the batches take them.
// Padding holds 0 everywhere.
//
// Input scales are a layer 0 whose only input is a 1. A unit's sum is thus its scale, and its slope is the table's input.

#define BATCH_ARGUMENTS __global float* network, __global const float* table, const uint first, const uint count

// All but the table share one buffer, since a driver spends time on each buffer at every launch.
#define work (network + WORK_AT)
#define gradient (network + GRADIENT_AT)
#define tallies (network + TALLIES_AT)
#define rowOrder ((__global const uint*)(network + ORDER_AT))

#define WORK_ROWS(offset) ((BatchRows){work + (offset), WORK_STRIDE, false, rowOrder, count})
#define TABLE_ROWS ((BatchRows){table, TABLE_STRIDE, true, rowOrder + first, count})
#define IS_SCALES(index) (HAS_INPUT_SCALES && (index) == 0)
#define READS_TABLE(index) (!HAS_INPUT_SCALES && (index) == 0)
#define INPUT_ROWS(index)                                                                                              \
    ((BatchRows){READS_TABLE(index) ? table : work + layerAt(index).inputs,                                            \
                 READS_TABLE(index) ? TABLE_STRIDE : WORK_STRIDE, READS_TABLE(index), rowOrder + first, count})
#define ROUND_UP(a, b) (DIVIDE_UP(a, b) * (b))
#define FOR_EACH_CONSTANT(layer) for (uint c = 0; c < MOST_CONSTANTS; ++c) if (c < (layer).constantCount)
#define SHARE(layer) ((layer).shares + c * (layer).columns)

// A unit's value and slope; past the last unit, the 1 and then the padding.
INLINE float unitValue(uint index, uint unit, float sum, float input, __global const float* network, float* slope,
                       float* shares)
{
    *slope = input;
    const float value = IS_SCALES(index) ? sum * input : activate(index, sum, network + layerAt(index).constants, slope, shares);
    *slope = unit < layerAt(index).width ? *slope : 0.0f;
    return unit < layerAt(index).width ? value : unit == layerAt(index).width ? 1.0f : 0.0f;
}

// Leaves the slopes where the deltas will be.
PRODUCT_KERNEL void forward(BATCH_ARGUMENTS, const uint index)
{
    DECLARE_STAGE;
    const Layer layer = layerAt(index);
    Block block;
    multiply(&block, TASK, layer.columns, INPUT_ROWS(index), false, network + layer.weights, layer.columns,
             ROUND_UP(layer.fanIn + 1, 4), stage);

    Lanes sums[OWN_ROWS * OWN_VECTORS];
    FOR_EACH_OWN
        sums[i * OWN_VECTORS + j].wide = block.sums[i][j];
    for (uint own = 0; own < OWN_ROWS * OWN_VECTORS; ++own) {
        const uint unit = block.column + own % OWN_VECTORS * WIDE_WIDTH;
        Lanes values, slopes, inputs = {(Wide)(0.0f)};
        if (IS_SCALES(index))
            inputs.wide = WIDE_AT(batchRow(TABLE_ROWS, block.row + own / OWN_VECTORS) + unit);
        __global float* const row = work + (size_t)(block.row + own / OWN_VECTORS) * WORK_STRIDE + unit;
        UNROLL for (uint lane = 0; lane < WIDE_WIDTH; ++lane) {
            float shares[MOST_CONSTANTS + 1];
            values.lanes[lane] = unitValue(index, unit + lane, sums[own].lanes[lane], inputs.lanes[lane], network,
                                           &slopes.lanes[lane], shares);
            FOR_EACH_CONSTANT(layer)
                row[SHARE(layer) + lane] = shares[c];
        }
        WIDE_AT(row + layer.values) = values.wide;
        WIDE_AT(row + layer.deltas) = slopes.wide;
    }
}

// From a layer's deltas to those of the layer before it.
PRODUCT_KERNEL void backward(BATCH_ARGUMENTS, const uint index)
{
    DECLARE_STAGE;
    const Layer layer = layerAt(index);
    const Layer earlier = layerAt(index - 1);
    Block block;
    multiply(&block, TASK, earlier.columns, WORK_ROWS(layer.deltas), false, network + layer.transposed, layer.rows,
             ROUND_UP(layer.width, 4), stage);
    FOR_EACH_OWN
        WIDE_AT(work + (size_t)(block.row + i) * WORK_STRIDE + earlier.deltas + block.column + j * WIDE_WIDTH) *=
            block.sums[i][j];
    FOR_EACH_CONSTANT(earlier) {
        FOR_EACH_OWN
            WIDE_AT(work + (size_t)(block.row + i) * WORK_STRIDE + SHARE(earlier) + block.column + j * WIDE_WIDTH) *=
                block.sums[i][j];
    }
}

// As StepRule on the host.
typedef struct {
    float rate;
    float momentum;
    float floor;
    float perRow;
    float l1;
    float l2;
} StepRule;

INLINE Wide stepWeights(__global float* weights, Wide sum, StepRule rule, bool areBiases)
{
    const Wide old = WIDE_AT(weights);
    const Wide slope = rule.perRow * sum + (areBiases ? 0.0f : 1.0f) * (2.0f * rule.l2 * old + rule.l1 * sign(old));
#if ADAM
    const Wide mean = rule.momentum * WIDE_AT(weights + WEIGHT_COUNT) + (1.0f - rule.momentum) * slope;
    const Wide square = SQUARE_MEMORY * WIDE_AT(weights + 2 * WEIGHT_COUNT) + (1.0f - SQUARE_MEMORY) * slope * slope;
    WIDE_AT(weights + 2 * WEIGHT_COUNT) = square;
    const Wide moved = old - rule.rate * mean / (sqrt(square) + rule.floor);
#else
    const Wide mean = rule.momentum * WIDE_AT(weights + WEIGHT_COUNT) + slope;
    const Wide moved = old - rule.rate * mean;
#endif
    WIDE_AT(weights + WEIGHT_COUNT) = mean;
    WIDE_AT(weights) = moved;
    return moved;
}

// All layers in one launch. The gradient stays in registers, unless devices share the batch: then one launch only
// `writes` it, and another, of no rows, steps along the devices' sum.
PRODUCT_KERNEL void update(BATCH_ARGUMENTS, const StepRule rule, const uint writes)
{
    DECLARE_STAGE;
    uint index = 0;
    UNROLL for (uint later = 1; later < LAYER_COUNT; ++later)
        index += TASK >= layerAt(later).weights / (BLOCK_ROWS * BLOCK_COLUMNS);
    const Layer layer = layerAt(index);
    Block block;
    multiply(&block, TASK - layer.weights / (BLOCK_ROWS * BLOCK_COLUMNS), layer.columns, INPUT_ROWS(index), true,
             work + layer.deltas, WORK_STRIDE, count, stage);

    Wide sums[OWN_ROWS * OWN_VECTORS];
    FOR_EACH_OWN
        sums[i * OWN_VECTORS + j] = block.sums[i][j];
    for (uint own = 0; own < OWN_ROWS * OWN_VECTORS; ++own) {
        const uint input = block.row + own / OWN_VECTORS;
        const uint unit = block.column + own % OWN_VECTORS * WIDE_WIDTH;
        const uint at = layer.weights + input * layer.columns + unit;
        if (input > layer.fanIn)
            break;
        if (writes) {
            WIDE_AT(gradient + at) = sums[own];
            continue;
        }
        const Lanes moved = {
            stepWeights(network + at, count > 0 ? sums[own] : WIDE_AT(gradient + at), rule,
                        input == layer.fanIn && !IS_SCALES(index))};
        if (layer.transposed > 0) {
            UNROLL for (uint lane = 0; lane < WIDE_WIDTH; ++lane)
                network[layer.transposed + (unit + lane) * layer.rows + input] = moved.lanes[lane];
        }
    }
}

// The same for the learned constants, with a team for each.
TEAM_KERNEL void updateConstants(BATCH_ARGUMENTS, const StepRule rule, const uint writes)
{
    __local float parts[TEAM];
    const uint at = MATRIX_COUNT + 16 * get_group_id(0);
    uint index = 0;
    UNROLL for (uint later = 1; later < LAYER_COUNT; ++later)
        index += at >= layerAt(later).constants;
    const Layer layer = layerAt(index);
    const uint c = (at - layer.constants) / 16;
    float part = 0.0f;
    for (uint cell = MEMBER; cell < count * layer.width; cell += TEAM)
        part += work[(size_t)(cell / layer.width) * WORK_STRIDE + SHARE(layer) + cell % layer.width];
    parts[MEMBER] = part;
    syncTeam();
    if (MEMBER == 0) {
        Lanes sum = {(Wide)(0.0f)};
        for (uint member = 0; member < TEAM; ++member)
            sum.lanes[0] += parts[member];
        if (writes)
            WIDE_AT(gradient + at) = sum.wide;
        else
            stepWeights(network + at, count > 0 ? sum.wide : WIDE_AT(gradient + at), rule, true);
    }
}
