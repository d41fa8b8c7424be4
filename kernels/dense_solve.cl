// The damped normal equations of Levenberg-Marquardt, for several dampings at once. TEAM is 256, and `size` is the
// number of weights rounded up to 32. A trial is one damping.

// One 128 by 128 block of the lower half of J'J, over one slice of the rows. J is never stored: its column for a weight
// is the product of the two lines of factors that `pairs` names. curvatures is [slice][paddedSize][paddedSize].
TEAM_KERNEL void formCurvature(__global const float* restrict factors, const uint factorStride, const uint count,
                               __global const int2* restrict pairs, __global float* curvatures, const uint paddedSize)
{
    // [weight of the block's rows, then of its columns][16 rows of J]. The fifth float4 spreads them over the banks.
    __local float4 stage[256 * 5];
    uint down = 0;
    uint across = get_group_id(0);
    for (; across > down; across -= ++down) {
    }
    const uint sliceRows = DIVIDE_UP(count / 16, get_num_groups(1)) * 16;
    const uint begin = min((uint)get_group_id(1) * sliceRows, count);
    const uint end = min(begin + sliceRows, count);

    uint2 sources[4]; // In float4s.
    UNROLL for (int n = 0; n < 4; ++n) {
        const uint weight = (n < 2 ? down : across) * 128 + n % 2 * 64 + MEMBER / 4;
        sources[n] = convert_uint2(pairs[weight]) * (factorStride / 4) + MEMBER % 4;
    }
    __global const float4* const quads = (__global const float4*)factors;
    float4 firsts[4];
    float4 seconds[4];
#define FETCH(row)                                                                                                     \
    UNROLL for (int n = 0; n < 4; ++n)                                                                                 \
    {                                                                                                                  \
        firsts[n] = quads[sources[n].x + min(row, count - 16) / 4];                                                    \
        seconds[n] = quads[sources[n].y + min(row, count - 16) / 4];                                                   \
    }
    FETCH(begin)

    float sums[8][8] = {{0.0f}};
    for (uint row = begin; row < end; row += 16) {
        UNROLL for (int n = 0; n < 4; ++n)
            stage[(64 * n + MEMBER / 4) * 5 + MEMBER % 4] = firsts[n] * seconds[n];
        barrier(CLK_LOCAL_MEM_FENCE);
        FETCH(row + 16) // It arrives while these rows are multiplied.
        for (int quad = 0; quad < 4; ++quad) {
            float4 lefts[8];
            UNROLL for (int i = 0; i < 8; ++i)
                lefts[i] = stage[(16 * i + MEMBER / 16) * 5 + quad];
            UNROLL for (int j = 0; j < 8; ++j) {
                const float4 right = stage[(128 + 16 * j + MEMBER % 16) * 5 + quad];
                UNROLL for (int k = 0; k < 4; ++k) UNROLL for (int i = 0; i < 8; ++i)
                    sums[i][j] += PART(lefts[i], k) * PART(right, k);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    __global float* const corner
        = curvatures + (get_group_id(1) * paddedSize + down * 128 + MEMBER / 16) * (size_t)paddedSize
                                   + across * 128 + MEMBER % 16;
    UNROLL for (int i = 0; i < 8; ++i) UNROLL for (int j = 0; j < 8; ++j)
        corner[16 * i * (size_t)paddedSize + 16 * j] = sums[i][j];
}

// One group finds the mean of the diagonal.
TEAM_KERNEL void meanCurvature(__global const float* curvatures, const uint paddedSize, const uint slices,
                               __global float* mean, Shape shape)
{
    DECLARE_SHARED;
    float sum = 0.0f;
    _Pragma("unroll 4") for (uint at = MEMBER; at < slices * paddedSize; at += TEAM)
        sum += curvatures[at * (size_t)paddedSize + at % paddedSize];
    sum = combineTeam(shape, shared, sum);
    if (MEMBER == 0)
        *mean = sum / REAL_WEIGHT_COUNT;
}

// Starts each trial's matrix and step. A work-item is one element.
TEAM_KERNEL void dampCurvature(__global const float* curvatures, const uint paddedSize, const uint slices,
                               const uint size, const uint trials, const float4 factors, __global const float* mean,
                               const float decay, __global float* matrices, __global float* dampings,
                               __global float* steps)
{
    const uint row = get_global_id(0) / size;
    const uint column = get_global_id(0) % size;
    float sum = 0.0f;
    for (uint slice = 0; slice < slices && column <= row; ++slice)
        sum += curvatures[(slice * paddedSize + row) * (size_t)paddedSize + column];
    for (uint trial = 0; trial < trials; ++trial) {
        const float damping = row == column ? decay + PART(factors, trial) * *mean * sqrt(sum / *mean + 1e-6f) : 0.0f;
        matrices[(trial * size + row) * (size_t)size + column] = sum + damping;
        if (row == column) {
            dampings[trial * size + row] = damping;
            steps[trial * size + row] = 0.0f;
        }
    }
}

// Cholesky's factorisation A = L L', in tiles of 32 by 32, with one launch for each `column` of tiles. The identity is
// carried through it in the matrix's upper half, and comes out as the inverse of L'. Solving is then two products,
// which all of the device can share.
//
// A launch subtracts the last column's panel from the tiles that are left, and finishes its own column as the next
// panel.
// panels [trial][2][size][32]. inverses [trial][size][size]: the inverse of L, mirrored in its diagonal.
TEAM_KERNEL void factorColumn(__global float* matrices, __global float4* panels, __global float* inverses,
                              const uint size, const uint column)
{
    __local float4 lefts[32 * 9];
    __local float4 rights[32 * 9];
    __local float pivots[32][64]; // Each column of the diagonal tile, and of the group's own, as it is eliminated.
    const uint down = get_group_id(0);
    const uint across = column + get_group_id(1);
    const size_t trial = get_group_id(2);
    const bool finishes = across == column;
    if (!finishes && (column == 0 || (down >= column && down < across)))
        return;

    // A member has four elements of one row, eight apart.
    const uint row = MEMBER / 8;
    const uint lane = MEMBER % 8;
    __global float* const tile = matrices + (trial * size + down * 32 + row) * size + across * 32 + lane;
    __global const float* const diagonal = matrices + (trial * size + column * 32 + row) * size + column * 32 + lane;
    __global const float4* const last = panels + (2 * trial + (column + 1) % 2) * size * 8;
    float own[4];
    float square[4];
    UNROLL for (int m = 0; m < 4; ++m) {
        own[m] = tile[8 * m];
        square[m] = finishes ? diagonal[8 * m] : 0.0f;
    }
    lefts[row * 9 + lane] = column > 0 ? last[down * 256 + MEMBER] : (float4)(0.0f);
    rights[row * 9 + lane] = column > 0 ? last[across * 256 + MEMBER] : (float4)(0.0f);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int quad = 0; quad < 8; ++quad) UNROLL for (int m = 0; m < 4; ++m) {
        const float4 right = rights[(lane + 8 * m) * 9 + quad];
        own[m] -= dot(lefts[row * 9 + quad], right);
        if (finishes)
            square[m] -= dot(rights[row * 9 + quad], right);
    }
    UNROLL for (int m = 0; m < 4; ++m) {
        if (!finishes)
            tile[8 * m] = own[m];
        else if (down == column)
            own[m] = row == lane + 8 * m ? 1.0f : 0.0f;
    }

    for (uint k = 0; k < (finishes ? 32 : 0); ++k) {
        UNROLL for (int m = 0; m < 4; ++m) {
            if (lane + 8 * m == k) {
                pivots[k][row] = square[m];
                pivots[k][32 + row] = own[m];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const float scale = 1.0f / pivots[k][k];
        UNROLL for (int m = 0; m < 4; ++m) {
            const float factor = lane + 8 * m > k ? pivots[k][lane + 8 * m] * scale : 0.0f;
            square[m] -= pivots[k][row] * factor;
            own[m] -= pivots[k][32 + row] * factor;
        }
    }

    __global float* const next = (__global float*)(panels + (2 * trial + column % 2) * size * 8);
    __global float* const inverse = inverses + trial * size * size;
    UNROLL for (int m = 0; m < 4; ++m) {
        if (finishes) {
            const size_t i = down * 32 + row;
            const size_t j = column * 32 + lane + 8 * m;
            const float value = own[m] * rsqrt(pivots[lane + 8 * m][lane + 8 * m]); // NaN if the damping was too small.
            next[i * 32 + lane + 8 * m] = value;
            if (i <= j)
                inverse[i * size + j] = inverse[j * size + i] = value;
        }
    }
}

// Sets `results` to the inverse of L times `vectors`; or, as the second half of a solve, subtracts the product with its
// transpose from them. 32 members take a row.
TEAM_KERNEL void applyInverse(__global const float* restrict inverses, const uint size,
                              __global const float* restrict vectors, __global float* results, const uint isSecond)
{
    __local float partials[TEAM];
    const uint row = get_global_id(0) / 32;
    const size_t start = get_group_id(1) * size;
    __global const float* const line = inverses + (start + row) * size;
    float sum = 0.0f;
    _Pragma("unroll 4") for (uint at = (isSecond ? row : 0) + MEMBER % 32; at < (isSecond ? size : row + 1); at += 32)
        sum += line[at] * vectors[start + at];
    partials[MEMBER] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (MEMBER % 32 == 0) {
        UNROLL for (int k = 1; k < 32; ++k)
            sum += partials[MEMBER + k];
        results[start + row] = isSecond ? results[start + row] - sum : sum;
    }
}
