#include "lowering/Loops/Trips.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

bool fmathc::isKnownBefore(const SCEV *value, const Loop &loop,
                           ScalarEvolution &evolution) {
  return !isa<SCEVCouldNotCompute>(value) &&
         evolution.isLoopInvariant(value, &loop) &&
         SCEVExpander(evolution, "")
             .isSafeToExpandAt(value, loop.getLoopPreheader()->getTerminator());
}

bool fmathc::isCountedBefore(const Loop &loop, const Loop &around,
                             ScalarEvolution &evolution) {
  BasicBlock *latch = loop.getLoopLatch();
  if (!loop.isLoopSimplifyForm() || loop.getExitingBlock() != latch ||
      !isa<BranchInst>(latch->getTerminator()))
    return false;
  const SCEV *count = evolution.getBackedgeTakenCount(&loop);
  return isKnownBefore(count, around, evolution) &&
         count->getType()->getIntegerBitWidth() <= 64;
}

Value *fmathc::emitTrips(const Loop &loop, SCEVExpander &expander,
                         IRBuilder<> &builder) {
  Value *count =
      expander.expandCodeFor(expander.getSE()->getBackedgeTakenCount(&loop),
                             nullptr, builder.GetInsertPoint());
  return builder.CreateAdd(builder.CreateZExt(count, builder.getInt64Ty()),
                           builder.getInt64(1));
}
