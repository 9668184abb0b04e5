// Proves that a fit is within its tolerance at every number of a range.
//
// The range is halved until, on each box, Taylor's theorem bounds the distance
// between the two exact functions, and that and the fit's rounding errors are
// within the tolerance. Nothing is sampled, so no spike is too narrow.

#ifndef FMATHC_LOWERING_FITTING_PROOF_H
#define FMATHC_LOWERING_FITTING_PROOF_H

#include "lowering/Fitting/Expression.h"
#include "lowering/Fitting/Series.h"
#include "lowering/Fitting/Tolerance.h"

namespace fmathc::fitting {

/// The work that is left for one expression. A step is about one operation on
/// one term of a series.
struct Budget {
  int64_t steps = 8'000'000;

  void spend(size_t count) { steps -= int64_t(count); }
  bool isSpent() const { return steps < 0; }
};

/// The function to fit, how well, and with how much work.
struct Goal {
  const Expression &exact;
  Tolerance tolerance;
  Budget budget = {};

  /// As in Evaluate.h, out of the budget.
  std::vector<Series> evaluate(const Expression &expression, const Series &x);
  Interval valueAt(double x);
  double allowed(Interval values) const {
    return tolerance.allowed(values.leastSize(), exact.isFloat());
  }
};

/// Errors are given as shares of what the tolerance allows. A fit that uses
/// more than this at some point would take too many boxes to prove.
constexpr double provableShare = 0.97;

/// The bound on the error at `x`, where the goal has the value `exact`.
double shareAt(Goal &goal, const Expression &fit, double x, Interval exact);

/// A number of the type in the box, and below its end unless it is a point.
double centreOf(const Expression &expression, Interval box);

struct Proof {
  bool holds = false;
  /// Where it fails, unless the budget ran out.
  std::optional<double> obstacle = std::nullopt;
  double share = 0;
  unsigned boxes = 0;
};

/// The ends of `range` are numbers of the variable's type.
Proof prove(Goal &goal, const Expression &fit, Interval range);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_PROOF_H
