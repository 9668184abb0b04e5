// The GELU activation in its exact form.

#include "workload.h"

void geluErf(real *restrict out, const real *restrict in, size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] = R(0.5) * in[i] * (1 + erf(in[i] / sqrt(R(2.0))));
}

DATA real activations[Length];

PREPARE {
  FILL(activations, -5, 5);
  return Length;
}

RUN { CALL(geluErf, out, activations, Length); }
