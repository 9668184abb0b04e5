#include "lowering/Loops/Alternatives.h"

#include "lowering/LLVM/Marker.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace fmathc;

/// The calls of two arms are compared pair by pair.
constexpr size_t longestArm = 200;

using Slice = SmallSetVector<Instruction *, 8>;

/// Adds what the arm of `user` computes for it, in order. Fails unless that is
/// plain arithmetic.
static bool addOperands(Instruction &user, Slice &slice) {
  return all_of(user.operand_values(), [&](Value *operand) {
    auto *source = dyn_cast<Instruction>(operand);
    if (!source || source->getParent() != user.getParent() ||
        slice.contains(source))
      return true;
    return !isa<PHINode>(source) && !source->mayReadFromMemory() &&
           isSafeToSpeculativelyExecute(source) &&
           addOperands(*source, slice) && slice.insert(source);
  });
}

static bool tryMerging(CallInst &ifSet, CallInst &ifClear, BranchInst &branch) {
  Slice slice;
  if (ifSet.getCalledOperand() != ifClear.getCalledOperand() ||
      !addOperands(ifSet, slice) || !addOperands(ifClear, slice))
    return false;
  for (Instruction *each : slice) {
    each->moveBefore(branch.getIterator());
    each->dropUBImplyingAttrsAndMetadata();
  }
  IRBuilder<> builder(&branch);
  for (auto [argument, other] : zip(ifSet.args(), ifClear.args()))
    argument = builder.CreateSelect(branch.getCondition(), argument, other);
  ifSet.moveBefore(branch.getIterator());
  ifSet.andIRFlags(&ifClear);
  ifSet.dropUBImplyingAttrsAndMetadata();
  ifClear.replaceAllUsesWith(&ifSet);
  ifClear.eraseFromParent();
  return true;
}

static SmallVector<CallInst *> callsIn(BasicBlock *arm) {
  SmallVector<CallInst *> calls;
  if (arm->getSinglePredecessor() && arm->size() <= longestArm)
    for (Instruction &each : *arm)
      if (Marker::calledBy(each))
        calls.push_back(cast<CallInst>(&each));
  return calls;
}

void fmathc::mergeAlternatives(Function &function, const LoopInfo &loops) {
  for (BasicBlock &block : reverse(function)) {
    auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    const Loop *loop = loops.getLoopFor(&block);
    if (!loop || !branch || !branch->isConditional() ||
        loop->isLoopInvariant(branch->getCondition()))
      continue;
    for (CallInst *ifSet : callsIn(branch->getSuccessor(0)))
      for (CallInst *ifClear : callsIn(branch->getSuccessor(1)))
        if (tryMerging(*ifSet, *ifClear, *branch))
          break;
  }
}
