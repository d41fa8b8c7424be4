// The output layer's values, before any softmax, for the first `rowCount` rows of the table.
// networks [network][WIDE_COUNT], results [network][OUTPUT_COUNT][stride]. The stride leaves room for a whole last tile.
TEAM_KERNEL void predict(__global const Wide* networks, const uint networkCount, __global float* workspace,
                         __global const float* table, __global Rows* results, const uint stride, const uint rowCount)
{
    const Shape shape = 0;
    DECLARE_WEIGHTS;
    DECLARE_LINES;
    const uint groupRows = TEAM / LANES * TILE_ROWS;
    for (uint network = 0; network < networkCount; ++network) {
        syncTeam();
        copyIn(shape, weights, networks + network * (size_t)WIDE_COUNT);
        syncTeam();
        for (uint first = get_group_id(0) * groupRows + MEMBER / LANES * TILE_ROWS; first < rowCount;
             first += get_num_groups(0) * groupRows) {
            forwardTile(shape, weights + (first >> 31), lines, table + first, stride, false); // See tableLoss().
            UNROLL_LOADS
            for (uint task = LANE; task < OUTPUT_COUNT * TILE_VECTORS; task += LANES) {
                const uint output = task / TILE_VECTORS;
                const uint vector = task % TILE_VECTORS;
                const size_t start = (network * OUTPUT_COUNT + output) * (size_t)stride + first;
                results[start / ROW_WIDTH + vector] = LINE(OUTPUT_LINE + output, vector);
            }
            syncTile();
        }
    }
}
