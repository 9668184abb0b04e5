// The series that the kernels of sin, cos and tan share.

#ifndef FMATHC_LOWERING_KERNELS_CIRCULAR_SINESERIES_H
#define FMATHC_LOWERING_KERNELS_CIRCULAR_SINESERIES_H

#include "lowering/Kernels/Polynomial.h"

namespace fmathc {

/// A long polynomial gets a shorter chain, but only after its constant term, so
/// that it rounds as well as by Horner's rule.
template <typename T>
Lanes<T> series(const Lanes<T> &x, const CoefficientsLike<T> &coefficients) {
  if (coefficients.size() <= 4)
    return horner(x, coefficients);
  return mulAdd(x, hornerInHalves(x, llvm::drop_begin(coefficients)),
                coefficients.front());
}

/// r + r^3 * P(r^2).
template <typename T>
Lanes<T> sineSeries(const Lanes<T> &r, const Lanes<T> &square,
                    const CoefficientsLike<T> &coefficients) {
  // Adding 0 makes the cube of -0 positive, so that the sum stays -0.
  return mulAdd(mulAdd(r, square, 0), horner(square, coefficients), r);
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_CIRCULAR_SINESERIES_H
