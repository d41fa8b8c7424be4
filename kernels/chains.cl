// What every population needs, whatever its moves. A group is a chain.

// scores [control][3]: the loss outside the chain's fold, the loss inside it, and the sum of its squared weights.
// decayMask is above 0 for a weight, and 0 for a bias or padding.
TEAM_KERNEL void score(__global const Wide* chains, __global const Control* controls, __global float* workspace,
                       __global const float* table, const uint stride, __global const Wide* decayMask,
                       const uint rowCount, __global float* scores, Shape shape)
{
    DECLARE_WEIGHTS;
    DECLARE_LINES;
    DECLARE_SHARED;
    const Control control = controls[get_group_id(0)];
    CHOOSE_VARIANT(control);
    copyIn(shape, weights, CHAIN(control.chain));
    syncTeam();

    Wide squares = (Wide)(0.0f);
    for (uint i = MEMBER; i < WIDE_COUNT; i += TEAM)
        squares += decayMask[i] > 0.0f ? weights[i] * weights[i] : (Wide)(0.0f);
    float square = 0;
    for (uint i = 0; i < WIDE_WIDTH; ++i)
        square += ((const float*)&squares)[i];

    const float2 loss = tableLoss(shape, weights, lines, table, stride, rowCount, true, control.fold);
    const float outside = combineTeam(shape, shared, loss.x);
    const float inside = combineTeam(shape, shared, loss.y);
    syncTeam();
    ((__local float*)shared)[MEMBER] = square;
    syncTeam();
    if (MEMBER == 0) {
        for (uint member = 1; member < TEAM; ++member)
            square += ((__local float*)shared)[member];
        vstore3((float3)(outside, inside, square), get_group_id(0), scores);
    }
}

// pairs [group]: from, to. No chain is both a source and a target.
TEAM_KERNEL void clone(__global Wide* chains, __global const uint2* pairs, Shape shape)
{
    const uint2 pair = pairs[get_group_id(0)];
    for (uint i = MEMBER; i < 3 * WIDE_COUNT; i += TEAM)
        CHAIN(pair.y)[i] = CHAIN(pair.x)[i];
}
