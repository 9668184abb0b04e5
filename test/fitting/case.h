// One expression of x, as check.py hands it to runner.c.

#ifndef FMATH_TEST_FITTING_CASE_H
#define FMATH_TEST_FITTING_CASE_H

enum { Block = 1024 };

/// Fills `out` with a result for each of a block of inputs.
typedef void Loop(double *restrict out, const double *restrict in);

/// Defines a Loop from one on arrays of `real`.
#define WIDEN(wide, narrow, real)                                              \
  void narrow(real out[], const real in[]);                                    \
  void wide(double *restrict out, const double *restrict in) {                 \
    real x[Block], y[Block];                                                   \
    for (int i = 0; i < Block; ++i)                                            \
      x[i] = in[i];                                                            \
    narrow(y, x);                                                              \
    for (int i = 0; i < Block; ++i)                                            \
      out[i] = y[i];                                                           \
  }

struct Case {
  /// Under the pragma, without it, and in a wider type.
  Loop *fitted, *plain, *exact;
  int isFloat;
  double absolute, relative;
  /// Where it is typically used, and whether that is all of its inputs.
  double from, to;
  int isPromised;
  /// The place of a spike, a kink or a pole.
  double feature;
};

extern const struct Case cases[];

#endif
