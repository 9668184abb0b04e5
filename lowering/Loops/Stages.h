#ifndef FMATHC_LOWERING_LOOPS_STAGES_H
#define FMATHC_LOWERING_LOOPS_STAGES_H

#include "lowering/Loops/Block.h"

namespace fmathc {

/// `lanes` are those of all vectors in flight, and `inRegister` those of one.
Widths widthsFor(const Body &body, const Plan &plan, unsigned lanes,
                 unsigned inRegister);

/// Below this count, the stages are slower than scalar calls.
unsigned fewestIterations(const Body &body, const Plan &plan, Widths widths);

/// Puts the planned stages beside the loop. The loop itself stays, for few
/// iterations and for arrays that overlap. All analyses of the function are out
/// of date afterwards.
void emitStages(const Body &body, const Plan &plan, Widths widths);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_STAGES_H
