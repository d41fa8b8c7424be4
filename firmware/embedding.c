// A category as a few learned values: the number of levels, how many values each has, and those values.
LEHR_ROUTINE lehr_embedding(const int16_t* data, const int16_t* in, int16_t* out)
{
    const int16_t width = LEHR_WORD(data + 1);
    const int is_known = *in >= 0 && *in < LEHR_WORD(data);
    for (int16_t index = 0; index < width; ++index)
        out[index] = (int16_t)(is_known ? LEHR_WORD(data + 2 + *in * width + index) : 0);
}
