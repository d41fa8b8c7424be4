// The end of a softmax: each of so many values as its share of their sum, in 16384ths, found bit by bit.
LEHR_ROUTINE lehr_shares(const int16_t* data, const int16_t* in, int16_t* out)
{
    const int16_t count = LEHR_WORD(data);
    uint32_t total = 0;
    for (int16_t index = 0; index < count; ++index)
        total += (uint16_t)in[index];
    for (int16_t index = 0; index < count; ++index) {
        uint32_t rest = (uint16_t)in[index];
        int16_t share = 0;
        for (uint8_t bit = 0; bit < 14; ++bit) {
            rest += rest;
            share = (int16_t)(share + share);
            if (rest >= total) {
                rest -= total;
                ++share;
            }
        }
        out[index] = share;
    }
}
