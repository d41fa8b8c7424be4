// The angle of a sine and a cosine, by CORDIC, in 65536ths of a turn less half a turn. The data are its 14 steps.
LEHR_ROUTINE lehr_angle(const int16_t* data, const int16_t* in, int16_t* out)
{
    const int32_t factor = in[1] < 0 ? -256 : 256;
    int32_t y = in[0] * factor;
    int32_t x = in[1] * factor;
    uint16_t angle = (uint16_t)(in[1] < 0 ? 0x8000u : 0u);
    for (uint8_t step = 0; step < 14; ++step) {
        const int32_t x_part = x >> step;
        const int32_t y_part = y >> step;
        const uint16_t turn = (uint16_t)LEHR_WORD(data + step);
        angle = (uint16_t)(y > 0 ? angle + turn : angle - turn);
        x += y > 0 ? y_part : -y_part;
        y += y > 0 ? -x_part : x_part;
    }
    *out = (int16_t)((int32_t)angle - 32768);
}
