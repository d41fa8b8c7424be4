// A function from a table with an entry every 256 steps: the count of values, the input at the first entry, and the
// entries. Below that input the function is its own mirror image.
LEHR_ROUTINE lehr_table(const int16_t* data, const int16_t* in, int16_t* out)
{
    const int16_t* const end = out + LEHR_WORD(data++);
    const int16_t origin = LEHR_WORD(data++);
    while (out != end) {
        const int16_t x = *in++;
        const uint16_t along = (uint16_t)(x < origin ? (uint16_t)origin - (uint16_t)x : (uint16_t)x - (uint16_t)origin);
        const int16_t* const entry = data + (along >> 8);
        const int16_t first = LEHR_WORD(entry);
        const int16_t rise = (int16_t)(LEHR_WORD(entry + 1) - first);
        // The rise is taken a byte at a time, which an 8-bit chip multiplies fastest.
        const uint16_t fine = (uint16_t)((uint16_t)(uint8_t)rise * (uint8_t)along) >> 8;
        const int16_t y = (int16_t)(first + (int16_t)((int8_t)(rise >> 8) * (uint8_t)along + (int16_t)fine));
        *out++ = (int16_t)(x < origin ? -y : y);
    }
}
