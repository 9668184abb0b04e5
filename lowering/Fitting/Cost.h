// Estimates of the time that an expression takes in a vector loop, in units of
// one multiply-add.

#ifndef FMATHC_LOWERING_FITTING_COST_H
#define FMATHC_LOWERING_FITTING_COST_H

#include "lowering/Fitting/Expression.h"

namespace fmathc::fitting {

/// What the target offers a fit.
struct Machine {
  bool hasFma;
  /// The floats that one instruction picks from; zero if there is none.
  unsigned tableSize;

  bool operator==(const Machine &) const = default;
};

double costOf(const Expression &expression);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_COST_H
