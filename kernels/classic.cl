// The classic scheme. A round is scoreCandidates(), in one launch or several, and then selectCandidate(). Candidates
// are never stored: the winner is drawn again from its number.

// As SearchState on the host.
typedef struct {
    float loss;
    float temperature;
    uint passes;
    uint rounds;
} Search;

INLINE Wide candidateWeights(Wide best, uint key, uint index, float temperature, float range)
{
    const Wide moved = best + temperature * 2.0f * range * centredWide(key, index);
    const Wide wraps = (moved * (0.5f / range) + ROUNDER) - ROUNDER;
    return moved - 2.0f * range * wraps;
}

// A group takes candidates in turn, from `first` up to `end`.
TEAM_KERNEL void scoreCandidates(__global const Wide* best, __global const Search* search, __global float* losses,
                                 const uint stream, const float range, __global float* workspace,
                                 __global const float* table, const uint stride, const uint rowCount, const uint first,
                                 const uint end, Shape shape)
{
    DECLARE_WEIGHTS;
    DECLARE_LINES;
    DECLARE_SHARED;
    const float temperature = search->temperature;
    const uint roundKey = hash(stream, search->rounds);
    for (uint candidate = first + get_group_id(0); candidate < end; candidate += get_num_groups(0)) {
        const uint key = hash(roundKey, candidate);
        for (uint i = MEMBER; i < WIDE_COUNT; i += TEAM)
            weights[i] = candidateWeights(best[i], key, i, temperature, range);
        syncTeam();
        const float part = tableLoss(shape, weights, lines, table, stride, rowCount, false, 0).x;
        const float loss = combineTeam(shape, shared, part);
        if (MEMBER == 0)
            losses[candidate] = loss;
    }
}

// One group, whose size is a power of two up to 1024. Of equal losses the lowest number wins.
__kernel void selectCandidate(__global Wide* best, __global Search* search, __global const float* losses,
                              const uint stream, const float range, const uint count, const float startTemperature,
                              const float stopTemperature, const float cooling, const uint passLimit, Shape shape)
{
    __local ulong ranks[TEAM > 1 ? 1024 : 1]; // A loss is never negative, so its bits sort as it does.
    const uint member = MEMBER;
    const uint members = TEAM > 1 ? get_local_size(0) : 1;
    Search state = *search;
    ulong rank = ULONG_MAX;
    _Pragma("unroll 8") for (uint candidate = member; candidate < count; candidate += members)
        rank = min(rank, upsample(as_uint(fmax(losses[candidate], 0.0f)), candidate));
    ranks[member] = rank;
    for (uint reach = members / 2; reach > 0; reach /= 2) {
        syncTeam();
        if (member < reach)
            ranks[member] = min(ranks[member], ranks[member + reach]);
    }
    syncTeam();
    if (state.passes >= passLimit)
        return;

    const float loss = as_float((uint)(ranks[0] >> 32));
    if (loss < state.loss) {
        const uint key = hash(hash(stream, state.rounds), (uint)ranks[0]);
        for (uint i = member; i < WIDE_COUNT; i += members)
            best[i] = candidateWeights(best[i], key, i, state.temperature, range);
        state.loss = loss;
        state.temperature *= cooling * cooling;
    }
    state.temperature /= cooling;
    if (state.temperature < stopTemperature) {
        state.temperature = startTemperature;
        ++state.passes;
    }
    ++state.rounds;
    if (member == 0)
        *search = state;
}
