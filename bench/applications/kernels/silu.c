// The SiLU activation.

#include "workload.h"

void silu(real *restrict out, const real *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] / (1 + exp(-in[i]));
}

DATA real activations[Length];

PREPARE {
  FILL(activations, -8, 8);
  return Length;
}

RUN { CALL(silu, out, activations, Length); }
