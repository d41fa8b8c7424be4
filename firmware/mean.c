// Adds one network's part to a mean: the count of values, whether the mean has begun, and the part in 65536ths.
LEHR_ROUTINE lehr_mean(const int16_t* data, const int16_t* in, int16_t* out)
{
    for (int16_t index = 0; index < LEHR_WORD(data); ++index) {
        const int32_t part = ((int32_t)in[index] * (uint16_t)LEHR_WORD(data + 2) + 32768) >> 16;
        out[index] = (int16_t)(LEHR_WORD(data + 1) ? out[index] + part : part);
    }
}
