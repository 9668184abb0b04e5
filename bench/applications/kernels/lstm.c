// The step of an LSTM cell that follows its matrix products.

#include "workload.h"

struct Lstm {
  int size;
  /// The input, forget, candidate and output gates, one after the other.
  real *gates;
  real *cell;
};

static real sigmoid(real x) { return 1 / (1 + exp(-x)); }

void lstmStep(struct Lstm *layer, real *hidden) {
  for (int i = 0; i < layer->size; i++) {
    real input = sigmoid(layer->gates[i]);
    real forget = sigmoid(layer->gates[layer->size + i]);
    real candidate = tanh(layer->gates[2 * layer->size + i]);
    real output = sigmoid(layer->gates[3 * layer->size + i]);
    layer->cell[i] = forget * layer->cell[i] + input * candidate;
    hidden[i] = output * tanh(layer->cell[i]);
  }
}

enum { Units = 256 };
DATA real gates[4 * Units], cell[Units];
static struct Lstm lstm = {Units, gates, cell};

PREPARE {
  FILL(gates, -3, 3);
  FILL(cell, -1, 1);
  return Units;
}

RUN { CALL(lstmStep, &lstm, out); }
