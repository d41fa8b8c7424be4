// One block of a matrix product C = A B, in two shapes. B is always [depth][column]. The generator supplies:
//   STAGED        1 on a GPU: a team shares a block of 32 by 32, and stages its operands in local memory.
//                 0 on a CPU: a work-item keeps a whole block in its registers, and the cache does the staging.
//   PRODUCT_TEAM  work-items in a group; 256 if it is staged
//   OWN_ROWS, OWN_VECTORS   the part of C that a work-item is left with, in rows and Wides
// Every matrix is padded to whole blocks, so only the depth has an edge.

#define PRODUCT_KERNEL __kernel __attribute__((reqd_work_group_size(PRODUCT_TEAM, 1, 1)))
#define FOR_EACH_OWN UNROLL for (uint i = 0; i < OWN_ROWS; ++i) UNROLL for (uint j = 0; j < OWN_VECTORS; ++j)
#define WIDE_AT(address) (*(__global Wide*)(address))

typedef union {
    Wide wide;
    float lanes[WIDE_WIDTH];
} Lanes;

// Its rows are a batch's: those of a matrix in turn, or the table's in a shuffled order.
typedef struct {
    __global const float* values;
    uint stride;
    bool isShuffled;
    __global const uint* order;
    uint count;
} BatchRows;

// Past the end of the batch, the last row again.
INLINE __global const float* batchRow(BatchRows rows, uint row)
{
    row = min(row, rows.count - 1);
    return rows.values + (size_t)(rows.isShuffled ? rows.order[row] : row) * rows.stride;
}

typedef struct {
    uint row;
    uint column;
    Wide sums[OWN_ROWS][OWN_VECTORS];
} Block;

#if STAGED
#define BLOCK_ROWS 32
#define BLOCK_COLUMNS 32
#define TASK ((uint)get_group_id(0))

// The team is cut into slices, which take turns along the depth: a batch has too few blocks to fill a GPU otherwise.
// In a slice, each member has SLICE_ROWS rows by a quad of columns.
#define DOWN (32 / SLICE_ROWS)
#define SLICE_SIZE (8 * DOWN)
#define SLICE_COUNT (PRODUCT_TEAM / SLICE_SIZE)
#define CHUNK (PRODUCT_TEAM / 4) // The depth that is staged at once.
#define CHUNK_QUADS (CHUNK / 4)
#define STAGE_QUADS (16 * CHUNK + 32 > PRODUCT_TEAM * SLICE_ROWS ? 16 * CHUNK + 32 : PRODUCT_TEAM * SLICE_ROWS)
#define DECLARE_STAGE __local float4 stage[STAGE_QUADS]

