// The general program's activation: a tape, run an instruction at a time over several vectors. The generator supplies
// REGISTER_COUNT, and FOR_EACH_OPERATION with each operation's number, its value in terms of a, b and c, and either
// UNROLL or ROLLED.
//
// A tape is its number of instructions, the registers of its value and its slope, and then three numbers an
// instruction: the operation, its result's register, and those of its operands a byte each or else a constant's bits.
// For a learned constant, the operation is 0 and the third number its index. Last come the registers of the slopes
// against those constants. Register 0 starts as x.

#define AT_ONCE (4 * SPAN)
#define ROLLED _Pragma("unroll 1")

#define DECLARE_REGISTERS Rows registers[REGISTER_COUNT][AT_ONCE]
#define CONSTANT_SLOPE(tape, index, i) finiteOrZero(registers[(tape)[3 * (tape)[0] + 3 + (index)]][i])

INLINE void interpret(Shape tape, WEIGHT_SPACE const float* constants, Rows (*registers)[AT_ONCE], Rows* values,
                      Rows* slopes)
{
    
    UNROLL for (int i = 0; i < AT_ONCE; ++i)
        registers[0][i] = values[i];
    for (int step = 1; step <= tape[0]; ++step) {
        const int operation = tape[3 * step];
        const int operands = tape[3 * step + 2];
        Rows* const result = registers[tape[3 * step + 1]];
#define a registers[operands & 255][i]
#define b registers[operands >> 8 & 255][i]
#define c registers[operands >> 16][i]
#define CASE(number, value, unrolling)                                                                                 \
    case number:                                                                                                       \
        unrolling for (int i = 0; i < AT_ONCE; ++i) result[i] = value;                                                 \
        break;
        switch (operation) {
            FOR_EACH_OPERATION(CASE)
        default:
            UNROLL for (int i = 0; i < AT_ONCE; ++i)
                result[i] = (Rows)(operation == 0 ? CONSTANT(operands) : as_float(operands));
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
