// A tanh distortion whose output feeds back, so each call waits for the last.

#include "workload.h"

struct Waveshaper {
  real drive, feedback, mix;
  real last;
};

void shape(struct Waveshaper *shaper, const real *in, real *out, int frames) {
  for (int i = 0; i < frames; i++) {
    real wet = tanh(shaper->drive * in[i] + shaper->feedback * shaper->last);
    shaper->last = wet;
    out[i] = shaper->mix * wet + (1 - shaper->mix) * in[i];
  }
}

DATA real audio[Length];
static struct Waveshaper distortion;

PREPARE {
  distortion = (struct Waveshaper){.drive = 3, .feedback = 0.5, .mix = 0.75};
  FILL(audio, -1, 1);
  return Length;
}

RUN { CALL(shape, &distortion, audio, out, Length); }
