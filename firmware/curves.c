// Functions that are straight between their corners. Each is: its first source, how many values it takes, its number of
// pieces and its highest input; then for each piece its lowest input, its value there, and its slope in 65536ths.
LEHR_ROUTINE lehr_curves(const int16_t* data, const int16_t* in, int16_t* out)
{
    for (int16_t curves = LEHR_WORD(data++); curves > 0; --curves) {
        const int16_t* source = in + LEHR_WORD(data++);
        const int16_t* const end = out + LEHR_WORD(data++);
        const uint16_t pieces = (uint16_t)LEHR_WORD(data++);
        const int16_t high = LEHR_WORD(data++);
        while (out != end) {
            int16_t x = *source++;
            const int16_t* piece = data;
            if (x > high)
                x = high;
            for (uint16_t left = pieces; left > 1;) {
                const uint16_t half = (uint16_t)(left >> 1);
                if (LEHR_WORD(piece + 4 * half) <= x)
                    piece += 4 * half;
                left = (uint16_t)(left - half);
            }
            const int16_t start = LEHR_WORD(piece);
            const uint16_t along = x > start ? (uint16_t)((uint16_t)x - (uint16_t)start) : (uint16_t)0;
            // Unsigned numbers wrap, and the result is known to fit.
            const uint32_t rise = along * (uint32_t)LEHR_LONG(piece + 2) + 0x8000u;
            const uint16_t y = (uint16_t)((uint16_t)LEHR_WORD(piece + 1) + (uint16_t)(rise >> 16) + 0x8000u);
            *out++ = (int16_t)((int32_t)y - 32768);
        }
        data += 4 * pieces;
    }
}
