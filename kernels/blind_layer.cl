// Repeated after layer.cl for each layer, with LAYER_NUMBER. Blind moves keep every neuron's value for every row in a
// cache, so that a change to one unit costs only that unit and the layers after it.

#define CACHED(line, vector) cache[(line) * (TEAM * TILE_VECTORS) + (vector)]
#define FOR_EACH_VECTOR UNROLL for (int vector = 0; vector < TILE_VECTORS; ++vector)

// Fills this layer's lines, unless it comes before the visited one. `trial` is the visited unit's weights and bias.
INLINE void LAYER(resume)(Shape shape, Shape layer, WEIGHT_SPACE const Wide* weights, LINE_SPACE Rows* lines,
                          __global Rows* cache, __local const float* trial, int visitedLayer, uint visitedUnit,
                          bool isKept)
{
    if (LAYER_NUMBER == visitedLayer) {
        Rows values[DIVIDE_UP(TILE_VECTORS, 4 * SPAN) * 4 * SPAN] = {0};
        FOR_EACH_VECTOR
            values[vector] = (Rows)(trial[FAN_IN]);
        UNROLL_INPUTS
        for (int input = 0; input < FAN_IN; ++input) {
            FOR_EACH_VECTOR
                values[vector] += CACHED(INPUT_LINE + input, vector) * trial[input];
        }
#if GENERAL
        Rows slopes[4 * SPAN];
        DECLARE_REGISTERS;
        for (int vector = 0; vector < TILE_VECTORS; vector += 4 * SPAN)
            interpret(shape + VALUE_TAPE, CONSTANTS, registers, values + vector, slopes);
#else
        FOR_EACH_VECTOR
            values[vector] = LAYER(activate)(values[vector], CONSTANTS);
#endif
        FOR_EACH_VECTOR {
            if (isKept)
                CACHED(VALUE_LINE + visitedUnit, vector) = values[vector];
        }
        UNROLL_BLOCKS
        for (int unit = 0; unit < WIDTH; ++unit) {
            FOR_EACH_VECTOR
                LINE(VALUE_LINE + unit, vector) = unit == visitedUnit ? values[vector] : CACHED(VALUE_LINE + unit, vector);
        }
    } else if (LAYER_NUMBER > visitedLayer) {
        LAYER(forward)(shape, layer, weights, lines, false);
        if (isKept) {
            UNROLL_BLOCKS
            for (int unit = 0; unit < WIDTH; ++unit) {
                FOR_EACH_VECTOR
                    CACHED(VALUE_LINE + unit, vector) = LINE(VALUE_LINE + unit, vector);
            }
        }
    }
}
