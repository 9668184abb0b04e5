// One plain loop and one scalar call for each function that has kernels.

#include <math.h>

#define ARGUMENTS_1(i) x[i]
#define ARGUMENTS_2(i) x[i], y[i]
#define FMATH_FUNCTION(name, op, arity, ...)                                   \
  void name##Loop(float *out, const float *x, const float *y, int count) {     \
    for (int i = 0; i < count; i++)                                            \
      out[i] = __builtin_##name##f(ARGUMENTS_##arity(i));                      \
  }                                                                            \
  float name##Scalar(const float *x, const float *y) {                         \
    return __builtin_##name##f(ARGUMENTS_##arity(0));                          \
  }
#include "../../lowering/MathFunctions.def"
