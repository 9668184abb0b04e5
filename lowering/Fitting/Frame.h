// A frame takes symmetry and asymptotes out of a function, so that what is left
// is short and smooth:  f(x) = offset(x) + factor(x) * core(argument(x)).

#ifndef FMATHC_LOWERING_FITTING_FRAME_H
#define FMATHC_LOWERING_FITTING_FRAME_H

#include "lowering/Fitting/Cost.h"
#include "lowering/Fitting/Proof.h"

namespace fmathc::fitting {

struct Sample {
  double x;
  Interval exact;
};

struct Frame {
  /// The nodes that the next three name.
  Expression start;
  Id argument = Expression::variable;
  std::optional<Id> offset = std::nullopt, factor = std::nullopt;
  /// The argument, for remarks.
  std::string name = "x";
  /// Whether no rounding goes into the argument.
  bool isExact = true;
  /// Whether the core is constant beyond some point, and the fit a line.
  bool hasAsymptote = false;
  /// Where the fit must hold. It may prove to hold further out.
  Interval range = 0;
  std::vector<Sample> samples = {};
};

/// a * b + c, as `machine` computes it.
Id mulAdd(Expression &expression, Machine machine, Id a, Id b, Id c);

/// Beyond this size, an end of a range counts as missing.
constexpr double farthest = 0x1p24;

/// The frames that suit the goal on `range`. Where that has neither an end nor
/// an asymptote, they stop at `window`.
std::vector<Frame> proposeFrames(Goal &goal, Machine machine, Interval range,
                                 double window);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_FRAME_H
