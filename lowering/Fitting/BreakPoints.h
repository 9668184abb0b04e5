#ifndef FMATHC_LOWERING_FITTING_BREAKPOINTS_H
#define FMATHC_LOWERING_FITTING_BREAKPOINTS_H

#include "lowering/Fitting/Proof.h"

namespace fmathc::fitting {

/// Cuts `range` where a condition of the goal is seen to change. One that is
/// missed only makes the proof fail.
std::vector<Interval> splitAtBreakPoints(Goal &goal, Interval range);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_BREAKPOINTS_H
