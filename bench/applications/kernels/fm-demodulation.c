// FM demodulation: the angle from each complex sample to the next.

#include "workload.h"

struct Sample {
  real re, im;
};

struct Demodulator {
  struct Sample previous;
  real gain;
};

void demodulate(struct Demodulator *state, const struct Sample *in, real *audio,
                unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    real re = in[i].re * state->previous.re + in[i].im * state->previous.im;
    real im = in[i].im * state->previous.re - in[i].re * state->previous.im;
    audio[i] = state->gain * atan2(im, re);
    state->previous = in[i];
  }
}

DATA struct Sample baseband[Length];
static struct Demodulator demodulator;

PREPARE {
  demodulator = (struct Demodulator){{1, 0}, 0.25};
  for (int i = 0; i < Length; i++) {
    baseband[i].re = UNIFORM(-1, 1);
    baseband[i].im = UNIFORM(-1, 1);
  }
  return Length;
}

RUN { CALL(demodulate, &demodulator, baseband, out, Length); }
