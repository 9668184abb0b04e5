// Normal random numbers by the Box-Muller transform.

#include "workload.h"

#include <stdint.h>

/// In (0, 1], from a linear congruential generator.
static real nextUniform(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (real)((uint32_t)(*state >> 40) + 1) / R(16777216.0);
}

void fillNormal(real *restrict samples, int count, real mean, real deviation,
                uint64_t *restrict state) {
  for (int i = 0; i + 1 < count; i += 2) {
    real radius = deviation * sqrt(-2 * log(nextUniform(state)));
    real angle = 2 * PI * nextUniform(state);
    samples[i] = mean + radius * cos(angle);
    samples[i + 1] = mean + radius * sin(angle);
  }
}

static uint64_t generator;

PREPARE {
  generator = (uint64_t)UNIFORM(0, 1e6);
  return Length;
}

RUN { CALL(fillNormal, out, Length, 0, 1, &generator); }
