// The loops that prediction.py times: one call a row, of the exported header model.h or of FANN.

#include "model.h"

#include <floatfann.h>

// Through a volatile pointer, so that the compiler cannot work on several rows at once.
static void (*volatile exported)(const float*, float*) = model;

void run_export(const float* inputs, float* outputs, long rows)
{
    for (long row = 0; row < rows; ++row)
        exported(inputs + row * MODEL_INPUT_COUNT, outputs + row * MODEL_OUTPUT_COUNT);
}

// A tanh network. For each unit in turn, `weights` has those of its inputs and then its bias.
struct fann* make_fann(unsigned layers, const unsigned* widths, const float* weights)
{
    struct fann* network = fann_create_standard_array(layers, widths);
    fann_set_activation_function_hidden(network, FANN_SIGMOID_SYMMETRIC);
    fann_set_activation_function_output(network, FANN_LINEAR);
    fann_set_activation_steepness_hidden(network, 1);
    fann_set_activation_steepness_output(network, 1);
    for (unsigned weight = 0; weight < network->total_connections; ++weight)
        network->weights[weight] = weights[weight];
    return network;
}

void run_fann(struct fann* network, float* inputs, float* outputs, long rows)
{
    for (long row = 0; row < rows; ++row) {
        const float* result = fann_run(network, inputs + row * MODEL_INPUT_COUNT);
        for (int output = 0; output < MODEL_OUTPUT_COUNT; ++output)
            outputs[row * MODEL_OUTPUT_COUNT + output] = result[output];
    }
}
