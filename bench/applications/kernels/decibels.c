// Amplitudes in decibels, with a floor for silence.

#include "workload.h"

void toDecibels(real *restrict levels, const real *restrict samples,
                int count) {
  for (int i = 0; i < count; i++) {
    real amplitude = fabs(samples[i]);
    levels[i] = amplitude > R(1e-6) ? 20 * log10(amplitude) : -120;
  }
}

DATA real audio[Length];

PREPARE {
  // It starts in silence.
  for (int i = 0; i < Length; i++)
    audio[i] = i < Length / 20 ? 0 : UNIFORM(-1, 1);
  return Length;
}

RUN { CALL(toDecibels, out, audio, Length); }
