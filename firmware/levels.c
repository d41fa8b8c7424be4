// A category as one value for each level: the number of levels, and the value that the row's own level gets.
LEHR_ROUTINE lehr_levels(const int16_t* data, const int16_t* in, int16_t* out)
{
    for (int16_t level = 0; level < LEHR_WORD(data); ++level)
        out[level] = (int16_t)(level == *in ? LEHR_WORD(data + 1) : 0);
}
