// Polynomials and rational functions of nearly the least weighted error on a
// set of points. They are only proposals: Proof.h decides what is used.

#ifndef FMATHC_LOWERING_FITTING_MINIMAX_H
#define FMATHC_LOWERING_FITTING_MINIMAX_H

#include "lowering/Fitting/Proof.h"

namespace fmathc::fitting {

struct Point {
  double argument, value, allowed;
};

/// Coefficients start with the constant term. The denominator's last is 1.
struct Quotient {
  std::vector<double> numerator, denominator;
};

/// It stops early once the allowed errors are out of reach.
std::optional<Quotient> minimax(llvm::ArrayRef<Point> points,
                                unsigned numeratorDegree,
                                unsigned denominatorDegree, Budget &budget);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_MINIMAX_H
