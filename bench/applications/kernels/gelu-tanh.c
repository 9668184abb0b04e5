// The GELU activation in its tanh form.

#include "workload.h"

void geluTanh(real *out, const real *in, int n) {
  for (int i = 0; i < n; i++) {
    real x = in[i];
    real inner = sqrt(2 / PI) * (x + R(0.044715) * x * x * x);
    out[i] = R(0.5) * x * (1 + tanh(inner));
  }
}

DATA real activations[Length];

PREPARE {
  FILL(activations, -5, 5);
  return Length;
}

RUN { CALL(geluTanh, out, activations, Length); }
