// erf and erfc from a table of values and slopes at evenly spaced points. Both
// have a multiple of e^(-x^2) as their slope, so that for either
//   f(p + r) = f(p) + r * f'(p) * (1 + bend),
// where 1 + bend is the mean of e^(-2pt - t^2) for t from 0 to r.

#ifndef FMATHC_LOWERING_KERNELS_ERROR_ERFTANGENT_H
#define FMATHC_LOWERING_KERNELS_ERROR_ERFTANGENT_H

#include "lowering/Kernels/Polynomial.h"

namespace fmathc {

/// x as point + r, where the point is the nearest first + index * step.
template <typename T>
struct NearestPoint {
  /// Every point is exact in T.
  NearestPoint(const Lanes<T> &x, T step, T first = 0)
      : index(0), point(0), r(0) {
    bool isBinary = bitsOf(step) % exponentStep<T> == 0;
    T unit = isBinary ? 1 : step;
    T origin = (rounder<T> * step - first) / unit;
    Lanes<T> rounded = mulAdd(x, 1 / unit, origin);
    index = bitsOf(rounded);
    point = (rounded - origin) * unit;
    r = mulAdd(rounded - origin, -unit, x);
  }

  Bits<T> index;
  Lanes<T> point, r;
};

constexpr double tangentStep = 0x1p-7;

/// For points up to 8 and `tangentStep` apart. With v = r * (p + r/2), and
/// v * coth v = 1 + c * v^2, the mean is (1 + c * r^2 / 2 + ...) / (1 + v + c *
/// v^2).
inline Double bendOf(const NearestPoint<double> &x) {
  Double v = x.r * mulAdd(x.r, 0.5, x.point);
  Double z = v * v;
  Double c = horner(z, {1.0 / 3, -1.0 / 45, 2.0 / 945});
  Double below = mulAdd(z, c, v);
  Double square = x.r * x.r;
  return mulAdd(square * mulAdd(square, 1.0 / 20, 0.5), c, -below) /
         (below + 1);
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_ERROR_ERFTANGENT_H
