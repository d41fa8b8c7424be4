// A layer: its numbers of inputs and of neurons, and its lowest and highest result; then for each neuron its bias, its
// weights, and how often its sum is doubled.
LEHR_ROUTINE lehr_layer(const int16_t* data, const int16_t* in, int16_t* out)
{
    const int16_t* const inputs_end = in + LEHR_WORD(data++);
    const int16_t* const end = out + LEHR_WORD(data++);
    const int16_t low = LEHR_WORD(data++);
    const int16_t high = LEHR_WORD(data++);
    while (out != end) {
        int32_t sum = LEHR_LONG(data);
        const int16_t* x = in;
        data += 2;
#ifdef __AVR_HAVE_MUL__ // The same sum as below, in half the time that the compiler's code takes.
        int16_t weight, value;
        uint8_t sign;
        __asm__ __volatile__(
            "1: lpm %A3,Z+\n lpm %B3,Z+\n ld %A4,X+\n ld %B4,X+\n"
            "muls %B3,%B4\n sbc %5,%5\n add %B0,r0\n adc %C0,r1\n adc %D0,%5\n"
            "mulsu %B3,%A4\n sbc %5,%5\n add %A0,r0\n adc %B0,r1\n adc %C0,%5\n adc %D0,%5\n"
            "mulsu %B4,%A3\n sbc %5,%5\n add %A0,r0\n adc %B0,r1\n adc %C0,%5\n adc %D0,%5\n"
            "mul %A3,%A4\n add %A0,r1\n clr r1\n adc %B0,r1\n adc %C0,r1\n adc %D0,r1\n"
            "cp r26,%A6\n cpc r27,%B6\n brne 1b"
            : "+&r"(sum), "+&z"(data), "+&x"(x), "=&a"(weight), "=&a"(value), "=&r"(sign)
            : "r"(inputs_end)
            : "memory");
#else
        do
            sum += ((int32_t)LEHR_WORD(data++) * *x++) >> 8;
        while (x != inputs_end);
#endif
        for (uint8_t doublings = (uint8_t)LEHR_WORD(data++); doublings > 0; --doublings)
            sum += sum;
        sum >>= 8;
        *out++ = (int16_t)(sum < low ? low : sum > high ? high : sum);
    }
}
