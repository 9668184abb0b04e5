// Runs a small network of sigmoid neurons on many inputs.

#include "workload.h"

#if __has_include(<fann.h>)
#include <fann.h>
#include <string.h>

enum { Cases = 256, Inputs = 16, Hidden = 32, Outputs = 4 };

static struct fann *network;
static fann_type inputs[Cases][Inputs], outputs[Cases][Outputs];

void prepare(void) {
  network = fann_create_standard(4, Inputs, Hidden, Hidden, Outputs);
  fann_set_activation_function_hidden(network, FANN_SIGMOID_SYMMETRIC);
  fann_set_activation_function_output(network, FANN_SIGMOID);
  for (unsigned i = 0; i < network->total_connections; ++i)
    network->weights[i] = (fann_type)uniform(-1, 1);
  for (int i = 0; i < Cases; ++i)
    for (int input = 0; input < Inputs; ++input)
      inputs[i][input] = (fann_type)uniform(-1, 1);
}

int run(void) {
  for (int i = 0; i < Cases; ++i)
    memcpy(outputs[i], fann_run(network, inputs[i]), sizeof outputs[i]);
  return Cases;
}

void reportResults(void) {
  for (int i = 0; i < Cases; ++i)
    for (int output = 0; output < Outputs; ++output)
      report(outputs[i][output]);
}
#endif
