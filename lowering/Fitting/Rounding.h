#ifndef FMATHC_LOWERING_FITTING_ROUNDING_H
#define FMATHC_LOWERING_FITTING_ROUNDING_H

#include "lowering/Fitting/Expression.h"
#include "lowering/Fitting/Interval.h"

namespace fmathc::fitting {

/// How far the computed result of a fit can be from its exact one, given the
/// exact values of each node. Infinite if it may overflow or divide by zero.
double roundingError(const Expression &fit, llvm::ArrayRef<Interval> values);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_ROUNDING_H
