// A layer of small weights: its numbers of inputs and of neurons, its lowest and highest result, the bits of a weight,
// and the bits that a sum loses; then the biases; then the weights, lowest bits first, each raised by half its range.
LEHR_ROUTINE lehr_packed_layer(const int16_t* data, const int16_t* in, int16_t* out)
{
    const int16_t* const inputs_end = in + LEHR_WORD(data);
    const int16_t* const end = out + LEHR_WORD(data + 1);
    const uint8_t bits = (uint8_t)LEHR_WORD(data + 4);
    const uint8_t half = (uint8_t)(1u << (bits - 1));
    const int16_t* bias = data + 6;
    const int16_t* weights = bias + 2 * (end - out);
    uint16_t word = 0;
    uint8_t bits_left = 0;
    for (; out != end; bias += 2) {
        int32_t sum = LEHR_LONG(bias);
        const int16_t* x = in;
        do {
            if (bits_left == 0) {
                word = (uint16_t)LEHR_WORD(weights++);
                bits_left = 16;
            }
            sum += (int32_t)(int16_t)(((uint8_t)word & (2 * half - 1)) - half) * *x++;
            word = (uint16_t)(word >> bits);
            bits_left = (uint8_t)(bits_left - bits);
        } while (x != inputs_end);
        sum >>= LEHR_WORD(data + 5);
        const int16_t low = LEHR_WORD(data + 2);
        const int16_t high = LEHR_WORD(data + 3);
        *out++ = (int16_t)(sum < low ? low : sum > high ? high : sum);
    }
}
