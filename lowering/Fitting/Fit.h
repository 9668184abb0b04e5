// Finds the cheapest replacement for an expression that can be proven.

#ifndef FMATHC_LOWERING_FITTING_FIT_H
#define FMATHC_LOWERING_FITTING_FIT_H

#include "lowering/Fitting/Cost.h"
#include "lowering/Fitting/Interval.h"
#include "lowering/Fitting/Tolerance.h"

#include <variant>

namespace fmathc::fitting {

struct Problem {
  Expression exact;
  Tolerance tolerance;
  /// Holds every value of the variable but NaN. It may reach infinity.
  Interval range;
  bool mayBeNaN;
  Machine machine;

  bool operator==(const Problem &) const = default;
};

struct Fit {
  Expression code;
  /// Where it is proven. Elsewhere the original must be computed.
  Interval range;
  std::string form;
  /// The proven error, as a share of the tolerance.
  double share;
  unsigned boxes;

  bool covers(const Problem &problem) const {
    return !problem.mayBeNaN && range == problem.range;
  }
};

/// A fit, or the reason why there is none.
std::variant<Fit, std::string> findFit(const Problem &problem);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_FIT_H
