// How often a loop runs, where that is known before it or an outer loop starts.

#ifndef FMATHC_LOWERING_LOOPS_TRIPS_H
#define FMATHC_LOWERING_LOOPS_TRIPS_H

#include "llvm/IR/IRBuilder.h"

namespace llvm {
class Loop;
class SCEV;
class SCEVExpander;
class ScalarEvolution;
} // namespace llvm

namespace fmathc {

/// Whether `value` can be computed in the preheader of `loop`.
bool isKnownBefore(const llvm::SCEV *value, const llvm::Loop &loop,
                   llvm::ScalarEvolution &evolution);

/// Whether `loop` is left only at its end, after a number of iterations that is
/// known before `around`. That is the loop itself, or holds it.
bool isCountedBefore(const llvm::Loop &loop, const llvm::Loop &around,
                     llvm::ScalarEvolution &evolution);

/// That number, in 64 bits. `builder` is in the preheader of `around`.
llvm::Value *emitTrips(const llvm::Loop &loop, llvm::SCEVExpander &expander,
                       llvm::IRBuilder<> &builder);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_TRIPS_H
