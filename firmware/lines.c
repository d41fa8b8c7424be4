// Straight functions. After their number, each is: its source, its highest and lowest input, its value at the lowest,
// and its slope in 65536ths.
LEHR_ROUTINE lehr_lines(const int16_t* data, const int16_t* in, int16_t* out)
{
    for (const int16_t* const end = out + LEHR_WORD(data++); out != end; data += 6) {
        const int16_t high = LEHR_WORD(data + 1);
        const int16_t low = LEHR_WORD(data + 2);
        const int16_t x = in[LEHR_WORD(data)];
        const uint16_t along = (uint16_t)((uint16_t)(x < low ? low : x > high ? high : x) - (uint16_t)low);
        // Unsigned numbers wrap, and the result is known to fit.
        const uint32_t rise = along * (uint32_t)LEHR_LONG(data + 4) + 0x8000u;
        const uint16_t y = (uint16_t)((uint16_t)LEHR_WORD(data + 3) + (uint16_t)(rise >> 16) + 0x8000u);
        *out++ = (int16_t)((int32_t)y - 32768);
    }
}
