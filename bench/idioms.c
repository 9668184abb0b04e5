// Loops that gain from range analysis, as users write them: no assumptions.

#include <math.h>
#include <stddef.h>

#define LOOP(name)                                                             \
  void name(float *out, const float *x, const float *y, size_t n)

#ifdef HIDE_RANGES
// Gives the same loop with the whole kernel. LLVM folds the condition to false
// after range analysis and before vectorizing, so it costs nothing.
#define ARGUMENT(value) (__builtin_constant_p(n) ? y[i] : (value))
#else
#define ARGUMENT(value) (value)
#endif

enum { TableSize = 1000, Bins = 100 };

static float clamp(float value, float low, float high) {
  return fminf(fmaxf(value, low), high);
}

LOOP(wavetable) {
  for (size_t i = 0; i < n; ++i)
    out[i] = y[(int)(fabsf(x[i]) * 4800) % TableSize];
}

LOOP(wavetableOfAnySize) {
  int size = (int)n - 24;
  if (size <= 0)
    return;
  for (size_t i = 0; i < n; ++i)
    out[i] = y[(int)(fabsf(x[i]) * 4800) % size];
}

LOOP(histogram) {
  int counts[Bins] = {0};
  for (size_t i = 0; i < n; ++i)
    ++counts[(int)(x[i] * x[i] * 249) / 10];
  for (size_t bin = 0; bin < Bins; ++bin)
    out[bin] = (float)counts[bin];
}

LOOP(length) {
  for (size_t i = 0; i < n; ++i)
    out[i] = sqrtf(x[i] * x[i] + y[i] * y[i]);
}

LOOP(gaussian) {
  for (size_t i = 0; i < n; ++i)
    out[i] = expf(ARGUMENT(-x[i] * x[i]));
}

LOOP(cauchyLoss) {
  for (size_t i = 0; i < n; ++i)
    out[i] = logf(ARGUMENT(1 + x[i] * x[i]));
}

LOOP(sineTable) {
  for (int i = 0; i < 1024; ++i)
    out[i] = sinf(ARGUMENT(2 * (float)M_PI * (float)i / 1024));
}

LOOP(sineTableOfAnySize) {
  int size = (int)n;
  for (int i = 0; i < size; ++i)
    out[i] = sinf(ARGUMENT(2 * (float)M_PI * (float)i / (float)size));
}

LOOP(angle) {
  for (size_t i = 0; i < n; ++i)
    out[i] = acosf(ARGUMENT(clamp(x[i], -1, 1)));
}

LOOP(gammaCurve) {
  for (size_t i = 0; i < n; ++i)
    out[i] = powf(ARGUMENT(clamp(x[i], 0, 1)), 2.2f);
}
