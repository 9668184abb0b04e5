// An input gives the same bits however the compiler arranges the call.

// DEFINE: %{run} = -fmath-ulp=3.5 %s -o %t && %t
// RUN: %fmathc -O2 %{run}
// RUN: %fmathc -O3 -march=native -ffp-contract=fast %{run}
// RUN: %fmathc -O3 -march=native -fopenmp %{run}

#include "../Inputs/check.h"

static float x[Length], out[Length];

NOINLINE static float scalar(float value) { return sinf(value); }

NOINLINE static void conditional(int count) {
  for (int i = 0; i < count; i++)
    if (i % 3)
      out[i] = sinf(x[i]);
    else
      out[i] = scalar(x[i]);
}

NOINLINE static void sideBySide(int count) {
  for (int i = 0; i + 4 <= count; i += 4) {
    out[i] = sinf(x[i]), out[i + 1] = sinf(x[i + 1]);
    out[i + 2] = sinf(x[i + 2]), out[i + 3] = sinf(x[i + 3]);
  }
  for (int i = count & ~3; i < count; i++)
    out[i] = sinf(x[i]);
}

#define WITH_PRAGMA(name, text)                                                \
  NOINLINE static void name(int count) {                                       \
    _Pragma(text) for (int i = 0; i < count; i++) out[i] = sinf(x[i]);         \
  }
WITH_PRAGMA(narrow, "clang loop vectorize_width(2) interleave_count(8)")
WITH_PRAGMA(wide, "clang loop vectorize_width(32)")
WITH_PRAGMA(predicated, "clang loop vectorize_predicate(enable)")
WITH_PRAGMA(parallel, "omp parallel for simd")

NOINLINE static void narrowed(int count) {
  for (int i = 0; i < count; i++)
    out[i] = sin(x[i]); // NOLINT(performance-type-promotion-in-math-fn)
}

int main(void) {
  static void (*const volatile forms[])(int) = {
      conditional, sideBySide, narrow, wide, predicated, parallel, narrowed};
  for (int i = 0; i < Length; i++)
    x[i] = i % 41 ? 0.37F * (float)i : 1e20F;
  for (int form = 0; form < COUNT(forms); form++) {
    memset(out, 0, sizeof out);
    forms[form](Length);
    for (int i = 0; i < Length; i++)
      EXPECT(bitsOf(out[i]) == bitsOf(scalar(x[i])), "form %d, element %d",
             form, i);
  }
  volatile float unknown = 1.48F;
  EXPECT(bitsOf(sinf(1.48F)) == bitsOf(scalar(unknown)), "constant");
  return failures != 0;
}