// If A is `transposed`, the depth runs over its rows; otherwise along them, and is a multiple of four.
INLINE void multiply(Block* block, uint task, uint columns, BatchRows a, bool transposed, __global const float* b,
                     uint bStride, uint depth, __local float4* stage)
{
    const uint member = get_local_id(0);
    const uint firstRow = task / (columns / 32) * 32;
    const uint firstColumn = task % (columns / 32) * 32;
    __local float4* const bStage = stage;             // [CHUNK][8]
    __local float4* const aStage = stage + 8 * CHUNK; // [CHUNK][8] if transposed, otherwise [32][CHUNK_QUADS + 1]

    __global const float* aRows[2];
    UNROLL for (uint n = 0; n < 2; ++n)
        aRows[n] = transposed ? a.values : batchRow(a, firstRow + member / CHUNK_QUADS + 16 * n);

    // The next chunk is on its way to these registers while the present one is multiplied.
    float4 nextA[2];
    float4 nextB[2];
#define FETCH(start)                                                                                                   \
    UNROLL for (uint n = 0; n < 2; ++n)                                                                                \
    {                                                                                                                  \
        const uint deep = (start) + member / 8 + n * (CHUNK / 2);                                                      \
        const uint along = (start) + member % CHUNK_QUADS * 4;                                                         \
        nextA[n] = nextB[n] = 0.0f;                                                                                    \
        if (deep < depth)                                                                                              \
            nextB[n] = WIDE_AT(b + (size_t)deep * bStride + firstColumn + member % 8 * 4);                             \
        if (transposed ? deep < depth : along < depth)                                                                 \
            nextA[n] = WIDE_AT(transposed ? batchRow(a, deep) + firstRow + member % 8 * 4 : aRows[n] + along);         \
    }
    FETCH(0)

    // Neighbours read neighbouring quads of the stage, which lie in different banks.
    const uint slice = member / SLICE_SIZE;
    const uint across = member % 8;
    const uint down = member % SLICE_SIZE / 8;
#define ROW(i) (transposed ? ((i) / 4 * DOWN + down) * 4 + (i) % 4 : (i) * DOWN + down)
    float4 sums[SLICE_ROWS] = {0};

    for (uint start = 0; start < depth; start += CHUNK) {
        UNROLL for (uint n = 0; n < 2; ++n) {
            const uint index = member + n * PRODUCT_TEAM;
            bStage[index] = nextB[n];
            aStage[transposed ? index : index + index / CHUNK_QUADS] = nextA[n];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        FETCH(start + CHUNK)
        UNROLL for (uint turn = 0; turn < CHUNK_QUADS / SLICE_COUNT; ++turn) {
            const uint k = turn * SLICE_COUNT + slice; // In fours.
            Lanes as[SLICE_ROWS];
            UNROLL for (uint i = 0; i < SLICE_ROWS; ++i)
                as[i].wide = aStage[transposed ? (4 * k + i % 4) * 8 + ROW(i) / 4 : ROW(i) * (CHUNK_QUADS + 1) + k];
            UNROLL for (uint n = 0; n < 4; ++n) {
                const float4 bs = bStage[(4 * k + n) * 8 + across];
                UNROLL for (uint i = 0; i < SLICE_ROWS; ++i)
                    sums[i] += (transposed ? as[i / 4 * 4 + n].lanes[i % 4] : as[i].lanes[n]) * bs;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    // The slices' sums meet in the stage, and each member adds up one quad of the block.
    UNROLL for (uint i = 0; i < SLICE_ROWS; ++i)
        stage[slice * 256 + ROW(i) * 8 + across] = sums[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    block->row = firstRow + member / 8;
    block->column = firstColumn + across * 4;
    block->sums[0][0] = 0.0f;
    UNROLL for (uint n = 0; n < SLICE_COUNT; ++n)
        block->sums[0][0] += stage[n * 256 + member];
}
#else
#define BLOCK_ROWS OWN_ROWS
#define BLOCK_COLUMNS (OWN_VECTORS * WIDE_WIDTH)
#define TASK ((uint)get_global_id(0))
#define DECLARE_STAGE __local float4* const stage = 0

INLINE void multiply(Block* block, uint task, uint columns, BatchRows a, bool transposed, __global const float* b,
                     uint bStride, uint depth, __local float4* stage)
{
    block->row = task / (columns / BLOCK_COLUMNS) * BLOCK_ROWS;
    block->column = task % (columns / BLOCK_COLUMNS) * BLOCK_COLUMNS;
    __global const float* aRows[OWN_ROWS];
    UNROLL for (uint i = 0; i < OWN_ROWS; ++i)
        aRows[i] = transposed ? a.values : batchRow(a, block->row + i);
    FOR_EACH_OWN
        block->sums[i][j] = 0.0f;

    b += block->column;
    for (uint k = 0; k < depth; ++k, b += bStride) {
        __global const float* const across = transposed ? batchRow(a, k) + block->row : a.values;
        FOR_EACH_OWN
            block->sums[i][j] += (transposed ? across[i] : aRows[i][k]) * WIDE_AT(b + j * WIDE_WIDTH);
    }
}
#endif
