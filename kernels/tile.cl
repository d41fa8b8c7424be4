// How a work-group, the team, is laid over rows. The generator supplies:
//   TEAM          work-items in the group
//   LANES         work-items that share a tile of rows: 1 (each has its own) or TEAM
//   ROW_WIDTH     rows in a vector, the type Rows
//   SPAN          row vectors that a work-item carries through a layer together
//   TILE_VECTORS  row vectors in a tile
//   WIDE_WIDTH    floats in a Wide, the vector for work that runs along the weights
//   WEIGHT_SPACE, LINE_SPACE   where the weights and the tile live
//
// A tile is LINE_COUNT lines of TILE_VECTORS vectors, and at most TILE_CAPACITY vectors in all.
// A line holds one neuron's value, or its delta, for each row.
// The table is [column][stride]: the inputs, the targets, then each row's fold and weight. Its first rows are repeated
// after its last, so a tile may start at any row.

// A specialised program has the network's sizes as constants. A GENERAL one reads them from `shape`, and a layer's own
// from `layer`, so the sizes must never reach an #if or the length of an array.
typedef __constant int* restrict Shape;

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
#define DIVIDE_UP(a, b) (((a) + (b) - 1) / (b))
#define TEAM_KERNEL __kernel __attribute__((reqd_work_group_size(TEAM, 1, 1)))

#if ROW_WIDTH == 1
typedef float Rows;
typedef uint RowBits;
#define asRows as_float
#define asRowBits as_uint
#define loadRows(address) (*(address))
#else
typedef PASTE(float, ROW_WIDTH) Rows;
typedef PASTE(uint, ROW_WIDTH) RowBits;
#define asRows PASTE(as_float, ROW_WIDTH)
#define asRowBits PASTE(as_uint, ROW_WIDTH)
#define loadRows(address) PASTE(vload, ROW_WIDTH)(0, address)
#endif

typedef PASTE(float, WIDE_WIDTH) Wide;
typedef PASTE(uint, WIDE_WIDTH) WideBits;

// 0, 1, 2, ... in a vector of each width.
#define RAMP1 0
#define RAMP2 0, 1
#define RAMP4 0, 1, 2, 3
#define RAMP8 RAMP4, 4, 5, 6, 7
#define RAMP16 RAMP8, 8, 9, 10, 11, 12, 13, 14, 15

#define TILE_ROWS (TILE_VECTORS * ROW_WIDTH)
#define WIDE_COUNT (WEIGHT_COUNT / WIDE_WIDTH)
// LINE_PITCH equals TILE_VECTORS, in the form that a compiler best turns into steps of an address.
#if TEAM > 1
typedef int Index;
#else
typedef ptrdiff_t Index;
#endif
#define LINE(line, vector) lines[(Index)(line) * LINE_PITCH + (Index)(vector)]

#if TEAM > 1
#define MEMBER ((uint)get_local_id(0))
#define syncTeam() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define MEMBER 0u
#define syncTeam()
#endif

#if LANES > 1
#define LANE MEMBER
#define syncTile() syncTeam()
#else
#define LANE 0u
#define syncTile()
#endif

// Where local memory is too small, each group has WORKSPACE_FLOATS of global memory: weights, tile, then gradient.
#define OWN_WORKSPACE (workspace + get_group_id(0) * (size_t)WORKSPACE_FLOATS)

#if WEIGHTS_ARE_LOCAL
#define DECLARE_WEIGHTS __local Wide weights[WIDE_COUNT]
#else
#define DECLARE_WEIGHTS __global Wide* const weights = (__global Wide*)OWN_WORKSPACE
#endif

#if LINES_ARE_GLOBAL
#define DECLARE_LINES __global Rows* const lines = (__global Rows*)(OWN_WORKSPACE + WORKSPACE_LINES)
#else
#define DECLARE_LINES LINE_SPACE Rows lines[TILE_CAPACITY] __attribute__((aligned(LINE_ALIGNMENT)))
#endif

INLINE void copyIn(Shape shape, WEIGHT_SPACE Wide* weights, __global const Wide* source)
{
    for (uint i = MEMBER; i < WIDE_COUNT; i += TEAM)
        weights[i] = source[i];
}

INLINE void copyOut(Shape shape, __global Wide* target, WEIGHT_SPACE const Wide* weights)
{
    for (uint i = MEMBER; i < WIDE_COUNT; i += TEAM)
        target[i] = weights[i];
}

// A chain is its weights and two more arrays of that size, whose meaning depends on the kind of move.
#define CHAIN(index) (chains + (index) * (size_t)(3 * WIDE_COUNT))

// As ChainControl on the host.
typedef struct {
    uint chain;
    uint stream;
    float stepSize;
    float decay;
    int fold;
    uint variant;
} Control;

// The general program's data can describe the network several times, each with another activation.
#define CHOOSE_VARIANT(control) shape += GENERAL ? (control).variant * VARIANT_STRIDE : 0
