// The exact value of an expression: no operation in it rounds.

#ifndef FMATHC_LOWERING_FITTING_EVALUATE_H
#define FMATHC_LOWERING_FITTING_EVALUATE_H

#include "lowering/Fitting/Expression.h"
#include "lowering/Fitting/Series.h"

namespace fmathc::fitting {

/// The series of each node, given that of the variable. Truth is 0 or 1.
std::vector<Series> evaluate(const Expression &expression, const Series &x);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_EVALUATE_H
