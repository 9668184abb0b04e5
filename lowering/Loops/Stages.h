#ifndef FMATHC_LOWERING_LOOPS_STAGES_H
#define FMATHC_LOWERING_LOOPS_STAGES_H

#include "lowering/Loops/Plan.h"

namespace fmathc {

/// Below this count, the stages are slower than scalar calls.
unsigned fewestIterations(const Body &body, const Plan &plan, unsigned lanes);

/// Puts the planned stages beside the loop, with `lanes` iterations to a
/// vector. The loop itself stays, for few iterations and for arrays that
/// overlap. All analyses of the function are out of date afterwards.
void emitStages(const Body &body, const Plan &plan, unsigned lanes);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_STAGES_H
