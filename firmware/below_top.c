// The start of a softmax: the largest of so many values is taken from each.
LEHR_ROUTINE lehr_below_top(const int16_t* data, const int16_t* in, int16_t* out)
{
    const int16_t count = LEHR_WORD(data);
    int16_t top = in[0];
    for (int16_t index = 1; index < count; ++index)
        top = in[index] > top ? in[index] : top;
    for (int16_t index = 0; index < count; ++index)
        out[index] = (int16_t)(in[index] - top);
}
