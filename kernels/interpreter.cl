// The general program's activation: a tape, run an instruction at a time over several vectors. The generator supplies
// REGISTER_COUNT, and FOR_EACH_OPERATION with each operation's number and its value in terms of a, b and c.
//
// A tape is its number of instructions, the registers of its value and its slope, and then three numbers an
// instruction: the operation, its result's register, and those of its operands a byte each or else a constant's bits.
// Register 0 starts as x.

#define AT_ONCE (4 * SPAN)
#define FOR_EACH_AT_ONCE UNROLL_AT_ONCE for (int i = 0; i < AT_ONCE; ++i)

INLINE void interpret(Shape tape, Rows* values, Rows* slopes)
{
    Rows registers[REGISTER_COUNT][AT_ONCE];
    UNROLL for (int i = 0; i < AT_ONCE; ++i)
        registers[0][i] = values[i];
    for (int step = 1; step <= tape[0]; ++step) {
        const int operation = tape[3 * step];
        const int operands = tape[3 * step + 2];
        Rows* const result = registers[tape[3 * step + 1]];
#define a registers[operands & 255][i]
#define b registers[operands >> 8 & 255][i]
#define c registers[operands >> 16][i]
#define CASE(number, value)                                                                                            \
    case number:                                                                                                       \
        FOR_EACH_AT_ONCE result[i] = value;                                                                            \
        break;
        switch (operation) {
            FOR_EACH_OPERATION(CASE)
        default:
            FOR_EACH_AT_ONCE result[i] = (Rows)(as_float(operands));
        }
#undef a
#undef b
#undef c
    }
    UNROLL for (int i = 0; i < AT_ONCE; ++i) {
        values[i] = registers[tape[1]][i];
        slopes[i] = finiteOrZero(registers[tape[2]][i]);
    }
}
