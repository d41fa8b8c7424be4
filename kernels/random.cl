// A counter hash, the same as core/compute/random.h: any device can draw any chain's numbers for any step.

#define MIX(bits)                                                                                                      \
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;                                                                        \
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;                                                                        \
    bits ^= bits >> 16

INLINE uint hash(uint key, uint counter)
{
    uint bits = key + counter * 0x9e3779b9u;
    MIX(bits);
    return bits;
}

// In [-0.5, 0.5).
INLINE float centred(uint key, uint counter)
{
    return as_float(hash(key, counter) >> 9 | 0x3f800000u) - 1.5f;
}

// centred() for each weight of the Wide at `index`.
INLINE Wide centredWide(uint key, uint index)
{
    WideBits bits = key + (index * WIDE_WIDTH + (WideBits)(PASTE(RAMP, WIDE_WIDTH))) * 0x9e3779b9u;
    MIX(bits);
    return PASTE(as_float, WIDE_WIDTH)(bits >> 9 | 0x3f800000u) - 1.5f;
}
