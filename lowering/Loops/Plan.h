// Splits a loop's work into stages, each of which runs for a whole block of
// iterations before the next one starts. The even stages are plain loops that
// keep the source's order. The odd ones hold the math, in vectors. Values pass
// from one to another through buffers.

#ifndef FMATHC_LOWERING_LOOPS_PLAN_H
#define FMATHC_LOWERING_LOOPS_PLAN_H

#include "lowering/Loops/Effects.h"

#include "llvm/ADT/SetVector.h"

namespace fmathc {

class FlushingSimd;

struct Stage {
  using Set = llvm::SmallSetVector<llvm::Instruction *, 8>;
  Set computes, reads, writes;
};

struct Plan {
  /// Empty if no math call can go into a vector stage.
  static std::optional<Plan> of(const Body &body, const FlushingSimd &simd);

  static bool isVector(size_t stage) { return stage % 2 == 1; }

  /// The last is a plain loop, and has all that is used after the loop.
  llvm::SmallVector<Stage, 0> stages;
  /// The math calls in the vector stages.
  Instructions calls;
  /// Those of the effects that the stages rely on.
  llvm::SmallVector<Effects::Overlap, 0> overlaps;
  llvm::SmallVector<llvm::LoadInst *> pageBound;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_PLAN_H
